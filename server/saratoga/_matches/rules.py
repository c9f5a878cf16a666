"""Skill ratings from quick matches, by openskill's Plackett-Luce model."""

from typing import NamedTuple

from openskill.models import PlackettLuce

from saratoga._races.rules.places import places
from saratoga._races.rules.race import Race, RatingChange

_MODEL = PlackettLuce()


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    matches: int = 0

    @property
    def rating(self) -> int:
        """The mean skill on a scale that chess players know: a newcomer has 1500."""
        return round(1500 + 40 * (self.mu - _MODEL.mu))


def skills_after(race: Race, before: list[Skill]) -> list[Skill]:
    after = []
    for index, seat in enumerate(race.seats):
        ranks = [float(place or 0) for place in places(race)]
        if seat.forfeited:
            ranks[index] = len(ranks) + 1  # A loss, even when both walked away.
        teams = [[_MODEL.rating(skill.mu, skill.sigma)] for skill in before]
        [rated] = _MODEL.rate(teams, ranks=ranks)[index]
        after.append(Skill(rated.mu, rated.sigma, before[index].matches + 1))
    return after


def without(change: RatingChange, skill: Skill) -> Skill:
    """Takes back one match's rating change. Matches played since keep their effect."""
    return Skill(skill.mu - change.mu_gain, skill.sigma, skill.matches - 1)
