"""The route that takes offline games."""

from typing import Annotated, cast

from aiohttp import web

from saratoga._history.offline.service import OfflineEntries
from saratoga._history.offline.wire import MAX_BYTES, Batch, OfflineGames, OfflineResults
from saratoga._platform.errors import BadMessage
from saratoga._platform.http.requests import body_of, spend
from saratoga._platform.http.routing import BODY, Routes
from saratoga._platform.limits import Rate
from saratoga._players.parameters import Caller
from saratoga_engine import phrase

routes = Routes()
OFFLINE_GAMES = Rate(400, 1, "offline games from your network")
_BYTES_PER_GAME = 8192  # Longer ones cost more, as they take longer to replay.


async def _paid_batch(request: web.Request) -> Batch:
    spend(request, OFFLINE_GAMES)
    try:
        batch = cast(Batch, await body_of(request, Batch, MAX_BYTES))
    except web.HTTPRequestEntityTooLarge:  # Its usual wording names the other routes' limit.
        words = phrase("A request's body can have at most {limit} bytes.", limit=MAX_BYTES)
        raise BadMessage(words) from None
    size = sum(map(len, batch.games))
    spend(request, OFFLINE_GAMES, max(len(batch.games), size / _BYTES_PER_GAME))
    return batch


@routes("POST /api/me/offline-games")
async def enter_offline_games(
    entries: OfflineEntries,
    player: Caller,
    batch: Annotated[Batch, _paid_batch, BODY, OfflineGames],
) -> OfflineResults:
    return OfflineResults(await entries.enter(player.id, batch))
