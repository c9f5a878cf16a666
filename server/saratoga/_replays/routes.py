"""Routes that look back over a race."""

from itertools import pairwise
from operator import attrgetter
from typing import Annotated, cast

from aiohttp import web
from msgspec import Raw, json

from saratoga._platform.http.parameters import Address, EstimatedNow
from saratoga._platform.http.requests import address_of
from saratoga._platform.http.routing import Body, Routes
from saratoga._platform.jobs.queue import StillWorking
from saratoga._platform.limits import SOLVER_WORK, Limits, SearchBill
from saratoga._platform.wire import Created, Working
from saratoga._players.parameters import Caller, Visitor
from saratoga._races.parameters import Opener, PathRace
from saratoga._races.rules.race import Race
from saratoga._races.rules.seat import Entry, Seat, counts_at_deal
from saratoga._races.rules.secrecy import check_replayable, check_watchable
from saratoga._races.service import Races
from saratoga._races.solving.solver import Solver
from saratoga._replays.ghost_tables import GhostTables
from saratoga._replays.reviews import Reviews
from saratoga._replays.wire import (
    Boards,
    Chart,
    ChartLine,
    GhostLinks,
    GhostTable,
    PlayerLog,
    Replay,
    Review,
    Solution,
    TryAgain,
)
from saratoga_engine import Board

routes = Routes()
_CHART_POINTS = 200
_SOLVER_WAIT_S = 1


def _replayable(race: PathRace, now: EstimatedNow) -> Race:
    check_replayable(race, now)
    return race


Replayable = Annotated[Race, _replayable]


def _seat(request: web.Request, race: Race) -> Seat:
    return race.seat_asked_for(request.match_info["player"])


@routes("GET /api/races/{id}/replay", cost=1)
async def get_replay(races: Races, limits: Limits, address: Address, race: Replayable) -> Replay:
    limits.spend_on_history(address, race.move_count)
    players = []
    # One log at a time, so that a long race does not hold up the event loop.
    for seat in race.seats:
        timed = [(entry.ms, entry.move) for entry in await races.log(race.id, seat.id)]
        players.append(Raw(json.encode(PlayerLog(seat.id, seat.name, timed))))
    return Replay(race.game, race.deal, cast(list[PlayerLog], players))


@routes("GET /api/races/{id}/replay/{player}")
async def get_replay_boards(
    request: web.Request, races: Races, solver: Solver, limits: Limits, race: Replayable
) -> Boards:
    seat, address = _seat(request, race), address_of(request)
    limits.spend_on_boards(address, seat.move_count)
    moves = [entry.move for entry in await races.log(race.id, seat.id)]
    return Boards(await _boards(solver, address, race, moves))


@routes("GET /api/races/{id}/solution", cost=1)
async def get_solution(
    solver: Solver, limits: Limits, address: Address, player: Caller, race: Replayable
) -> Solution | Working:
    limits.spend(SOLVER_WORK, player.id)
    bill = SearchBill(limits, address, player.id)
    try:
        found = await solver.solve(player.id, race.game, race.deal, None, _SOLVER_WAIT_S, bill)
    except StillWorking as progress:
        return Working(progress.ahead)
    return Solution(await _boards(solver, player.id, race, found.moves), found.verdict, found.moves)


async def _boards(solver: Solver, asker: str, race: Race, moves: list[str]) -> list[Board]:
    """Encoded by a worker process, and passed on as they are."""
    return cast(list[Board], Raw(await solver.boards_as_json(asker, race.game, race.deal, moves)))


@routes("GET /api/races/{id}/chart", cost=1)
async def get_chart(
    races: Races, limits: Limits, address: Address, race: PathRace, now: EstimatedNow
) -> Chart:
    check_watchable(race, now)
    limits.spend_on_history(address, race.move_count)
    players = []
    for seat in race.seats:
        log = [counts_at_deal(race.game), *await races.log(race.id, seat.id)]
        players.append(ChartLine(seat.id, _changes(log, "home"), _changes(log, "percent")))
    return Chart(race.goal, players)


def _changes(log: list[Entry], field: str) -> list[tuple[int, int]]:
    """The deal's value, then a point for each change, thinned so that the last one stays."""
    value = attrgetter(field)
    changes = [(new.ms, value(new)) for old, new in pairwise(log) if value(new) != value(old)]
    stride = len(changes) // _CHART_POINTS + 1
    return [(0, value(log[0])), *changes[::-stride][::-1]]


# Cheap, because a whole class may be asking again every second or two.
@routes("GET /api/races/{id}/review/{player}", cost=0.2)
async def get_review(
    request: web.Request, reviews: Reviews, limits: Limits, race: Replayable, reader: Visitor
) -> Review | Working:
    seat, address = _seat(request, race), address_of(request)
    limits.spend_on_history(address, seat.move_count)
    bill = SearchBill(limits, address, reader.id if reader else None)
    try:
        return await reviews.of(race, seat, address, bill)
    except StillWorking as progress:
        return Working(progress.ahead)


@routes("POST /api/races/{id}/try-again", status=201)
async def try_again(
    reviews: Reviews,
    limits: Limits,
    address: Address,
    player: Opener,
    wish: Body[TryAgain],
    race: Replayable,
) -> Created:
    seat = race.seat_asked_for(wish.player)
    limits.spend_on_history(address, seat.move_count)
    return Created((await reviews.try_again(player, race, seat, wish.move_count)).id)


@routes("GET /api/races/{id}/ghost/{player}", cost=1)
async def get_ghost_table(
    request: web.Request, ghosts: GhostTables, race: Replayable
) -> GhostTable:
    return await ghosts.table(race, _seat(request, race))


@routes("GET /api/me/ghosts")
async def list_ghost_links(ghosts: GhostTables, player: Caller) -> GhostLinks:
    return await ghosts.links_of(player.id)
