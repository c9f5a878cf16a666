"""Reading a day's leaderboard. What is the same for every reader is read once for all of them."""

from dataclasses import dataclass
from typing import NamedTuple

from async_lru import alru_cache

from saratoga._daily.rules import board_name
from saratoga._daily.store.leaderboards import CACHE_LIFE_S, Leaderboards
from saratoga._daily.store.results import Results
from saratoga._daily.wire import (
    HistogramBar,
    Leaderboard,
    LeaderboardEntry,
    OwnEntry,
    UnfinishedEntry,
)
from saratoga._platform.tasks import run_all
from saratoga._players.rules import Player
from saratoga._players.store.players import Players
from saratoga._races.rules.games import goal_of
from saratoga._races.store.deals import Deals

_SHARED_FOR_S = 2
_CACHED = 500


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
    _players: Players
    _leaderboards: Leaderboards
    _results: Results
    _deals: Deals

    def __post_init__(self) -> None:
        self._shared_stamps = alru_cache(_CACHED, ttl=_SHARED_FOR_S)(self._stamps)
        self._cached_page = alru_cache(_CACHED, ttl=CACHE_LIFE_S)(self._page)

    async def read(
        self,
        day: Day,
        offset: int,
        limit: int,
        now: int,
        reader: Player | None,
        *,
        shared: bool = False,
        established: bool = False,
    ) -> Leaderboard:
        """With `shared` it may be two seconds old, and without a `reader` it then skips Redis."""
        board = board_name(day.scope, day.day)
        stamps = await (self._shared_stamps if shared else self._stamps)(board)
        closed = now >= day.closes_at
        page = await self._cached_page(day, offset, limit, closed, established, *stamps)
        own = await self._own_row(board, reader, page.total, established) if reader else None
        return Leaderboard(
            game=day.game,
            goal=goal_of(day.game),
            day=day.day,
            **page._asdict(),
            you=own if isinstance(own, OwnEntry) else None,
            your_unfinished=own if isinstance(own, UnfinishedEntry) else None,
            attempt=(await self._results.attempts(reader.id, [board]))[0] if reader else None,
            now=now,
            next_deal_at=day.next_deal_at,
            closes_at=day.closes_at,
        )

    async def _stamps(self, board: str) -> list[str | None]:
        return await run_all([self._leaderboards.stamp(board), self._players.names_stamp()])

    async def _page(
        self, day: Day, offset: int, limit: int, closed: bool, established: bool, *_: object
    ) -> _Page:
        """The winners, then the others if there is room. Further arguments only key the cache."""
        tables, board = self._leaderboards, board_name(day.scope, day.day)
        total, unfinished_total = await tables.totals(board, established=established)
        entries = await tables.winners(board, offset, limit, established=established)
        rest = max(0, offset - total), limit - len(entries)
        return _Page(
            await self._deals.daily(day.scope, day.day) if closed else None,
            total,
            entries,
            unfinished_total,
            await tables.non_winners(board, day.game, *rest, established=established),
            await tables.histogram(board, day.game, established=established),
        )

    async def _own_row(
        self, board: str, reader: Player, total: int, established: bool
    ) -> OwnEntry | UnfinishedEntry | None:
        """A newcomer who is left out still gets a row, at the place that it would take."""
        result = await self._results.on_board(reader.id, board)
        if result is None:
            return None
        index = await self._leaderboards.index_of(result, established=established)
        if index is None:
            return None
        who = (reader.id, reader.name, reader.tag, reader.established)
        if result.time_ms is None:
            return UnfinishedEntry(*who, result.home)
        total = max(total + (established and not reader.established), index + 1)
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
