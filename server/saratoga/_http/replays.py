"""Routes that look back over a race."""

from collections.abc import Callable
from itertools import pairwise

from aiohttp import web
from msgspec import Raw

from saratoga._base.limits import RENDERINGS, SOLVER_WORK
from saratoga._domain.public import check_replayable, check_watchable
from saratoga._domain.race import Race, opening_of
from saratoga._http.requests import address_of, answer, caller, services_of, spend

routes = web.RouteTableDef()
_CHART_POINTS = 200


async def _race_to_show(request: web.Request, check: Callable[[Race, int], None]) -> Race:
    store = services_of(request).store
    race = await store.races.get(request.match_info["id"])
    check(race, store.database.estimated_now())
    return race


async def _race_to_read_whole(request: web.Request, check: Callable[[Race, int], None]) -> Race:
    spend(request, RENDERINGS)
    race = await _race_to_show(request, check)
    services_of(request).limits.spend_on_history(address_of(request), race.move_count)
    return race


@routes.get("/api/races/{id}/replay")
async def replay(request: web.Request) -> web.Response:
    race = await _race_to_read_whole(request, check_replayable)
    races = services_of(request).store.races
    players = [
        {
            "id": seat.id,
            "name": seat.name,
            "log": [(entry.ms, entry.move) for entry in await races.log(race.id, seat.id)],
        }
        for seat in race.seats
    ]
    return answer({"game": race.game, "deal": race.deal, "players": players})


@routes.get("/api/races/{id}/replay/{player}")
async def replay_boards(request: web.Request) -> web.Response:
    race, services = await _race_to_show(request, check_replayable), services_of(request)
    seat = race.seat_asked_for(request.match_info["player"])
    services.limits.spend_on_boards(address_of(request), seat.move_count)
    moves = [entry.move for entry in await services.store.races.log(race.id, seat.id)]
    boards = await services.solver.boards_as_json(address_of(request), race.game, race.deal, moves)
    return answer({"boards": Raw(boards)})


@routes.get("/api/races/{id}/solution")
async def solution(request: web.Request) -> web.Response:
    player, services = await caller(request), services_of(request)
    spend(request, RENDERINGS)
    race = await _race_to_show(request, check_replayable)
    services.limits.spend(SOLVER_WORK, player.id)
    found = await services.solver.solve(player.id, race.game, race.deal)
    boards = await services.solver.boards_as_json(player.id, race.game, race.deal, found.moves)
    return answer({"verdict": found.verdict, "moves": found.moves, "boards": Raw(boards)})


@routes.get("/api/races/{id}/chart")
async def chart(request: web.Request) -> web.Response:
    race, store = await _race_to_read_whole(request, check_watchable), services_of(request).store
    dealt = opening_of(race.game)
    players = []
    for seat in race.seats:
        log = await store.races.log(race.id, seat.id)
        changes = [
            (new.ms, new.home) for old, new in pairwise([dealt, *log]) if new.home != old.home
        ]
        stride = len(changes) // _CHART_POINTS + 1
        players.append({"id": seat.id, "points": [(0, dealt.home), *changes[::-stride][::-1]]})
    return answer({"players": players})
