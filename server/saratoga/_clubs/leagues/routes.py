"""Routes for a club's leagues."""

import asyncio
from collections import Counter
from collections.abc import Callable
from operator import attrgetter
from typing import Annotated

from aiohttp import web
from msgspec import UNSET
from msgspec.structs import asdict, replace

from saratoga._clubs.leagues import wire
from saratoga._clubs.leagues.rules import (
    MAX_LEAGUE_NAME_LENGTH,
    Evening,
    League,
    Total,
    counted,
    typed_day,
)
from saratoga._clubs.leagues.service import Leagues
from saratoga._clubs.leagues.tables import LeagueTables
from saratoga._clubs.routes.clubs import AsMember, AsOrganiser
from saratoga._clubs.rules.local_time import local_day
from saratoga._platform.http.parameters import Now, Spreadsheet, WantsCsv, Whole
from saratoga._platform.http.requests import spend
from saratoga._platform.http.routing import Body, Routes
from saratoga._platform.ids import new_id
from saratoga._platform.limits import RENDERINGS, Limits, Rate
from saratoga._platform.wire import Created
from saratoga._players.names.filter import NameFilter
from saratoga._players.spreadsheet import Columns, standings_sheet
from saratoga._players.store.players import Players

routes = Routes()

# Each has the table added up again, and every open page of the club read it.
CHANGES = Rate(30, 0.2, "changes to leagues")


async def _in_path(request: web.Request, leagues: Leagues, visit: AsMember) -> League:
    return await leagues.get(visit.club.id, request.match_info["league"])


_InPath = Annotated[League, _in_path]


@routes("POST /api/clubs/{id}/leagues", status=201)
async def create_league(
    leagues: Leagues,
    names: NameFilter,
    limits: Limits,
    visit: AsOrganiser,
    wish: Body[wire.NewLeague],
) -> Created:
    name = names.of_event(wish.name, MAX_LEAGUE_NAME_LENGTH)
    days = typed_day("first_day", wish.first_day), typed_day("last_day", wish.last_day)
    limits.spend(CHANGES, visit.player.id)
    await leagues.create(
        visit.club.id, visit.player.id, league := League(new_id(), name, *days, wish.best)
    )
    return Created(league.id)


@routes("GET /api/clubs/{id}/leagues")
async def list_leagues(
    leagues: Leagues, tables: LeagueTables, visit: AsMember, now: Now
) -> wire.LeagueList:
    found, today = await leagues.of(visit.club.id), local_day(now, visit.club.time_zone)
    running = await tables.running(visit.club) if found else []
    return wire.LeagueList(
        [wire.LeagueSummary(**asdict(each), over=each.is_over(today, running)) for each in found]
    )


@routes("GET /api/clubs/{id}/leagues/{league}")
async def get_league(
    request: web.Request,
    tables: LeagueTables,
    players: Players,
    visit: AsMember,
    league: _InPath,
    as_csv: WantsCsv,
    now: Now,
    offset: Whole = 0,
    limit: Whole = 10**9,
) -> wire.LeagueView | Spreadsheet:
    async def rows(totals: list[Total]) -> list[wire.LeagueRow]:
        people = await players.shown(await players.look_up([t.player for t in totals]), club.id)
        return [
            wire.LeagueRow(
                total.rank, person.id, person.name, person.tag, total.points, total.played
            )
            for total, person in zip(totals, people, strict=True)
        ]

    club, today = visit.club, local_day(now, visit.club.time_zone)
    spend(request, RENDERINGS, as_csv)
    # Before the table, so that a league is never over without its last tournament.
    running = await tables.running(club)
    table = await tables.table(club, league)
    evenings, totals = table.evenings, table.totals
    if as_csv:
        name, columns = f"{club.name}, {league.name}, {today}", _columns(evenings, club.time_zone)
        # In a thread, since a long league of a full club has 200,000 cells.
        return await asyncio.to_thread(standings_sheet, name, columns, await rows(totals))
    own = await rows([total for total in totals if total.player == visit.player.id])
    return wire.LeagueView(
        **asdict(league),
        over=league.is_over(today, running),
        tournaments=len(evenings),
        running=sum(map(league.covers, running)),
        total=len(totals),
        standings=await rows(totals[offset : offset + limit]),
        you=next(iter(own), None),
    )


def _columns(evenings: list[Evening], zone: str) -> Columns[wire.LeagueRow]:
    """Each evening is headed by its date, and a day's later ones by their number too."""

    def points_in(evening: Evening) -> Callable[[wire.LeagueRow], object]:
        return lambda row: evening.points.get(row.player)

    columns, count = {}, Counter[str]()
    for evening in evenings:
        count[day := local_day(evening.started_at, zone)] += 1
        columns[day if count[day] == 1 else f"{day}, no. {count[day]}"] = points_in(evening)
    return {"Points": attrgetter("points"), "Played": attrgetter("played"), **columns}


@routes("GET /api/clubs/{id}/leagues/{league}/players/{player}")
async def get_league_results(
    request: web.Request, tables: LeagueTables, visit: AsMember, league: _InPath
) -> wire.LeagueResults:
    player_id, zone = request.match_info["player"], visit.club.time_zone
    evenings = (await tables.table(visit.club, league)).evenings
    best = counted(evenings, player_id, league.best)
    results = [
        wire.LeagueResult(
            e.id, e.name, local_day(e.started_at, zone), e.points.get(player_id), e.id in best
        )
        for e in evenings
    ]
    return wire.LeagueResults(sum(e.points[player_id] for e in evenings if e.id in best), results)


@routes("PATCH /api/clubs/{id}/leagues/{league}")
async def edit_league(
    request: web.Request,
    leagues: Leagues,
    names: NameFilter,
    limits: Limits,
    visit: AsOrganiser,
    changes: Body[wire.LeagueChanges],
) -> None:
    def change(old: League) -> League:
        new = replace(old, **{k: v for k, v in asdict(changes).items() if v is not UNSET})
        return replace(
            new,
            name=names.of_event(new.name, MAX_LEAGUE_NAME_LENGTH, old.name),
            first_day=typed_day("first_day", new.first_day),
            last_day=typed_day("last_day", new.last_day),
        )

    limits.spend(CHANGES, visit.player.id)
    await leagues.edit(visit.club.id, request.match_info["league"], change)


@routes("DELETE /api/clubs/{id}/leagues/{league}")
async def delete_league(request: web.Request, leagues: Leagues, visit: AsOrganiser) -> None:
    await leagues.delete(visit.club.id, request.match_info["league"])
