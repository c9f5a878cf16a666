"""Which tie-break decided the order of rows that are level on points."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Literal

TieBreak = Literal["wins", "time"]


def tie_breaks(rows: Sequence[tuple[Hashable, int, int]]) -> list[TieBreak | None]:
    """A row is (points or another main key, wins, time). None where no tie-break separated it."""
    times = Counter((level, wins) for level, wins, _ in set(rows))
    wins_at = Counter(level for level, _ in times)
    return [
        "time" if times[level, wins] > 1 else "wins" if wins_at[level] > 1 else None
        for level, wins, _ in rows
    ]
