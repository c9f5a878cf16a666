"""Who goes through each round of a knockout. A cut is stored with its round's outcomes."""

from collections.abc import Container
from math import ceil

from saratoga._races.rules.places import shared_ranks
from saratoga._tournaments.rules.tournament import Outcome


def make_cut(outcomes: list[Outcome], contenders: Container[str]) -> None:
    """`contenders` are those who were still in the tournament when the round ended."""
    through = upper_half([outcome for outcome in outcomes if outcome.id in contenders])
    for outcome in outcomes:
        stayed = outcome.id in contenders
        outcome.cut = "through" if outcome.id in through else "out" if stayed else "withdrawn"


def correct_cut(outcomes: list[Outcome]) -> None:
    """Makes the cut again after a ruling, among the same contenders."""
    make_cut(outcomes, {outcome.id for outcome in outcomes if outcome.cut != "withdrawn"})


def upper_half(outcomes: list[Outcome]) -> set[str]:
    """All who tie at the line go through. The unplaced do so only if nobody is placed."""
    best = (
        [outcome for outcome in outcomes if outcome.placed]
        or [outcome for outcome in outcomes if outcome.moved]
        or outcomes
    )
    places, room = shared_ranks([outcome.merit for outcome in best]), ceil(len(outcomes) / 2)
    return {outcome.id for outcome, place in zip(best, places, strict=True) if place <= room}
