"""The pages and static files, read and compressed once."""

import gzip
import html
import re
from collections.abc import Iterator
from hashlib import sha256
from importlib.resources import files
from importlib.resources.abc import Traversable

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

import saratoga_web
from saratoga._http import recovery
from saratoga._http.middleware import is_for_programs

_FOR_EVER = "public, max-age=31536000, immutable"
# The system's table differs from machine to machine, and browsers insist on these.
_TYPES = {"html": "text/html", "js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}
# What a sentence or a chat app leaves on the end of a link.
_DEBRIS = "/.,;:!?*'\")]}>’”»…。、，！？） \u00a0\u200b"
_PAGE = re.compile("|".join(re.sub(r"\{\w+\}", "[^/]+", path) for path in saratoga_web.PAGES))


class _File:
    def __init__(self, name: str, content: bytes) -> None:
        self._type = _TYPES.get(name.rpartition(".")[2], "application/octet-stream")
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
        shell = (root / "pages" / "shell.html").read_text("utf-8")
        shell = shell.replace("{{static}}", f"/static/{self._version}")
        shell = shell.replace("{{contact}}", html.escape(contact or ""))
        self._shell = _File("shell.html", shell.encode())

    def routes(self) -> list[web.AbstractRouteDef]:
        pages = [web.get(path, self._page) for path in saratoga_web.PAGES]
        return [*pages, *recovery.routes, web.get("/static/{version}/{name:.+}", self._static_file)]

    async def _page(self, request: web.Request) -> web.Response:
        return self._shell.respond(request, "no-cache")

    async def _static_file(self, request: web.Request) -> web.Response:
        file = self._static.get(request.match_info["name"])
        if file is None:
            raise web.HTTPNotFound
        # During an upgrade a page of one release can reach a server of another.
        current = request.match_info["version"] == self._version
        return file.respond(request, _FOR_EVER if current else "no-store")

    @web.middleware
    async def not_found(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Sends a slightly damaged link to its page, and any other to the page that says so."""
        if is_for_programs(request):
            return await handler(request)
        tidy = request.path.rstrip(_DEBRIS) or "/"
        if tidy != request.path and _PAGE.fullmatch(tidy):
            raise web.HTTPFound(request.rel_url.with_path(tidy, keep_query=True))
        if isinstance(request.match_info.http_exception, web.HTTPNotFound):
            return self._shell.respond(request, "no-cache", 404)
        return await handler(request)


def _walk(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, bytes]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _walk(entry, f"{prefix}{entry.name}/")
        else:
            yield prefix + entry.name, entry.read_bytes()
