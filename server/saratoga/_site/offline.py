"""The service worker, and what it keeps so that the site opens with no network."""

from aiohttp import web

import saratoga_web
from saratoga._platform.http.requests import answer
from saratoga._site.files import File
from saratoga._site.languages import language_named
from saratoga._site.pages import Pages

_RELEASE = "Saratoga-Release"
_WORKER = "service-worker.js"
_PUBLIC_ANSWERS = ("/api/deals", "/api/site")
_IN_EVERY_LANGUAGE = (
    *("css/main.css", "js/first-paint.js", "js/recover.js"),
    *("icon.svg", "icon-alert.svg", "icons/192.png"),
)


class Offline:
    def __init__(self, pages: Pages) -> None:
        bundle = saratoga_web.bundle()
        self._pages, self._release = pages, bundle.version
        self._worker = File(_WORKER, bundle.files[_WORKER])

    def routes(self) -> list[web.AbstractRouteDef]:
        return [
            # At the root, since a worker serves only the addresses below its own.
            web.get(f"/{_WORKER}", self._worker.respond),
            web.get("/offline-files/{language}", self._files),
        ]

    async def name_release(self, request: web.Request, response: web.StreamResponse) -> None:
        """By this a page learns of a deploy, and the worker keeps no file of another release."""
        response.headers[_RELEASE] = self._release

    async def _files(self, request: web.Request) -> web.Response:
        if not (language := language_named(request.match_info["language"])):
            raise web.HTTPNotFound
        page = await self._pages.plain_page(request, language)
        names = [saratoga_web.script_name("main", language), *_IN_EVERY_LANGUAGE]
        files = [*(f"/static/{self._release}/{name}" for name in names), *_PUBLIC_ANSWERS]
        return answer({"shell": page.replace("<html ", "<html data-kept ", 1), "files": files})
