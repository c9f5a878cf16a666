"""Routes that look back over a race."""

from collections.abc import Callable
from itertools import pairwise
from operator import attrgetter
from typing import cast

from aiohttp import web
from msgspec import Raw, json

from saratoga._base.errors import Unavailable
from saratoga._base.limits import RENDERINGS, SOLVER_WORK
from saratoga._domain.race import Entry, Race, counts_at_deal
from saratoga._domain.secrecy import check_replayable, check_watchable
from saratoga._http.requests import (
    address_of,
    answer,
    app_of,
    caller,
    flag,
    race_of,
    search_bill,
    spend,
    still_working,
)
from saratoga._protocol.answers import Boards, Chart, ChartLine, PlayerLog, Replay, Solution
from saratoga._solving.queue import StillWorking

routes = web.RouteTableDef()
_CHART_POINTS = 200
_SOLVER_WAIT_S = 1


async def race_to_show(request: web.Request, check: Callable[[Race, int], None]) -> Race:
    race = await race_of(request)
    check(race, app_of(request).store.database.estimated_now())
    return race


async def _race_to_read_whole(request: web.Request, check: Callable[[Race, int], None]) -> Race:
    spend(request, RENDERINGS)
    race = await race_to_show(request, check)
    app_of(request).limits.spend_on_history(address_of(request), race.move_count)
    return race


@routes.get("/api/races/{id}/replay")
async def replay(request: web.Request) -> web.Response:
    race, players = await _race_to_read_whole(request, check_replayable), []
    # A log is read and encoded at a time, so that other work runs in between.
    for seat in race.seats:
        log = await app_of(request).races.log(race.id, seat.id)
        timed = [(entry.ms, entry.move) for entry in log]
        players.append(Raw(json.encode(PlayerLog(seat.id, seat.name, timed))))
    return answer(Replay(race.game, race.deal, cast(list[PlayerLog], players)))


@routes.get("/api/races/{id}/replay/{player}")
async def replay_boards(request: web.Request) -> web.Response:
    race, app = await race_to_show(request, check_replayable), app_of(request)
    seat = race.seat_asked_for(request.match_info["player"])
    app.limits.spend_on_boards(address_of(request), seat.move_count)
    moves = [entry.move for entry in await app.races.log(race.id, seat.id)]
    boards = await app.solver.boards_as_json(address_of(request), race.game, race.deal, moves)
    return answer(Boards(Raw(boards)))


@routes.get("/api/races/{id}/solution")
async def solution(request: web.Request) -> web.Response:
    player, app, polling = await caller(request), app_of(request), flag(request, "poll")
    spend(request, RENDERINGS)
    race = await race_to_show(request, check_replayable)
    app.limits.spend(SOLVER_WORK, player.id)
    search = (race.game, race.deal, None, _SOLVER_WAIT_S, search_bill(request, player))
    # A second at a time, so that the job is dropped if the caller hangs up.
    while request.transport is not None:
        try:
            found = await app.solver.solve(player.id, *search)
        except StillWorking as progress:
            if polling:
                return still_working(progress.ahead)
        else:
            boards = await app.solver.boards_as_json(player.id, race.game, race.deal, found.moves)
            return answer(Solution(Raw(boards), found.verdict, found.moves))
    raise Unavailable


@routes.get("/api/races/{id}/chart")
async def chart(request: web.Request) -> web.Response:
    race, players = await _race_to_read_whole(request, check_watchable), []
    for seat in race.seats:
        log = [counts_at_deal(race.game), *await app_of(request).races.log(race.id, seat.id)]
        players.append(ChartLine(seat.id, _changes(log, "home"), _changes(log, "percent")))
    return answer(Chart(players))


def _changes(log: list[Entry], field: str) -> list[tuple[int, int]]:
    """The deal's value, then a point for each change, thinned so that the last one stays."""
    value = attrgetter(field)
    changes = [(new.ms, value(new)) for old, new in pairwise(log) if value(new) != value(old)]
    stride = len(changes) // _CHART_POINTS + 1
    return [(0, value(log[0])), *changes[::-stride][::-1]]
