"""Simulated players of known strength. `python -m tests.server.matches.simulated` prints figures.

Strengths are normal with a deviation of 200 Elo points, and opponents are drawn at random.
"""

import random
from statistics import correlation, fmean, median

from saratoga._matches.rules import Skill, played
from tests.server.races.results import Result, finished

PLAYERS = 12
_FIRST_WINS = finished([Result("won", 60_000, 52), Result("timed_out", 60_000, 10)], "match")
# Whether a match against that player is limited in that round.
SITES = {
    "no limits": lambda opponent, round_: False,
    "all new, or all on one network": lambda opponent, round_: True,
    "all new for 8 matches": lambda opponent, round_: round_ < 8,
    "a third stay new": lambda opponent, round_: opponent % 3 == 0,
}


def rounds(site, seed):
    """The true strengths, and everyone's skill after each round of matches, for ever."""
    dice = random.Random(seed)
    strengths = [dice.gauss(0, 200) for _ in range(PLAYERS)]
    skills, round_ = [Skill()] * PLAYERS, 0
    while True:
        drawn = dice.sample(range(PLAYERS), PLAYERS)
        for pair in zip(drawn[::2], drawn[1::2], strict=True):
            lead = strengths[pair[0]] - strengths[pair[1]]
            pair = pair if dice.random() < 1 / (1 + 10 ** (-lead / 400)) else pair[::-1]
            before = [skills[player] for player in pair]
            for seat, player in enumerate(pair):
                limit = "new" if SITES[site](pair[1 - seat], round_) else None
                skills[player], _ = played(_FIRST_WINS, seat, before, limit)
        round_ += 1
        yield strengths, skills


def order(site, matches, runs):
    """The mean rank correlation between rating and strength, after so many matches each."""
    found = []
    for seed in range(runs):
        play = rounds(site, seed)
        strengths, skills = [next(play) for _ in range(matches)][-1]
        found.append(correlation(_ranks(strengths), _ranks([skill.mean for skill in skills])))
    return fmean(found)


def _ranks(values):
    return [sorted(values).index(value) for value in values]


def matches_until_certain(site, runs):
    counts = []
    for seed in range(runs):
        certain = {}
        for count, (_, skills) in zip(range(1, 41), rounds(site, seed), strict=False):
            certain = {
                n: count for n, skill in enumerate(skills) if not skill.provisional
            } | certain
        counts += certain.values()
    return median(counts) if counts else "never"


def thrown(matches, limit):
    """A newcomer's rating after so many wins against one puppet."""
    skills = [Skill(), Skill()]
    for _ in range(matches):
        skills = [played(_FIRST_WINS, seat, skills, limit)[0] for seat in (0, 1)]
    return skills[0].rating


if __name__ == "__main__":
    for name in SITES:
        figures = {count: round(order(name, count, 200), 2) for count in (1, 3, 5, 10, 20, 40)}
        print(f"{name}: order {figures}; certain after {matches_until_certain(name, 50)}")
    for kind in ("new", None):
        print(
            f"thrown by one {kind or 'established'} account:",
            [thrown(n, kind) for n in (1, 20, 200)],
        )
