"""Routes that open, list, join and leave races."""

from contextlib import suppress
from functools import partial

from aiohttp import web

from saratoga._platform.days import day_of
from saratoga._platform.errors import BadMessage, NoSuchRace
from saratoga._platform.http.parameters import (
    Address,
    EstimatedNow,
    Origin,
    PathId,
    Picture,
    Spreadsheet,
    Token,
    WantsCsv,
    qr_code,
)
from saratoga._platform.http.requests import address_of, device_of
from saratoga._platform.http.routing import Body, Routes
from saratoga._platform.ids import is_id
from saratoga._platform.limits import Limits, SearchBill
from saratoga._platform.sockets.inbox import Socket
from saratoga._platform.sockets.transport import Transport
from saratoga._platform.wire import Created
from saratoga._players.parameters import Caller, Visitor
from saratoga._players.rules import Player
from saratoga._players.spreadsheet import Columns, nth, standings_sheet
from saratoga._races.access import Access
from saratoga._races.casual import CasualRaces
from saratoga._races.listings import Listings
from saratoga._races.parameters import Opener, PathRace
from saratoga._races.rematches import Rematches
from saratoga._races.rules import seating
from saratoga._races.rules.race import Race, known_game
from saratoga._races.service import Races
from saratoga._races.sockets.connection import RaceConnection
from saratoga._races.sockets.hub import Hub
from saratoga._races.sockets.session import SessionNeeds
from saratoga._races.wire.http import (
    GradedDeals,
    NewGhostRace,
    NewRace,
    RaceList,
    Series,
    SeriesRow,
)
from saratoga._races.wire.views import RaceView, race_view
from saratoga_engine import DIFFICULTIES, GAMES, shipped_deals

routes = Routes()


def _show(race: Race, now: int, reader: Player | None) -> RaceView:
    reader_id = reader.id if reader else None
    return race_view(race.seen_by(reader_id), now, insider=race.includes(reader_id))


@routes("POST /api/races", status=201)
async def create_race(
    casual: CasualRaces, limits: Limits, address: Address, player: Opener, wish: Body[NewRace]
) -> Created:
    known_game(wish.game, BadMessage)
    return Created((await casual.create(player, wish, SearchBill(limits, address, player.id))).id)


@routes("POST /api/races/{id}/retry", status=201)
async def retry_race(casual: CasualRaces, player: Opener, race: PathRace) -> Created:
    return Created((await casual.retry(player, race)).id)


@routes("POST /api/races/{id}/rematch")
async def ask_for_rematch(rematches: Rematches, player: Opener, race: PathRace) -> Created:
    return Created(await rematches.ask(player, race.id))


@routes("POST /api/races/{id}/ghost", status=201)
async def race_a_ghost(
    casual: CasualRaces, player: Opener, wish: Body[NewGhostRace], race: PathRace
) -> Created:
    return Created((await casual.ghost(player, race, wish.player)).id)


@routes("POST /api/races/{id}/queue")
async def queue_for_seat(
    rematches: Rematches, player: Caller, race: PathRace, now: EstimatedNow
) -> RaceView:
    return _show(await rematches.enqueue(player, race.id), now, player)


@routes("DELETE /api/races/{id}/queue")
async def leave_queue(races: Races, player: Caller, race: PathRace, now: EstimatedNow) -> RaceView:
    race = await races.update(race.id, lambda edit: seating.dequeue(edit.race, player.id))
    return _show(race, now, player)


@routes("POST /api/races/{id}/resign")
async def resign(races: Races, player: Caller, race: PathRace) -> None:
    with suppress(NoSuchRace):  # Leaving a quick match's queue deletes it.
        await races.update(race.id, lambda edit: seating.resign(edit.race, player.id, edit.now))


@routes("GET /api/races")
async def list_live_races(listings: Listings, now: EstimatedNow) -> RaceList:
    return RaceList([race_view(race, now) for race in await listings.running()])


@routes("GET /api/races/{id}")
async def get_race(race: PathRace, reader: Visitor, now: EstimatedNow) -> RaceView:
    return _show(race, now, reader)


@routes("GET /api/races/{id}/current")
async def get_current_round(
    rematches: Rematches,
    access: Access,
    reader: Visitor,
    race: PathRace,
    token: Token,
    now: EstimatedNow,
) -> RaceView:
    race = await rematches.current_round(race, reader.id if reader else None)
    # A screen's link opens a club's heat, but not that heat's rematch.
    await access.check(race, token)
    return _show(race, now, reader)


@routes("GET /api/races/{id}/qr.svg")
async def get_race_qr_code(request: web.Request, race_id: PathId, origin: Origin) -> Picture:
    if not is_id(race_id):
        raise NoSuchRace
    return qr_code(request, f"{origin}/r/{race_id}")


@routes("GET /api/deals")
async def list_shipped_deals() -> dict[str, GradedDeals]:
    return {
        game: GradedDeals(*(list(shipped_deals(game, grade)) for grade in DIFFICULTIES))
        for game in GAMES
    }


@routes("GET /api/series/{id}")
async def get_series(
    rematches: Rematches, series_id: PathId, token: Token, as_csv: WantsCsv, now: EstimatedNow
) -> Series | Spreadsheet:
    table = await rematches.table(series_id, token)
    if not as_csv:
        return table
    rounds = range(len(table.rounds))
    columns: Columns[SeriesRow] = {
        "Points": lambda row: row.points,
        "Wins": lambda row: row.wins,
        **{f"Round {index + 1}": nth(lambda row: row.rounds, index) for index in rounds},
        "Bot": lambda row: row.bot,
    }
    return standings_sheet(f"Series, {table.game}, {day_of(now)}", columns, table.standings)


@routes("GET /ws/races/{id}")
async def open_race_socket(
    request: web.Request, transport: Transport, hub: Hub, needs: SessionNeeds, race_id: PathId
) -> Socket:
    connect = partial(RaceConnection, hub, needs, race_id, device_of(request))
    return await transport.serve(request, address_of(request), connect)
