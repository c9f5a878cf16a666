"""The tables of days, weeks and months as spreadsheets."""

from msgspec import Struct

from saratoga._daily.store.leaderboards import Leaderboards
from saratoga._daily.wire import LeaderboardEntry, PeriodRow, PeriodTable
from saratoga._platform.days import day_of
from saratoga._platform.http.parameters import Spreadsheet
from saratoga._platform.spreadsheet import Duration
from saratoga._players.spreadsheet import Columns, standings_sheet
from saratoga._races.rules.race import CARDS

MAX_PUBLIC_ROWS = 2000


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
    "Cards home": lambda row: row.home,
    "Newcomer": lambda row: not row.established,
    "Milliseconds": lambda row: row.win and row.win.time_ms,
}
_PERIOD: Columns[PeriodRow] = {
    "Points": lambda row: row.points,
    "Days": lambda row: row.days,
    "Newcomer": lambda row: not row.established,
}


async def attempts(
    tables: Leaderboards, board: str, limit: int, *, established: bool
) -> list[Attempt]:
    """The winners, then the others."""
    won = await tables.winners(board, 0, limit, established=established)
    lost = await tables.non_winners(board, 0, limit - len(won), established=established)
    return [Attempt(w.rank, w.player, w.name, w.tag, w.established, CARDS, w) for w in won] + [
        Attempt(None, each.player, each.name, each.tag, each.established, each.home)
        for each in lost
    ]


def day_sheet(title: str, day: str, rows: list[Attempt]) -> Spreadsheet:
    return standings_sheet(f"{title}, {day}", _DAY, rows)


def period_sheet(table: PeriodTable) -> Spreadsheet:
    title = cut_title(f"Leaderboard, {table.game}", table.total)
    name = f"{title}, {table.first_day} to {min(table.last_day, day_of(table.now))}"
    return standings_sheet(name, _PERIOD, table.standings)


def cut_title(title: str, total: int) -> str:
    return f"{title}, first {MAX_PUBLIC_ROWS}" if total > MAX_PUBLIC_ROWS else title
