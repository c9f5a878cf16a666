"""Weighs the evidence that one line was copied from another.

Two honest players share many steps, because many are forced. So each shared step counts for more
the more other moves it passed up, and each difference counts against. The weights were fitted to
simulated wins and copies: `saratoga bench --only copies` measures them on other deals.
"""

from collections.abc import Sequence
from math import log2, sqrt
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from saratoga._fair_play.rules.steps import HOME, Route, step_on
from saratoga._races.rules.spider import followed_game
from saratoga_engine import Game, family_of

_PASSED_UP = 0.8
# In TriPeaks and Pyramid honest lines are often identical, so a step is no evidence in itself. What
# counts most there is turning the stock past a move that would clear a slot.
_DECLINED, _PASSED_UP_IN_SLOTS = 3.0, 0.6
_MISSING = 10.0
_PARKED = 2.0
# These multiply square roots, so that padding soon stops helping a copier.
_ADDED = 5.0
_DISPLACED = 5.0
_REORDERED = 2.0
_MOST_ADDED = 25
# For the very same steps in the very same order, cards sent home included.
_IDENTICAL = 8.0
# The first part of a line may be copied alone. Openings are more alike, so that needs more proof.
_PARTS = (1, 0.75, 0.5)
_ONLY_A_PART = 20.0

# Far more than a win needs. They bound the work on a log that wanders.
_MOST_STEPS = 250
_MOST_PLAYED = 1_000


class Choice(NamedTuple):
    """A step, and the evidence that sharing it is."""

    name: str
    is_routine: bool
    worth: float = 1


class Likeness(NamedTuple):
    evidence: float
    shared: int
    compared: int
    # What the differences took from the evidence, and what the moves passed up added to it.
    doubt: float = 0
    choice: float = 0

    @property
    def percent(self) -> int:
        return round(100 * self.shared / self.compared)


def plain_choices(route: Route) -> list[Choice]:
    """Enough for the line under suspicion, and much quicker than `weighed_choices`."""
    return [Choice(step.name, step.is_routine) for step in route.steps[:_MOST_PLAYED]]


def weighed_choices(route: Route) -> list[Choice]:
    """A step is worth more for each move that has come up before it, and that is never made."""
    game = followed_game(route.game, route.deal)
    has_slots = family_of(game.name) in ("tripeaks", "pyramid")
    steps = route.steps[:_MOST_STEPS]
    known = {step.name for step in steps}
    counted, choices = len(known), []
    for step in steps:
        worth, declined = 0.0 if has_slots else 1.0, set[str]()
        for move in route.moves[len(game.moves) : step.at + 1]:
            if not step.is_routine:
                known |= _on_offer(game)
            if has_slots and move == "S" and (clearing := _clearing_moves(game)) - declined:
                worth, declined = worth + _DECLINED, declined | clearing
            game.play(move)
        worth += (_PASSED_UP_IN_SLOTS if has_slots else _PASSED_UP) * log2(1 + len(known) - counted)
        choices.append(Choice(step.name, step.is_routine, worth))
        counted = len(known)
    return choices


def _clearing_moves(game: Game) -> set[str]:
    """But for Kings, which lose nothing by waiting."""
    slots = set(game.view(copy=False)["slots"])
    moves = (move for move in game.legal_moves() if not move.endswith("-F"))
    return {move for move in moves if slots.intersection(move.split("-"))}


def _on_offer(game: Game) -> set[str]:
    steps = (step_on(game, move) for move in game.legal_moves() if move != "S")
    return {
        step.name for step in steps if not step.is_routine and step.off not in (HOME, step.onto)
    }


def likeness(played: Sequence[Choice], source: Sequence[Choice]) -> Likeness:
    """Of the whole lines, or of their first parts if those are more alike."""
    found = [_likeness(played, source)]
    for part in _PARTS:
        length = round(part * min(len(played), len(source)))
        start = _likeness(played[:length], source[:length])
        found.append(start._replace(evidence=start.evidence - _ONLY_A_PART))
    return max(found)


def _likeness(played: Sequence[Choice], source: Sequence[Choice]) -> Likeness:
    places: dict[str, list[int]] = {}
    for place, choice in enumerate(choice for choice in played if not choice.is_routine):
        places.setdefault(choice.name, []).append(place)
    sent_home = {choice.name for choice in played if choice.is_routine}
    worth, missing, parked = 0.0, 0, 0
    matched: list[int] = []
    for choice in source:
        if choice.is_routine:
            continue
        if places.get(choice.name):
            matched.append(places[choice.name].pop(0))
            worth += choice.worth
        elif choice.name in sent_home:
            parked += 1  # It went home from the waste or the reserve by way of a column.
        else:
            missing += 1
    added = min(_MOST_ADDED, max(0, sum(map(len, places.values())) - parked))
    ranks = sorted(range(len(matched)), key=matched.__getitem__)
    displaced = sum(abs(rank - place) for place, rank in enumerate(ranks)) / 2
    in_order = LCSseq.similarity([c.name for c in played], [c.name for c in source])
    reordered = max(0, len(source) - in_order - missing - parked)
    doubt = _MISSING * missing + _PARKED * parked + _ADDED * sqrt(added)
    doubt += _DISPLACED * sqrt(displaced) + _REORDERED * sqrt(reordered)
    evidence = worth - doubt if doubt else worth + _IDENTICAL
    return Likeness(
        evidence, len(matched), len(matched) + missing + parked, doubt, worth - len(matched)
    )
