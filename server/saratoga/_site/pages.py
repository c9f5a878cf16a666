"""The pages, the static files, and what search engines and home screens ask for."""

import asyncio
import gzip
import html
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from hashlib import sha256
from importlib.resources import files
from importlib.resources.abc import Traversable

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

import saratoga_web
from saratoga._platform.errors import Refusal
from saratoga._platform.http.middleware import is_for_programs
from saratoga._platform.http.requests import origin_of
from saratoga._platform.http.routing import Router
from saratoga._site.links import page_meant_by
from saratoga._site.modules import modules_of
from saratoga._site.previews import DEFAULT, DESCRIBERS, GAME_TEXTS, Preview

_FOR_EVER = "max-age=31536000, immutable"
# The system's table differs from machine to machine, and browsers insist on these.
_TYPES = {
    "html": "text/html",
    "js": "text/javascript",
    "css": "text/css",
    "txt": "text/plain",
    "json": "application/json",
    "xml": "application/xml",
    "svg": "image/svg+xml",
    "png": "image/png",
    "jpg": "image/jpeg",
}
# A page must load even when Redis cannot say what to call it.
_PREVIEW_WAIT_S = 0.5
# Comments are a fifth of what a first visit would fetch. Only those that begin a line are cut.
_COMMENT = re.compile(rb"^[ \t]*(?:/\*.*?\*/|//[^\n]*)", re.MULTILINE | re.DOTALL)
_INDENT = re.compile(rb"^ +", re.MULTILINE)


class _File:
    def __init__(self, name: str, content: bytes) -> None:
        self._type = _TYPES.get(name.rpartition(".")[2], "application/octet-stream")
        if name.endswith((".js", ".css")):
            # The lines stay, so that a stack trace still points into the source.
            content = _COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), content)
            content = _INDENT.sub(b"", content)
        self._plain = content
        self._gzipped = gzip.compress(content, mtime=0)
        self._etag = f'W/"{sha256(content).hexdigest()[:16]}"'

    def respond(self, request: web.Request, caching: str, status: int = 200) -> web.Response:
        headers = {"Cache-Control": caching, "Vary": "Accept-Encoding"}
        if caching != _FOR_EVER:
            headers["ETag"] = self._etag
        if status == 200 and request.headers.get(hdrs.IF_NONE_MATCH) == self._etag:
            return web.Response(status=304, headers=headers)
        body = self._plain
        if "gzip" in request.headers.get(hdrs.ACCEPT_ENCODING, ""):
            body, headers["Content-Encoding"] = self._gzipped, "gzip"
        charset = "utf-8" if self._type.startswith("text/") else None
        return web.Response(
            body=body, status=status, headers=headers, content_type=self._type, charset=charset
        )


class Pages:
    def __init__(self, contact: str | None, router: Router) -> None:
        self._describers = {path: router.bind(each) for path, each in DESCRIBERS.items()}
        root = files(saratoga_web)
        static = dict(_walk(root / "static"))
        self._version = sha256(repr(sorted(static.items())).encode()).hexdigest()[:12]
        self._static = {name: _File(name, content) for name, content in static.items()}
        self._shell = (root / "pages" / "shell.html").read_text("utf-8")
        self._constants = {"static": f"/static/{self._version}", "contact": contact or ""}
        link = f'<link rel="modulepreload" href="/static/{self._version}/{{}}">'
        self._preloads = {
            path: "".join(map(link.format, modules_of(path, static))) for path in saratoga_web.PAGES
        }
        manifest = (root / "pages" / "manifest.json").read_text("utf-8")
        self._manifest = _File("manifest.json", _fill(manifest, self._constants))

    def routes(self) -> list[web.AbstractRouteDef]:
        return [
            *(web.get(path, partial(self._page, path)) for path in saratoga_web.PAGES),
            web.get("/manifest.json", self._manifest_file),
            web.get("/robots.txt", _robots),
            web.get("/sitemap.xml", _sitemap),
            web.get("/static/{version}/{name:.+}", self._static_file),
        ]

    async def _page(self, path: str, request: web.Request) -> web.Response:
        preview = None
        if describe := self._describers.get(path):
            with suppress(Refusal, TimeoutError):
                async with asyncio.timeout(_PREVIEW_WAIT_S):
                    preview = await describe(request)
        return self._render(request, preview or DEFAULT, self._preloads[path]).respond(
            request, "no-cache"
        )

    def _render(self, request: web.Request, preview: Preview, preloads: str = "") -> _File:
        texts = self._constants | {
            "title": preview.title,
            "description": preview.description,
            "robots": "index" if preview.content else "noindex",
            "origin": origin_of(request),
            "path": request.rel_url.raw_path,
            "picture": preview.game or "site",
        }
        return _File(
            "shell.html", _fill(self._shell, texts, content=preview.content, preloads=preloads)
        )

    async def _manifest_file(self, request: web.Request) -> web.Response:
        return self._manifest.respond(request, "no-cache")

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
        if meant := page_meant_by(request.path, list(request.query.items())):
            raise web.HTTPFound(meant)
        if isinstance(request.match_info.http_exception, web.HTTPNotFound):
            return self._render(request, DEFAULT).respond(request, "no-cache", 404)
        return await handler(request)


def _fill(template: str, texts: dict[str, str], **markup: str) -> bytes:
    """In one pass, so that a name which looks like a placeholder stays a name."""
    values = {name: html.escape(text) for name, text in texts.items()} | markup
    return re.sub(r"\{\{(\w+)\}\}", lambda found: values[found[1]], template).encode(
        errors="replace"
    )


async def _robots(request: web.Request) -> web.Response:
    # Other pages say `noindex` themselves, since chat apps would heed a ban here and show no card.
    sitemap = f"{origin_of(request)}/sitemap.xml"
    text = f"User-agent: *\nDisallow: /api/\nDisallow: /ws/\nSitemap: {sitemap}\n"
    return _File("robots.txt", text.encode(errors="replace")).respond(request, "no-cache")


async def _sitemap(request: web.Request) -> web.Response:
    paths = ["/", *(f"/how/{game}" for game in GAME_TEXTS)]
    urls = "".join(f"<url><loc>{{{{origin}}}}{path}</loc></url>" for path in paths)
    text = f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{urls}</urlset>'
    sitemap = _File("sitemap.xml", _fill(text, {"origin": origin_of(request)}))
    return sitemap.respond(request, "no-cache")


def _walk(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, bytes]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _walk(entry, f"{prefix}{entry.name}/")
        else:
            yield prefix + entry.name, entry.read_bytes()
