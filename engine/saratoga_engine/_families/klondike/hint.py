"""The hint for Klondike.

A game falls into stages, each of which ends by turning up an unseen card in a column. The hint
compares the ways to end the present stage, and takes the one with the best prospects.
"""

from collections.abc import Hashable, Sequence
from functools import lru_cache, partial

from saratoga_engine._core.notation import TURN
from saratoga_engine._core.views import Hint, Seen
from saratoga_engine._families.common.reasons import explained
from saratoga_engine._families.common.stages import Plan, next_steps, plan_to
from saratoga_engine._families.common.variant import Variant
from saratoga_engine._families.klondike.card_sets import (
    ALL,
    NUMBERING,
    at_the_foundations,
    set_of,
)
from saratoga_engine._families.klondike.prospects import Prospects, Weights
from saratoga_engine._families.klondike.search import KlondikeSpace, Layout
from saratoga_engine._families.klondike.table import KlondikeTable
from saratoga_engine._search.best_first import Node, Search
from saratoga_engine._search.space import HOME, Step
from saratoga_engine._search.talon import is_out_of_reach, shift

# Positions to expand.
_FINDING_BUDGET = 1_500
_COMPARING_BUDGET = 400
_ENDING_BUDGET = 3_000
_SALVAGE_BUDGET = 100

# When only one card is unseen, the others say which it is.
_NOTHING_TO_GUESS = 1


class StageSpace(KlondikeSpace):
    """Klondike as far as the next unseen card in a column, searched nearest first."""

    crowding = recall_price = 0.0
    step_price = 1.0
    turn_price = 0.001

    def __init__(self, table: KlondikeTable, unseen: int) -> None:
        super().__init__(table)
        self._hidden = unseen & sum(map(set_of, table.face_down))
        self._first_pass = unseen != self._hidden

    def estimate(self, position: Layout) -> float:
        return 0

    def is_goal(self, position: Layout) -> bool:
        return bool(self._hidden & ~position.face_down)

    def _turns_to(self, place: int, turned: int, size: int) -> int | None:
        # In the first pass a turn shows new cards, so no plan looks beyond one.
        if self._first_pass and place + 1 != turned:
            return None
        return super()._turns_to(place, turned, size)


class _SalvageSpace(KlondikeSpace):
    def estimate(self, position: Layout) -> float:
        return -position.home.bit_count()


def advise(
    variant: Variant[KlondikeTable], seen: Seen, table: KlondikeTable, weights: Weights
) -> Hint:
    space = KlondikeSpace(table)
    here = space.position_of(table)
    stage = _stage_so_far(variant, seen, space)
    trodden = frozenset(map(space.key, stage))
    plan_from = partial(_plan_from, variant, weights, Seen(seen.game, seen.cards, ()))
    if seen.cards[-1] is None:
        steps = _safe_card(table, here) or plan_from(here, trodden).steps
        if not steps:
            return Hint(TURN, "Turn the stock to see more cards")
    else:
        steps = next_steps(stage, space.key, plan_from)
        if steps and is_out_of_reach(steps[0][0], here.talon, here.turned, table.draw):
            # The player turned past a card that only this pass would bring up.
            here = here._replace(turned=shift(here.turned, len(here.talon), table.draw))
            steps = plan_from(here, trodden).steps
    # A step's host stands for either twin. Name the card being played, so the reason can cite it.
    later = [(card, host ^ 3 if host ^ 3 == steps[0][0] else host) for card, host in steps[1:]]
    advice = explained(table, space.spelled_out(table, steps[:1]) + later)
    for face_down, column in zip(table.face_down, table.columns, strict=True):
        if face_down and advice.move and advice.move.startswith(column[0]):
            return Hint(advice.move, "Turns up a card")
    return advice


def _safe_card(table: KlondikeTable, here: Layout) -> Sequence[Step]:
    """Sending home a card that no column needs. Nobody would turn past one in the first pass."""
    safe = at_the_foundations(here.home)[1]
    tops = [pile[-1] for pile in (*table.columns, table.waste) if set_of(pile[-1:]) & safe]
    return [(NUMBERING.numbers[card], HOME) for card in tops[:1]]


def _stage_so_far(
    variant: Variant[KlondikeTable], seen: Seen, space: KlondikeSpace
) -> list[Layout]:
    """The position at the start of the present stage, and after each card move since."""
    stage: list[Layout] = []
    for table in variant.replay(seen):
        position = space.position_of(table)
        left = max(position.face_down.bit_count(), _NOTHING_TO_GUESS)
        if stage and stage[0].face_down.bit_count() > left:
            stage.clear()
        stage.append(position)
    return stage


@lru_cache(maxsize=512)
def _plan_from(
    variant: Variant[KlondikeTable],
    weights: Weights,
    opening: Seen,
    start: Layout,
    trodden: frozenset[Hashable],
) -> Plan:
    (table,) = variant.replay(opening)
    unseen = ALL - set_of(filter(None, opening.cards))
    first_pass = opening.cards[-1] is None
    if first_pass or unseen.bit_count() > _NOTHING_TO_GUESS:
        space: KlondikeSpace = StageSpace(table, unseen)
        goals = Search(space, start, _FINDING_BUDGET, trodden).several_goals(_COMPARING_BUDGET)
        goal = _best(goals, Prospects(table, unseen, weights)) if goals else None
    else:
        space = KlondikeSpace(table)
        goal = next(Search(space, start, _ENDING_BUDGET, trodden).goals(), None)
    if goal:
        return plan_to(goal, space)
    if first_pass:
        return Plan([])
    # Cards home decide the places in a race that nobody wins, so play whatever still can be.
    salvage = Search(_SalvageSpace(table), start, _SALVAGE_BUDGET, trodden)
    return Plan((next(salvage.goals(), None) or salvage.closest).line())


def _best(goals: list[Node[Layout]], prospects: Prospects) -> Node[Layout]:
    best = max(goals, key=lambda goal: prospects.worth(goal.position, int(goal.price)))
    # If its last step can be played now, the others can wait until the new card has been seen.
    return next((goal for goal in goals if goal.line() == [*best.steps]), best)
