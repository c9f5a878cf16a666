"""Routes for profiles, past games, the calendar and the download."""

from functools import partial
from typing import Annotated

import msgspec
from aiohttp import hdrs, web

from saratoga._daily.calendar import DailyCalendar
from saratoga._daily.routes import parsed
from saratoga._daily.rules import days_of_month
from saratoga._history.reader import PastGamesReader
from saratoga._history.wire import Calendar, GamesFile, Profile, PublicProfile, RaceHistory
from saratoga._platform.days import day_of
from saratoga._platform.errors import Unavailable
from saratoga._platform.http.parameters import Now, Page, PathId
from saratoga._platform.http.requests import address_of, spend
from saratoga._platform.http.routing import Routes
from saratoga._platform.limits import RENDERINGS, Limits, Rate
from saratoga._players.parameters import Caller, Visitor
from saratoga._players.wire import Account
from saratoga._races.parameters import PathGame
from saratoga._races.rules.games import goal_of

routes = Routes()
DOWNLOADS = Rate(5, 1 / 60, "downloads of your games")
DOWNLOADS_OF_A_NETWORK = Rate(60, 1 / 10, "downloads of games from your network")
_ROWS_PER_RENDERING = 50
_GAMES_PER_DOWNLOAD, _MOVES_PER_DOWNLOAD = 200, 40_000


def _paid_page(request: web.Request, page: Page) -> tuple[int, int]:
    """Charged by its length, as each row's race is read."""
    spend(request, RENDERINGS, max(1, page[1] / _ROWS_PER_RENDERING))
    return page


PaidPage = Annotated[tuple[int, int], _paid_page]


# It reads dozens of races, but a whole hall may ask at once.
@routes("GET /api/me", cost=0.1)
async def get_own_profile(past: PastGamesReader, player: Caller) -> Profile:
    return await past.own_profile(player)


@routes("GET /api/players/{id}", cost=1)
async def get_profile(past: PastGamesReader, player_id: PathId, reader: Visitor) -> PublicProfile:
    return await past.profile(await past.find_player(player_id), reader)


@routes("GET /api/players/{id}/history")
async def list_games(past: PastGamesReader, page: PaidPage, player_id: PathId) -> RaceHistory:
    return await past.page(await past.find_player(player_id), *page, public=True)


@routes("GET /api/me/history")
async def list_own_games(past: PastGamesReader, page: PaidPage, player: Caller) -> RaceHistory:
    return await past.page(player, *page, public=False)


@routes("GET /api/calendar/{game}/{month}", cost=0.2)
async def get_calendar(
    request: web.Request,
    calendar: DailyCalendar,
    past: PastGamesReader,
    game: PathGame,
    now: Now,
    reader: Visitor,
) -> Calendar:
    month = request.match_info["month"]
    if month == "current":
        month = day_of(now)[:7]
    days = parsed(days_of_month, month)
    # Before the results, so that an attempt which ends in between is in one or the other.
    playing = await past.days_under_way(reader.id, game) if reader else {}
    unranked = await past.unranked_days(reader.id, game, month) if reader else {}
    shown = await calendar.days(game, days, reader, now)
    playing = {day: playing[day] for day in days if day in playing}
    return Calendar(game, goal_of(game), month, shown, now, unranked, playing)


@routes("GET /api/me/games")
async def download_games(
    request: web.Request, past: PastGamesReader, limits: Limits, player: Caller
) -> Annotated[web.StreamResponse, GamesFile]:
    """Written a game at a time, as the whole can be large."""
    limits.spend(DOWNLOADS, player.id)
    charge = partial(limits.spend, DOWNLOADS_OF_A_NETWORK, address_of(request))
    charge(1 + await past.count(player) / _GAMES_PER_DOWNLOAD)
    disposition = {hdrs.CONTENT_DISPOSITION: 'attachment; filename="saratoga-games.json"'}
    response = web.StreamResponse(headers=disposition)
    response.content_type = "application/json"
    response.enable_compression()
    account = msgspec.json.encode(Account(player.id, player.name, player.tag))
    separator = b"\n"
    try:
        await response.prepare(request)
        await response.write(b'{"saratoga_games":1,"player":%s,"games":[' % account)
        async for game in past.export(player):
            charge(len(game.log or ()) / _MOVES_PER_DOWNLOAD, on_credit=True)
            await response.write(separator + msgspec.json.encode(game))
            separator = b",\n"
        await response.write(b"\n]}\n")
    except (Unavailable, ConnectionError):
        # Too late for a status. A cut line tells the caller that the file is not whole.
        if request.transport:
            request.transport.abort()
    return response
