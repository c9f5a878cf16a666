"""Skill ratings from quick matches, by openskill's Plackett-Luce model.

A match against a new or related account may have been thrown, so it is limited. Such matches are
scored apart, and all of them together move the rating shown by less than 50 points either way.
No run of them can so be worth more than 100, and yet they order the players of a new site.
"""

from math import hypot, sqrt
from typing import NamedTuple

from msgspec.structs import replace
from openskill.models import PlackettLuce

from saratoga._races.rules.places import places
from saratoga._races.rules.race import Race
from saratoga._races.rules.seat import Limit, RatingChange

_MODEL = PlackettLuce()
_POINTS = 40  # For one of the model's units.
_LIMITED_REACH = 50 / _POINTS
_LIMITED_SCALE = 200 / _POINTS  # A lead this large in limited matches shows as 35 points.
CERTAIN_AFTER = 10  # Matches that counted in full.


class Skill(NamedTuple):
    mu: float = _MODEL.mu  # With `sigma`, from the matches that counted in full.
    sigma: float = _MODEL.sigma
    matches: int = 0
    full_matches: int = 0
    limited_mu: float = 0.0  # What the limited ones would have added to `mu`.
    serial: int = 0  # Counts the changes.

    @property
    def mean(self) -> float:
        return self.mu + _LIMITED_REACH * self.limited_mu / hypot(self.limited_mu, _LIMITED_SCALE)

    @property
    def rating(self) -> int:
        """The mean skill on a scale that chess players know: a newcomer has 1500."""
        return round(1500 + _POINTS * (self.mean - _MODEL.mu))

    @property
    def provisional(self) -> bool:
        return self.full_matches < CERTAIN_AFTER

    def belief(self, limit: Limit | None) -> tuple[float, float]:
        """The mean and the deviation by which a match of that kind is scored."""
        if limit is None:
            return self.mean, self.sigma
        # Limited matches leave `sigma` alone, so their steps shrink with the count instead.
        return self.mu + self.limited_mu, _MODEL.sigma / sqrt(1 + self.matches / CERTAIN_AFTER)


def played(
    race: Race, index: int, before: list[Skill], limit: Limit | None, *, refunded: bool = False
) -> tuple[Skill, RatingChange]:
    """The skill of one seat's player after the match, and what the match did to it."""
    ranks = [float(place or 0) for place in places(race)]
    if race.seats[index].forfeited:
        ranks[index] = len(ranks) + 1  # A loss, even when both walked away.
    beliefs, old = [skill.belief(limit) for skill in before], before[index]
    [rated] = _MODEL.rate([[_MODEL.rating(*belief)] for belief in beliefs], ranks=ranks)[index]
    change = RatingChange(0, 0, rated.mu - beliefs[index][0], limited=limit, refunded=refunded)
    new = _counting(old if limit else old._replace(sigma=rated.sigma), change, 1)
    return new, _showing(change, old, new)


def without(change: RatingChange, skill: Skill) -> Skill:
    """Takes back one match. Matches played since keep their effect."""
    return _counting(skill, change, -1) if skill.matches > 1 else Skill(serial=skill.serial)


def with_refund(
    change: RatingChange, skill: Skill, *, refunded: bool
) -> tuple[Skill, RatingChange]:
    """Takes back a match's points, or restores them. It still counts as played."""
    new_change = replace(change, refunded=refunded)
    new = _counting(_counting(skill, change, -1), new_change, 1)
    # A match against someone who was already banned has shown no points until now.
    return new, _showing(new_change, skill, new) if change.before == change.after else new_change


def _counting(skill: Skill, change: RatingChange, sign: int) -> Skill:
    skill, gain = skill._replace(matches=skill.matches + sign), sign * change.mu_gain
    if change.refunded:
        return skill
    if change.limited:
        return skill._replace(limited_mu=skill.limited_mu + gain)
    return skill._replace(mu=skill.mu + gain, full_matches=skill.full_matches + sign)


def _showing(change: RatingChange, old: Skill, new: Skill) -> RatingChange:
    return replace(change, before=old.rating, after=new.rating, provisional=new.provisional)
