"""Who goes through each round of a knockout. A cut is stored with its round's outcomes.

A player with a held win is on standby until someone rules. The cut is made among the others, as if
the win were struck. The player goes through as well if they would have, had it counted. So both
rulings stay possible to the end, and neither needs a further round.
"""

from collections.abc import Container, Sequence
from math import ceil

from saratoga._races.rules.places import shared_ranks
from saratoga._tournaments.rules.tournament import Outcome


def make_cut(
    outcomes: list[Outcome], contenders: Container[str], earlier: Sequence[Outcome] = ()
) -> None:
    """`contenders` were still in when the round ended. `earlier` holds past rounds' outcomes."""
    doubted = {outcome.id for outcome in earlier if outcome.held}
    for outcome in outcomes:
        outcome.extra = outcome.id in doubted
        outcome.cut = "out" if outcome.id in contenders else "withdrawn"
    correct_cut(outcomes, earlier)


def correct_cut(outcomes: list[Outcome], earlier: Sequence[Outcome] = ()) -> None:
    """Makes the cut again after a ruling, among the same contenders and for as many places."""
    held = [outcome for outcome in (*earlier, *outcomes) if outcome.held]
    doubted, struck = {each.id for each in held}, {each.id for each in held if each.struck}
    contenders = [outcome for outcome in outcomes if outcome.cut != "withdrawn"]
    field, room = [each for each in contenders if each.id not in struck], places_after(outcomes)
    # Those who made no move go through only if nobody did.
    field = [outcome for outcome in field if outcome.moved] or field
    through = _best(field, room) | _best([each for each in field if each.id not in doubted], room)
    for outcome in contenders:
        outcome.cut = "through" if outcome.id in through else "out"


def places_after(outcomes: list[Outcome]) -> int:
    """For half of the contenders. Extra players are halved too, or it might never end."""
    extra = [outcome.extra for outcome in outcomes if outcome.cut != "withdrawn"]
    return ceil(max(extra.count(False), extra.count(True)) / 2)


def _best(outcomes: list[Outcome], room: int) -> set[str]:
    """All who tie at the line go through."""
    places = shared_ranks([outcome.feat for outcome in outcomes])
    return {outcome.id for outcome, place in zip(outcomes, places, strict=True) if place <= room}


def upper_half(outcomes: list[Outcome]) -> set[str]:
    """The cut of a round that was played before cuts were stored, when there was no standby."""
    movers = [outcome for outcome in outcomes if outcome.moved]
    if placed := [outcome for outcome in movers if outcome.placed]:
        return _best(placed, ceil(len(outcomes) / 2))
    return {outcome.id for outcome in movers or outcomes}
