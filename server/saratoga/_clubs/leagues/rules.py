"""What a league counts, and how. The structs are the stored format: add fields with defaults."""

from bisect import bisect_right
from collections import defaultdict
from typing import NamedTuple
from unicodedata import normalize

from msgspec import Struct

from saratoga._platform.days import parse_day
from saratoga._platform.errors import BadMessage
from saratoga._races.rules.places import shared_ranks
from saratoga._tournaments.rules.standings import TournamentStanding
from saratoga._tournaments.rules.tournament import Tournament
from saratoga_engine import phrase

MAX_LEAGUES = 100
MAX_LEAGUE_NAME_LENGTH = 60
MAX_BEST = 1000


class League(Struct, frozen=True):
    id: str
    name: str
    first_day: str
    last_day: str
    best: int | None

    def covers(self, day: str) -> bool:
        return self.first_day <= day <= self.last_day

    def is_over(self, today: str, running: list[str]) -> bool:
        """`running` has the day of each tournament that is being played."""
        return self.last_day < today and not any(map(self.covers, running))


class Evening(Struct):
    """What a finished tournament gives to any league, as of its `stamp`."""

    id: str
    stamp: str | None
    name: str
    started_at: int
    counts: bool
    points: dict[str, int]  # Of those who came.


class Total(NamedTuple):
    rank: int
    player: str
    points: int
    played: int


def typed_day(field: str, typed: str) -> str:
    try:
        return parse_day(normalize("NFKC", typed).strip())
    except ValueError:
        raise BadMessage(
            phrase("{field} must be a real date, written as YYYY-MM-DD.", field=field)
        ) from None


def check_days(league: League) -> None:
    if league.last_day < league.first_day:
        raise BadMessage("A league's last day cannot be before its first.")


def started_at(tournament: Tournament) -> int:
    """Whatever was planned. Call it only once a round has been dealt."""
    return tournament.rounds[0].starts_at


def counts(tournament: Tournament) -> bool:
    scored = any(not tournament.is_void(round_.id) for round_ in tournament.scored_rounds)
    return scored and tournament.ending != "cancelled"


def evening_points(table: list[TournamentStanding]) -> dict[str, int]:
    """A point for each player beaten, and one for playing. Whoever never came is only beaten."""
    ranks = sorted(row.rank for row in table)
    return {r.player.id: len(ranks) - bisect_right(ranks, r.rank) + 1 for r in table if r.came}


def counted(evenings: list[Evening], player_id: str, best: int | None) -> set[str]:
    """The evenings that make up a player's total. Among equals, the earlier count."""
    played = [evening for evening in evenings if player_id in evening.points]
    return {each.id for each in sorted(played, key=lambda each: -each.points[player_id])[:best]}


class Tally:
    """Takes an evening at a time, so that a long league need not be added up at one go."""

    def __init__(self) -> None:
        self._scores: dict[str, list[int]] = defaultdict(list)

    def add(self, evening: Evening) -> None:
        for player_id, points in evening.points.items():
            self._scores[player_id].append(points)

    def totals(self, best: int | None) -> list[Total]:
        """Best first. Equal points share a rank."""
        sums = {
            player_id: sum(sorted(scores)[-best:] if best else scores)
            for player_id, scores in self._scores.items()
        }
        ranks = shared_ranks([-points for points in sums.values()])
        return sorted(
            Total(rank, player_id, points, len(self._scores[player_id]))
            for rank, (player_id, points) in zip(ranks, sums.items(), strict=True)
        )
