"""Places in a race or a table, the points that they earn, and what breaks a tie."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Any, Literal

from saratoga._races.rules.race import Race
from saratoga._races.rules.seat import Seat

_NO_WIN = 10**12  # A score above any time. Cards left are added to it.


def to_score(time_ms: int | None, home: int, goal: int) -> int:
    """A result as one number for a sorted set. Lower is better."""
    return _NO_WIN + goal - home if time_ms is None else time_ms


def from_score(score: int, goal: int) -> tuple[int | None, int]:
    return (score, goal) if score < _NO_WIN else (None, goal + _NO_WIN - score)


def shared_ranks(keys: Sequence[Any]) -> list[int]:
    """The rank of each key, lowest first, with ties sharing one: 1, 1, 3."""
    ordered = sorted(keys)
    return [1 + bisect_left(ordered, key) for key in keys]


def counted_ms(time_ms: int, handicap: int | None) -> int:
    """What a clear's time counts as."""
    return time_ms * (handicap or 100) // 100


def places(race: Race) -> list[int | None]:
    """A place for each seat. A winner's is known at once, unless a handicap can still beat it.

    Players who take turns have places only once both have played.
    """
    if race.staggered and not (race.over and not any(seat.later for seat in race.seats)):
        return [None for _ in race.seats]
    ranks = shared_ranks([_merit(race, seat) for seat in race.seats])
    level = all(seat.handicap is None for seat in race.seats)
    return [
        rank if race.over or (level and seat.status == "won") else None
        for seat, rank in zip(race.seats, ranks, strict=True)
    ]


def is_draw(race: Race) -> bool:
    return race.over and not race.relaxed and places(race).count(1) > 1


def _merit(race: Race, seat: Seat) -> tuple[int, int]:
    if seat.time_ms is not None:
        return 0, 0 if race.relaxed else counted_ms(seat.time_ms, seat.handicap)
    return (2, 0) if seat.forfeited else (1, -seat.home)


def round_points(race: Race) -> list[int]:
    """For each seat, a point for every player beaten and one for clearing the board."""
    merits = [_merit(race, seat) for seat in race.seats]
    return [
        sum(other > merit for other in merits) + (seat.status == "won")
        for seat, merit in zip(race.seats, merits, strict=True)
    ]


TieBreak = Literal["wins", "time"]


def tie_breaks(rows: Sequence[tuple[Hashable, int, int]]) -> list[TieBreak | None]:
    """A row is (points or another main key, wins, time). None where no tie-break separated it."""
    times = Counter((level, wins) for level, wins, _ in set(rows))
    wins_at = Counter(level for level, _ in times)
    return [
        "time" if times[level, wins] > 1 else "wins" if wins_at[level] > 1 else None
        for level, wins, _ in rows
    ]
