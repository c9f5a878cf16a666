"""Keeps everyone but moderators out of everything under `/api/admin/`."""

from typing import Annotated

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from saratoga._platform.errors import Forbidden
from saratoga._platform.http.parameters import NeededToken
from saratoga._platform.http.routing import Router
from saratoga._players.store.players import Players


async def _moderator(players: Players, token: NeededToken) -> str:
    player = await players.recognise(token)
    if player is None or not player.moderator:
        raise Forbidden("This is for the site's moderators.")
    return player.id


Moderator = Annotated[str, _moderator]  # The caller's id.


def only_moderators(router: Router) -> Middleware:
    """It comes before a route's own checks, and covers paths and methods that have no route."""
    check = router.bind(_moderator)

    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        if request.path.startswith("/api/admin/"):
            await check(request)
        return await handler(request)

    return guard
