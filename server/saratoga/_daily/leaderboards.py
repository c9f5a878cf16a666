"""Reading a day's leaderboard. What is the same for every reader is read once for all of them."""

from dataclasses import dataclass
from typing import NamedTuple

from saratoga._daily.rules.results import board_name
from saratoga._daily.store.leaderboards import Leaderboards
from saratoga._daily.store.results import Results
from saratoga._daily.wire import (
    HistogramBar,
    Leaderboard,
    LeaderboardEntry,
    OwnEntry,
    UnfinishedEntry,
)
from saratoga._platform.caching import SharedReads
from saratoga._players.rules import Player
from saratoga._races.store.deals import Deals

_PAGE_LIFE_S = 30  # Shorter than a stamp lasts, so that no change can pass unseen.
_STAMP_LIFE_S = 2


class Day(NamedTuple):
    scope: str  # The game, or the id of a club.
    game: str
    day: str
    next_deal_at: int
    closes_at: int


class _Page(NamedTuple):
    deal: int | None
    total: int
    entries: list[LeaderboardEntry]
    unfinished_total: int
    unfinished: list[UnfinishedEntry]
    histogram: list[HistogramBar]


@dataclass
class LeaderboardReader:
    _leaderboards: Leaderboards
    _results: Results
    _deals: Deals

    def __post_init__(self) -> None:
        self._stamps: SharedReads[str | None] = SharedReads(_STAMP_LIFE_S)
        self._pages: SharedReads[_Page] = SharedReads(_PAGE_LIFE_S)

    async def read(
        self,
        day: Day,
        offset: int,
        limit: int,
        now: int,
        reader: Player | None,
        *,
        shared: bool = False,
    ) -> Leaderboard:
        """With `shared` it may be two seconds old, and for no `reader` it then costs nothing."""
        board = board_name(day.scope, day.day)
        if shared:
            stamp = await self._stamps.get(board, lambda: self._leaderboards.stamp(board))
        else:
            stamp = await self._leaderboards.stamp(board)
        closed = now >= day.closes_at
        page = await self._pages.get(
            (board, stamp, offset, limit, closed), lambda: self._page(day, offset, limit, closed)
        )
        own = await self._own_row(board, reader, page.total) if reader else None
        return Leaderboard(
            game=day.game,
            day=day.day,
            **page._asdict(),
            you=own if isinstance(own, OwnEntry) else None,
            your_unfinished=own if isinstance(own, UnfinishedEntry) else None,
            attempt=(await self._results.attempts(reader.id, [board]))[0] if reader else None,
            now=now,
            next_deal_at=day.next_deal_at,
            closes_at=day.closes_at,
        )

    async def _page(self, day: Day, offset: int, limit: int, closed: bool) -> _Page:
        """Those without a win follow the winners, so they fill whatever room the page has left."""
        tables, board = self._leaderboards, board_name(day.scope, day.day)
        total, unfinished_total = await tables.totals(board)
        entries = await tables.winners(board, offset, limit)
        return _Page(
            await self._deals.daily(day.scope, day.day) if closed else None,
            total,
            entries,
            unfinished_total,
            await tables.non_winners(board, max(0, offset - total), limit - len(entries)),
            await tables.histogram(board),
        )

    async def _own_row(
        self, board: str, reader: Player, total: int
    ) -> OwnEntry | UnfinishedEntry | None:
        result = await self._results.on_board(reader.id, board)
        index = None if result is None else await self._leaderboards.index_of(result)
        if result is None or index is None:
            return None
        who = (reader.id, reader.name, reader.tag)
        if result.time_ms is None:
            return UnfinishedEntry(*who, result.home)
        total = max(total, index + 1)
        percentile = max(1, 100 * (total - index) // total)
        return OwnEntry(
            index + 1,
            *who,
            result.time_ms,
            result.move_count,
            result.assisted,
            result.race,
            percentile,
        )
