"""Who wins a club's rounds, with handicaps and without, on simulated members.

The handicap's rule was chosen on seeds below 100, so these use later ones.
"""

from collections import Counter
from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass
from random import Random

from saratoga._bench.measuring import Plan, Row
from saratoga._clubs.handicaps.rules import RoundTimes, paces, percents, times_of
from saratoga._races.rules.games import goal_of
from saratoga._tournaments.rules.tournament import Outcome, Round

_FIRST_SEED = 1000
_ROUNDS = 5
_ATTENDANCE = 0.8
_GAME = "klondike-1"
_FASTEST_S = 150
_FASTEST_CLEARS = 0.8
_GAME_LENGTHS = (1, 1.3)
_DEAL_NOISE = 0.25
_GRACE_S = 120


@dataclass(frozen=True)
class SimulatedClub:
    members: int = 30
    spread: float = 3  # How many times as long the slowest takes as the fastest.
    noise: float = 0.25  # The deviation of the logarithm of one member's times.
    slowest_clears: float = _FASTEST_CLEARS  # Given time enough.
    limit_s: int = 900
    countdown_evenings: int = 0  # Played first, with no handicaps, and not counted.
    settling_evenings: int = 1  # Played next, and not counted either.
    evenings: int = 10

    def shares(self, seeds: range, *, handicaps: bool) -> list[float]:
        """Of the rounds, those won by the slowest, the middle and the fastest third."""
        wins = Counter[int]()
        for seed in seeds:
            for winners in self._winners(Random(seed), handicaps):
                wins.update(2 - 3 * int(each.id) // self.members for each in winners)
        return [wins[third] / wins.total() for third in range(3)]

    def _winners(self, dice: Random, handicaps: bool) -> Iterator[list[Outcome]]:
        past: list[RoundTimes] = []
        for evening in range(-self.countdown_evenings, self.settling_evenings + self.evenings):
            present = [str(n) for n in range(self.members) if dice.random() < _ATTENDANCE]
            for _ in range(_ROUNDS if len(present) > 1 else 0):
                given = percents(paces(past), present) if handicaps and evening >= 0 else {}
                outcomes = [Outcome(id_, moved=True, handicap=given.get(id_)) for id_ in present]
                round_ = self._play(dice, len(past), outcomes, countdown=evening < 0)
                past.append(times_of(round_, outcomes))
                if evening >= self.settling_evenings:
                    best = min(each.merit for each in outcomes)
                    yield [each for each in outcomes if each.merit == best]

    def _play(self, dice: Random, number: int, outcomes: list[Outcome], countdown: bool) -> Round:
        length_ms = 1000 * _FASTEST_S * _GAME_LENGTHS[number % 2]
        length_ms *= dice.lognormvariate(0, _DEAL_NOISE)
        games = [self._game(dice, int(each.id), length_ms) for each in outcomes]
        graces = [ms + _GRACE_S * 1000 for ms, reach in games if countdown and reach == 1]
        end_ms = min([self.limit_s * 1000, *graces])
        for outcome, (ms, reach) in zip(outcomes, games, strict=True):
            # Most cards go home late in a game.
            outcome.home = int(goal_of(_GAME) * min(reach, end_ms / ms) ** 2)
            outcome.time_ms = ms if outcome.home == goal_of(_GAME) else None
        return Round(number, _GAME, 0, [], number, number + end_ms, self.limit_s, None, 0)

    def _game(self, dice: Random, member: int, length_ms: float) -> tuple[int, float]:
        """How long a clear would take them, and how much of the way they get before they stick."""
        slowness = member / (self.members - 1)
        ms = round(length_ms * self.spread**slowness * dice.lognormvariate(0, self.noise))
        clears = (
            dice.random() < _FASTEST_CLEARS + (self.slowest_clears - _FASTEST_CLEARS) * slowness
        )
        return ms, 1 if clears else dice.uniform(0.2, 0.8)


CLUBS = {
    "threefold": SimulatedClub(),
    "steady players": SimulatedClub(noise=0.1),
    "erratic players": SimulatedClub(noise=0.4),
    "1.5-fold": SimulatedClub(spread=1.5),
    "fivefold, 20 minutes": SimulatedClub(spread=5, limit_s=1200),
    "the slowest clears 45%": SimulatedClub(slowest_clears=0.45),
    "the slowest clears 25%": SimulatedClub(slowest_clears=0.25),
    "8 minutes": SimulatedClub(limit_s=480),
    "5 minutes": SimulatedClub(limit_s=300),
    "10 minutes, the slowest clears 50%": SimulatedClub(limit_s=600, slowest_clears=0.5),
    "6 members": SimulatedClub(members=6),
    "first evening, after 8 with a countdown": SimulatedClub(
        countdown_evenings=8, settling_evenings=0, evenings=1
    ),
    "first evening ever": SimulatedClub(settling_evenings=0, evenings=1),
    "second evening ever": SimulatedClub(evenings=1),
}


async def handicaps(plan: Plan) -> AsyncIterator[Row]:
    """The percentage of rounds won by the slowest, the middle and the fastest third of a club."""
    for name, club in CLUBS.items():
        seeds = range(_FIRST_SEED, _FIRST_SEED + plan.scaled(400 // club.evenings))
        row: Row = {"club": name, "evenings": len(seeds) * club.evenings}
        for column, given in ("without", False), ("with", True):
            shares = club.shares(seeds, handicaps=given)
            row[column] = " / ".join(f"{100 * share:.0f}" for share in shares)
        yield row
