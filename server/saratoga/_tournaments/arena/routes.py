"""Routes for the arena."""

from functools import partial

from aiohttp import web

from saratoga._platform.http.parameters import Spreadsheet, WantsCsv
from saratoga._platform.http.requests import address_of
from saratoga._platform.http.routing import Routes
from saratoga._platform.sockets.inbox import Socket
from saratoga._platform.sockets.transport import Transport
from saratoga._platform.wire import Created
from saratoga._players.parameters import Caller, Visitor
from saratoga._players.spreadsheet import cut_title, standings_sheet
from saratoga._tournaments.arena.service import Arena
from saratoga._tournaments.arena.sockets import ArenaRooms
from saratoga._tournaments.arena.store import OWNER
from saratoga._tournaments.arena.wire import ArenaAnswer
from saratoga._tournaments.following import Follower

routes = Routes()


@routes("POST /api/arena")
async def enter_arena(arena: Arena, player: Caller) -> Created:
    return Created(await arena.enter(player))


@routes("GET /api/arena")
async def get_arena(arena: Arena, reader: Visitor, as_csv: WantsCsv) -> ArenaAnswer | Spreadsheet:
    answer = await arena.answer(reader)
    if not as_csv:
        return answer
    name = f"{cut_title('The arena', len(answer.standings), answer.total)}, {answer.day}"
    return standings_sheet(name, {"Points": lambda row: row.points}, answer.standings)


@routes("GET /ws/arena")
async def open_arena_socket(
    request: web.Request, transport: Transport, rooms: ArenaRooms
) -> Socket:
    return await transport.serve(request, address_of(request), partial(Follower, rooms, OWNER))
