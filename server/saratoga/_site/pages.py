"""The pages and the static files."""

import asyncio
import html
import re
from contextlib import suppress
from functools import cache, partial
from importlib.resources import files
from urllib.parse import urlencode

from aiohttp import web
from aiohttp.typedefs import Handler

import saratoga_web
from saratoga._platform.errors import OperatorError, Refusal
from saratoga._platform.http.middleware import is_for_programs
from saratoga._platform.http.requests import origin_of
from saratoga._platform.http.routing import Router
from saratoga._platform.settings import Settings
from saratoga._site import search
from saratoga._site.files import File
from saratoga._site.languages import (
    Editions,
    asked_for,
    language_named,
    language_of,
    remember_language,
)
from saratoga._site.links import page_meant_by
from saratoga._site.notices import NOTICES, Notices
from saratoga._site.previews import DESCRIBERS, PREVIEW_EDITION, Preview, default_preview
from saratoga_web import ENGLISH, LANGUAGES, Catalogue, Language, script_name

_FOR_EVER = "max-age=31536000, immutable"
_TEMPLATES = files(saratoga_web) / "pages"
# If Redis is slow or down, a page is served with the default title.
_PREVIEW_WAIT_S = 0.5

_static = cache(File)


class Pages:
    def __init__(self, settings: Settings, router: Router) -> None:
        self._notices = Notices(settings)
        self._describers = {path: router.bind(each) for path, each in DESCRIBERS.items()}
        try:
            self._bundle = saratoga_web.bundle()
        except saratoga_web.BundleError as error:
            raise OperatorError(str(error)) from error
        self._editions = Editions()
        self._shell = (_TEMPLATES / "shell.html").read_text("utf-8")
        static = f"/static/{self._bundle.version}"
        self._constants = {"static": static, "contact": settings.contact or ""}
        manifest = (_TEMPLATES / "manifest.json").read_text("utf-8")
        self._manifest = File("manifest.json", _fill(manifest, self._constants))

    def routes(self) -> list[web.AbstractRouteDef]:
        return [
            *(web.get(path, partial(self._page, path)) for path in self._bundle.pages),
            web.get("/manifest.json", self._manifest.respond),
            web.get("/robots.txt", search.robots),
            web.get("/sitemap.xml", search.sitemap),
            web.get("/static/{version}/{name:.+}", self._static_file),
        ]

    async def _page(self, path: str, request: web.Request) -> web.Response:
        script = self._bundle.pages[path]
        site = await self._editions.get(ENGLISH if script == "admin" else language_of(request))
        # A chat app fetches a preview for everyone who will see it, so it is in the sender's words.
        sender = await self._editions.get(asked_for(request, "via") or site.words.language)
        request[PREVIEW_EDITION], preview = sender, default_preview(sender.words)
        if path[1:] in NOTICES:
            preview = self._notices.page(path[1:], site.words)
        elif describe := self._describers.get(path):
            with suppress(Refusal, TimeoutError):
                async with asyncio.timeout(_PREVIEW_WAIT_S):
                    preview = await describe(request) or preview
        page = self._render(request, script, site.words, preview)
        response = await File("page.html", page).respond(request)
        remember_language(request, response)
        return response

    async def plain_page(self, request: web.Request, language: Language) -> str:
        """The shell with nobody's name in it, which will do for any address."""
        words = (await self._editions.get(language)).words
        return self._render(request, "main", words, default_preview(words))

    def _render(self, request: web.Request, script: str, words: Catalogue, preview: Preview) -> str:
        # Some apps fetch `og:url` in turn, so it keeps the language and nothing else.
        kept = {name: each.tag for name in ("lang", "via") if (each := asked_for(request, name))}
        texts = self._constants | _shell_words(words)
        texts |= {
            "lang": words.language.tag,
            "dir": "rtl" if words.language.right_to_left else "ltr",
            "script": script_name(script, words.language),
            "title": preview.title,
            "description": preview.description,
            "robots": "index" if preview.content else "noindex",
            "origin": origin_of(request),
            "address": f"{request.rel_url.raw_path}?{urlencode(kept)}".removesuffix("?"),
            "picture": preview.game or "site",
        }
        markup = {
            "content": preview.content,
            "alternates": search.alternates(request) if preview.content else "",
            "languages": _language_links(request),
        }
        return _fill(self._shell, texts, **markup)

    async def _static_file(self, request: web.Request) -> web.Response:
        name, found = request.match_info["name"], self._bundle.files
        if (script := re.fullmatch(r"js/\w+\.([\w-]+)\.js", name)) and (
            language := language_named(script[1])
        ):
            found = (await self._editions.get(language)).scripts
        if name not in found:
            raise web.HTTPNotFound
        # In a rolling upgrade, a page of another release gets this one's files, but uncached.
        current = request.match_info["version"] == self._bundle.version
        caching = _FOR_EVER if current else "no-store"
        return await _static(name, found[name]).respond(request, caching)

    @web.middleware
    async def not_found(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Redirects a mistyped link to its page, and shows the site's 404 page for any other."""
        if is_for_programs(request):
            return await handler(request)
        if meant := page_meant_by(request.path, list(request.query.items())):
            raise web.HTTPFound(meant)
        if isinstance(request.match_info.http_exception, web.HTTPNotFound):
            page = await self.plain_page(request, language_of(request))
            body = page.encode(errors="replace")
            lost = web.Response(body=body, status=404, content_type="text/html", charset="utf-8")
            remember_language(request, lost)
            return lost
        return await handler(request)


def _shell_words(words: Catalogue) -> dict[str, str]:
    say = words.say
    return {
        "about": say("About"),
        "privacy": say("Privacy"),
        "terms": say("Terms"),
        "operator": say("Contact the operator"),
        "language": say("Language"),
        "no_script": say("Saratoga needs JavaScript to deal the cards."),
        "too_old": say(
            "This browser is too old to show Saratoga’s cards. Please update it, or use another: "
            "iOS or Safari 16, Chrome or Edge 103, Firefox 104, or anything later."
        ),
    }


def _language_links(request: web.Request) -> str:
    """Each leads to the same page, and keeps what the link carried, such as an invite."""
    rest = [pair for pair in request.query.items() if pair[0] not in ("lang", "via")]
    query = html.escape(urlencode([*rest, ("lang", "")], errors="replace"))
    return "".join(
        f'<a href="?{query}{each.tag}" hreflang="{each.tag}" lang="{each.tag}">{each.name}</a>'
        for each in LANGUAGES
    )


def _fill(template: str, texts: dict[str, str], **markup: str) -> str:
    """Fills `{{name}}` placeholders in one pass, so a player's name is never read as one."""
    values = {name: html.escape(text) for name, text in texts.items()} | markup
    return re.sub(r"\{\{(\w+)\}\}", lambda found: values[found[1]], template)
