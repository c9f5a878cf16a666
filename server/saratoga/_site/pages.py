"""The pages, the static files, and what search engines and home screens ask for."""

import asyncio
import gzip
import html
import re
from contextlib import suppress
from functools import cache, cached_property, partial
from hashlib import sha256
from importlib.resources import files
from mimetypes import MimeTypes

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

import saratoga_web
from saratoga._platform.errors import OperatorError, Refusal
from saratoga._platform.http.middleware import is_for_programs
from saratoga._platform.http.requests import origin_of
from saratoga._platform.http.routing import Router
from saratoga._platform.settings import Settings
from saratoga._site.links import page_meant_by
from saratoga._site.notices import notices
from saratoga._site.previews import DEFAULT, DESCRIBERS, GAME_TEXTS, Preview

_FOR_EVER = "max-age=31536000, immutable"
_TEMPLATES = files(saratoga_web) / "pages"
_TYPES = MimeTypes()  # Python's own table, since the system's varies by machine.
_TYPES.add_type("text/javascript", ".js")
# If Redis is slow or down, a page is served with the default title.
_PREVIEW_WAIT_S = 0.5


class _File:
    def __init__(self, name: str, content: bytes | str) -> None:
        self._type = _TYPES.guess_type(name)[0] or "application/octet-stream"
        self._plain = content.encode(errors="replace") if isinstance(content, str) else content
        self._etag = f'W/"{sha256(self._plain).hexdigest()[:16]}"'

    @cached_property
    def _gzipped(self) -> bytes:
        return gzip.compress(self._plain, mtime=0)

    async def respond(self, request: web.Request, caching: str = "no-cache") -> web.Response:
        headers = {"Cache-Control": caching, "ETag": self._etag, "Vary": "Accept-Encoding"}
        if request.headers.get(hdrs.IF_NONE_MATCH) == self._etag:
            return web.Response(status=304, headers=headers)
        body = self._plain
        if "gzip" in request.headers.get(hdrs.ACCEPT_ENCODING, ""):
            body, headers["Content-Encoding"] = self._gzipped, "gzip"
        charset = "utf-8" if self._type.startswith("text/") else None
        return web.Response(body=body, headers=headers, content_type=self._type, charset=charset)


@cache
def _bundled(name: str) -> _File:
    return _File(name, saratoga_web.bundle().files[name])


class Pages:
    def __init__(self, settings: Settings, router: Router) -> None:
        self._notices = notices(settings)
        self._describers = {path: router.bind(each) for path, each in DESCRIBERS.items()}
        try:
            self._bundle = saratoga_web.bundle()
        except saratoga_web.BundleError as error:
            raise OperatorError(str(error)) from error
        self._shell = (_TEMPLATES / "shell.html").read_text("utf-8")
        static = f"/static/{self._bundle.version}"
        self._constants = {"static": static, "contact": settings.contact or ""}
        manifest = (_TEMPLATES / "manifest.json").read_text("utf-8")
        self._manifest = _File("manifest.json", _fill(manifest, self._constants))

    def routes(self) -> list[web.AbstractRouteDef]:
        return [
            *(web.get(path, partial(self._page, path)) for path in self._bundle.pages),
            web.get("/manifest.json", self._manifest.respond),
            web.get("/robots.txt", _robots),
            web.get("/sitemap.xml", _sitemap),
            web.get("/static/{version}/{name:.+}", self._static_file),
        ]

    async def _page(self, path: str, request: web.Request) -> web.Response:
        preview = self._notices.get(path)
        if describe := self._describers.get(path):
            with suppress(Refusal, TimeoutError):
                async with asyncio.timeout(_PREVIEW_WAIT_S):
                    preview = await describe(request)
        page = self._render(request, path, preview or DEFAULT)
        return await _File("page.html", page).respond(request)

    def _render(self, request: web.Request, path: str, preview: Preview) -> str:
        texts = self._constants | {
            "script": self._bundle.pages[path],
            "title": preview.title,
            "description": preview.description,
            "robots": "index" if preview.content else "noindex",
            "origin": origin_of(request),
            "path": request.rel_url.raw_path,
            "picture": preview.game or "site",
        }
        return _fill(self._shell, texts, content=preview.content)

    async def _static_file(self, request: web.Request) -> web.Response:
        if (name := request.match_info["name"]) not in self._bundle.files:
            raise web.HTTPNotFound
        # In a rolling upgrade, a page of another release gets this one's files, but uncached.
        current = request.match_info["version"] == self._bundle.version
        return await _bundled(name).respond(request, _FOR_EVER if current else "no-store")

    @web.middleware
    async def not_found(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Redirects a mistyped link to its page, and shows the site's 404 page for any other."""
        if is_for_programs(request):
            return await handler(request)
        if meant := page_meant_by(request.path, list(request.query.items())):
            raise web.HTTPFound(meant)
        if isinstance(request.match_info.http_exception, web.HTTPNotFound):
            page = self._render(request, "/", DEFAULT).encode(errors="replace")
            return web.Response(body=page, status=404, content_type="text/html", charset="utf-8")
        return await handler(request)


def _fill(template: str, texts: dict[str, str], **markup: str) -> str:
    """Fills `{{name}}` placeholders in one pass, so a player's name is never read as one."""
    values = {name: html.escape(text) for name, text in texts.items()} | markup
    return re.sub(r"\{\{(\w+)\}\}", lambda found: values[found[1]], template)


async def _robots(request: web.Request) -> web.Response:
    # Other pages say `noindex` themselves, since chat apps would heed a ban here and show no card.
    sitemap = f"{origin_of(request)}/sitemap.xml"
    text = f"User-agent: *\nDisallow: /api/\nDisallow: /ws/\nSitemap: {sitemap}\n"
    return await _File("robots.txt", text).respond(request)


async def _sitemap(request: web.Request) -> web.Response:
    paths = ["/", *(f"/how/{game}" for game in GAME_TEXTS)]
    urls = "".join(f"<url><loc>{html.escape(origin_of(request))}{p}</loc></url>" for p in paths)
    text = f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{urls}</urlset>'
    return await _File("sitemap.xml", text).respond(request)
