"""Which language a page is in."""

import asyncio
import re

from aiohttp import hdrs, web

from saratoga._platform.http.requests import is_secure
from saratoga._platform.typed import DEBRIS, plain
from saratoga_web import ENGLISH, LANGUAGES, PSEUDO, Edition, Language, bundle, edition

_COOKIE = "lang"
_COOKIE_LASTS_S = 400 * 86_400  # The most that browsers allow.
_BY_TAG = {language.tag.lower(): language for language in (*LANGUAGES, PSEUDO)}
_WISH = re.compile(r"([\w-]+) *(?:; *q=([01](?:\.\d*)?))?")


def language_named(tag: str) -> Language | None:
    """`pt`, `PT-br` and `pt_PT` are all Portuguese."""
    tag = plain(tag).rstrip(DEBRIS).replace("_", "-")
    return _BY_TAG.get(tag) or _BY_TAG.get(tag.partition("-")[0])


def asked_for(request: web.Request, parameter: str = "lang") -> Language | None:
    return language_named(request.query.get(parameter, ""))


def language_of(request: web.Request) -> Language:
    """The address's, else the one that is remembered, else the browser's."""
    chosen = asked_for(request) or language_named(request.cookies.get(_COOKIE, ""))
    wishes = _WISH.findall(request.headers.get(hdrs.ACCEPT_LANGUAGE, "")[:500])
    ranked = sorted(wishes, key=lambda wish: -float(wish[1] or 1))
    welcome = (language_named(tag) for tag, weight in ranked if float(weight or 1))
    return chosen or next(filter(None, welcome), ENGLISH)


def remember_language(request: web.Request, response: web.Response) -> None:
    response.headers.add(hdrs.VARY, "Accept-Language, Cookie")
    if language := asked_for(request):
        secure = is_secure(request)
        response.set_cookie(
            _COOKIE, language.tag, max_age=_COOKIE_LASTS_S, samesite="Lax", secure=secure
        )


class Editions:
    """Builds each language when it is first asked for, off the event loop and only once."""

    def __init__(self) -> None:
        self._built = {ENGLISH: bundle().english}
        self._building = asyncio.Lock()

    async def get(self, language: Language) -> Edition:
        if language not in self._built:
            async with self._building:
                self._built[language] = await asyncio.to_thread(edition, language)
        return self._built[language]
