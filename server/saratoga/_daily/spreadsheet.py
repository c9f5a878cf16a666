"""The tables of days, weeks and months as spreadsheets."""

from aiohttp import web
from msgspec import Struct

from saratoga._daily.rules import board_name
from saratoga._daily.store.leaderboards import Leaderboards
from saratoga._daily.wire import LeaderboardEntry, PeriodRow, PeriodTable
from saratoga._platform.days import day_of
from saratoga._platform.http.parameters import Spreadsheet
from saratoga._platform.http.requests import spend
from saratoga._platform.limits import RENDERINGS
from saratoga._platform.spreadsheet import Duration
from saratoga._players.spreadsheet import Columns, cut_title, standings_sheet
from saratoga._races.rules.games import goal_of

MAX_PUBLIC_ROWS = 2000
_ROWS_A_RENDERING = 100


class Attempt(Struct):
    rank: int | None
    player: str
    name: str
    tag: str
    established: bool
    home: int
    win: LeaderboardEntry | None = None


_DAY: Columns[Attempt] = {
    "Time": lambda row: row.win and Duration(row.win.time_ms),
    "Moves": lambda row: row.win and row.win.move_count,
    "Used hints": lambda row: row.win and row.win.assisted,
    "Cards cleared": lambda row: row.home,
    "Newcomer": lambda row: not row.established,
    "Milliseconds": lambda row: row.win and row.win.time_ms,
}
_PERIOD: Columns[PeriodRow] = {
    "Points": lambda row: row.points,
    "Days": lambda row: row.days,
    "Newcomer": lambda row: not row.established,
}


async def attempts(
    tables: Leaderboards, board: str, game: str, limit: int, *, established: bool
) -> list[Attempt]:
    """The winners, then the others."""
    won = await tables.winners(board, 0, limit, established=established)
    lost = await tables.non_winners(board, game, 0, limit - len(won), established=established)
    goal = goal_of(game)
    return [Attempt(w.rank, w.player, w.name, w.tag, w.established, goal, w) for w in won] + [
        Attempt(None, each.player, each.name, each.tag, each.established, each.home)
        for each in lost
    ]


def day_sheet(title: str, day: str, rows: list[Attempt]) -> Spreadsheet:
    return standings_sheet(f"{title}, {day}", _DAY, rows)


async def public_day_sheet(
    request: web.Request, tables: Leaderboards, game: str, day: str, *, established: bool
) -> Spreadsheet:
    board = board_name(game, day)
    total = sum(await tables.totals(board, established=established))
    _charge(request, total)
    rows = await attempts(tables, board, game, MAX_PUBLIC_ROWS, established=established)
    return day_sheet(cut_title(f"Daily deal, {game}", MAX_PUBLIC_ROWS, total), day, rows)


def period_sheet(request: web.Request, table: PeriodTable) -> Spreadsheet:
    _charge(request, table.total)
    title = cut_title(f"Leaderboard, {table.game}", MAX_PUBLIC_ROWS, table.total)
    until = max(table.first_day, min(table.last_day, day_of(table.now)))
    return standings_sheet(f"{title}, {table.first_day} to {until}", _PERIOD, table.standings)


def _charge(request: web.Request, rows: int) -> None:
    spend(request, RENDERINGS, 1 + min(rows, MAX_PUBLIC_ROWS) // _ROWS_A_RENDERING)
