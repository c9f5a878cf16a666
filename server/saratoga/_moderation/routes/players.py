"""The routes by which any player calls for a moderator."""

from saratoga._moderation.reports import Reports
from saratoga._moderation.rulings import Rulings
from saratoga._moderation.wire import NewReport
from saratoga._platform.http.parameters import Address, Now, PathId, Token
from saratoga._platform.http.routing import Body, Routes
from saratoga._platform.wire import Created
from saratoga._players.parameters import Caller

routes = Routes()


@routes("POST /api/reports", status=201)
async def report(
    reports: Reports,
    player: Caller,
    wish: Body[NewReport],
    token: Token,
    address: Address,
    now: Now,
) -> Created:
    return Created(await reports.add(wish, player.id, token, address, now))


@routes("POST /api/races/{id}/appeal")
async def appeal(rulings: Rulings, player: Caller, race_id: PathId, now: Now) -> None:
    await rulings.appeal(race_id, player.id, now)
