"""The pages, the static files, and what search engines and home screens ask for."""

import asyncio
import gzip
import html
import re
from contextlib import suppress
from functools import cache, cached_property, partial
from hashlib import sha256
from importlib.resources import files

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

import saratoga_web
from saratoga._platform.errors import OperatorError, Refusal
from saratoga._platform.http.middleware import is_for_programs
from saratoga._platform.http.requests import origin_of
from saratoga._platform.http.routing import Router
from saratoga._site.links import page_meant_by
from saratoga._site.previews import DEFAULT, DESCRIBERS, GAME_TEXTS, Preview

_FOR_EVER = "max-age=31536000, immutable"
# Not `mimetypes`, whose answers vary by machine: browsers refuse a script of the wrong type.
_TYPES = {
    "html": "text/html",
    "js": "text/javascript",
    "css": "text/css",
    "txt": "text/plain",
    "json": "application/json",
    "map": "application/json",
    "xml": "application/xml",
    "svg": "image/svg+xml",
    "png": "image/png",
    "jpg": "image/jpeg",
}
# If Redis is slow or down, a page is served with the default title.
_PREVIEW_WAIT_S = 0.5


class _File:
    def __init__(self, name: str, content: bytes) -> None:
        self._type = _TYPES.get(name.rpartition(".")[2], "application/octet-stream")
        self._plain = content
        self._etag = f'W/"{sha256(content).hexdigest()[:16]}"'

    @cached_property
    def _gzipped(self) -> bytes:
        return gzip.compress(self._plain, mtime=0)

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


@cache
def _bundled(name: str) -> _File:
    return _File(name, saratoga_web.bundle().files[name])


class Pages:
    def __init__(self, contact: str | None, router: Router) -> None:
        self._describers = {path: router.bind(each) for path, each in DESCRIBERS.items()}
        root = files(saratoga_web)
        try:
            self._bundle = saratoga_web.bundle()
        except saratoga_web.BundleError as error:
            raise OperatorError(str(error)) from error
        self._shell = (root / "pages" / "shell.html").read_text("utf-8")
        self._constants = {"static": f"/static/{self._bundle.version}", "contact": contact or ""}
        manifest = (root / "pages" / "manifest.json").read_text("utf-8")
        self._manifest = _File("manifest.json", _fill(manifest, self._constants))

    def routes(self) -> list[web.AbstractRouteDef]:
        return [
            *(web.get(path, partial(self._page, path)) for path in self._bundle.pages),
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
        return self._render(request, preview or DEFAULT).respond(request, "no-cache")

    def _render(self, request: web.Request, preview: Preview) -> _File:
        texts = self._constants | {
            "title": preview.title,
            "description": preview.description,
            "robots": "index" if preview.content else "noindex",
            "origin": origin_of(request),
            "path": request.rel_url.raw_path,
            "picture": preview.game or "site",
        }
        return _File("shell.html", _fill(self._shell, texts, content=preview.content))

    async def _manifest_file(self, request: web.Request) -> web.Response:
        return self._manifest.respond(request, "no-cache")

    async def _static_file(self, request: web.Request) -> web.Response:
        if (name := request.match_info["name"]) not in self._bundle.files:
            raise web.HTTPNotFound
        # In a rolling upgrade, a page of another release gets this one's files, but uncached.
        current = request.match_info["version"] == self._bundle.version
        return _bundled(name).respond(request, _FOR_EVER if current else "no-store")

    @web.middleware
    async def not_found(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Redirects a mistyped link to its page, and shows the site's 404 page for any other."""
        if is_for_programs(request):
            return await handler(request)
        if meant := page_meant_by(request.path, list(request.query.items())):
            raise web.HTTPFound(meant)
        if isinstance(request.match_info.http_exception, web.HTTPNotFound):
            return self._render(request, DEFAULT).respond(request, "no-cache", 404)
        return await handler(request)


def _fill(template: str, texts: dict[str, str], **markup: str) -> bytes:
    """Fills `{{name}}` placeholders in one pass, so a player's name is never read as one."""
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
