"""Who goes through each round of a knockout. A cut is stored with its round's outcomes."""

from collections.abc import Container
from math import ceil

from saratoga._races.rules.places import shared_ranks
from saratoga._tournaments.rules.tournament import Field, Outcome, Round, Tournament


def make_cut(outcomes: list[Outcome], contenders: Container[str]) -> None:
    """`contenders` are those who were still in the tournament when the round ended."""
    through = _upper_half([outcome for outcome in outcomes if outcome.id in contenders])
    for outcome in outcomes:
        outcome.settle(through, contenders)


def correct_cut(outcomes: list[Outcome]) -> None:
    """After a ruling, among the same contenders as before."""
    make_cut(outcomes, {outcome.id for outcome in outcomes if outcome.cut != "withdrawn"})


def has_cut(outcomes: list[Outcome]) -> bool:
    return all(outcome.cut for outcome in outcomes)


def survivors(tournament: Tournament, field: Field, round_: Round) -> set[str]:
    outcomes = field.outcomes[round_.id]
    if has_cut(outcomes):
        return {outcome.id for outcome in outcomes if outcome.cut == "through"}
    # An earlier release stored no cuts, but the next round's field shows what this one was.
    if following := field.outcomes.get(round_.id + 1):
        return {outcome.id for outcome in following}
    through = _upper_half([outcome for outcome in outcomes if outcome.id in field.players])
    # Those who have gone may have gone after the cut, which must then cost nobody their place.
    return through if tournament.over else through | _upper_half(outcomes)


def _upper_half(outcomes: list[Outcome]) -> set[str]:
    """Ties stay. Someone without a place stays only if nobody did better."""
    best = (
        [outcome for outcome in outcomes if outcome.placed]
        or [outcome for outcome in outcomes if outcome.moved]
        or outcomes
    )
    places, room = shared_ranks([outcome.merit for outcome in best]), ceil(len(outcomes) / 2)
    return {outcome.id for outcome, place in zip(best, places, strict=True) if place <= room}
