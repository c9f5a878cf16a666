"""The pages and static files, read and compressed once."""

import gzip
import html
import mimetypes
from collections.abc import Iterator
from hashlib import sha256
from importlib.resources import files
from importlib.resources.abc import Traversable

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

import saratoga_web
from saratoga._api.middleware import is_for_programs

_FOR_EVER = "public, max-age=31536000, immutable"
# The system's table differs from machine to machine, and browsers insist on these.
_TYPES = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}


class _File:
    def __init__(self, name: str, content: bytes) -> None:
        guessed = mimetypes.guess_type(name)[0] or "application/octet-stream"
        self._type = _TYPES.get(name.rpartition(".")[2], guessed)
        self._plain = content
        self._gzipped = gzip.compress(content, mtime=0)
        self._etag = f'W/"{sha256(content).hexdigest()[:16]}"'

    def respond(self, request: web.Request, caching: str, status: int = 200) -> web.Response:
        headers = {"Cache-Control": caching, "ETag": self._etag, "Vary": "Accept-Encoding"}
        if status == 200 and request.headers.get(hdrs.IF_NONE_MATCH) == self._etag:
            return web.Response(status=304, headers=headers)
        body = self._plain
        if "gzip" in request.headers.get(hdrs.ACCEPT_ENCODING, ""):
            body, headers["Content-Encoding"] = self._gzipped, "gzip"
        charset = "utf-8" if self._type.startswith("text/") else None
        return web.Response(
            body=body, status=status, headers=headers, content_type=self._type, charset=charset
        )


class Site:
    def __init__(self, contact: str | None) -> None:
        root = files(saratoga_web)
        static = dict(_walk(root / "static"))
        self._version = sha256(repr(sorted(static.items())).encode()).hexdigest()[:12]
        self._static = {name: _File(name, content) for name, content in static.items()}
        self._pages = {}
        for name, content in _walk(root / "pages"):
            page = content.decode().replace("{{static}}", f"/static/{self._version}")
            page = page.replace("{{contact}}", html.escape(contact or ""))
            self._pages[name] = _File(name, page.encode())

    def routes(self) -> list[web.RouteDef]:
        pages = [web.get(path, self._page(name)) for path, name in saratoga_web.PAGES.items()]
        return [*pages, web.get("/static/{version}/{name:.+}", self._static_file)]

    def _page(self, name: str) -> Handler:
        async def page(request: web.Request) -> web.Response:
            return self._pages[name].respond(request, "no-cache")

        return page

    async def _static_file(self, request: web.Request) -> web.Response:
        file = self._static.get(request.match_info["name"])
        if file is None:
            raise web.HTTPNotFound
        # During an upgrade a page of one release can reach a server of another.
        current = request.match_info["version"] == self._version
        return file.respond(request, _FOR_EVER if current else "no-store")

    @web.middleware
    async def not_found(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        missing = isinstance(request.match_info.http_exception, web.HTTPNotFound)
        if missing and not is_for_programs(request):
            return self._pages[saratoga_web.NOT_FOUND_PAGE].respond(request, "no-cache", 404)
        return await handler(request)


def _walk(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, bytes]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _walk(entry, f"{prefix}{entry.name}/")
        else:
            yield prefix + entry.name, entry.read_bytes()
