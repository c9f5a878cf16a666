"""Plans for Canfield. Once the stock has been seen, only the reserve's order is unknown.

So a game falls into stages, each of which ends by uncovering a reserve card. The last stage has
nothing left to guess, and ends in the win.
"""

from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache, partial

from saratoga_engine._core.notation import TURN
from saratoga_engine._core.phrases import phrase
from saratoga_engine._core.views import Hint, Seen
from saratoga_engine._families.canfield.prospects import (
    FirstPassSpace,
    ProspectSpace,
    RevealSpace,
    Weights,
)
from saratoga_engine._families.canfield.search import Layout, layout_of
from saratoga_engine._families.canfield.table import BUILDING, CanfieldTable
from saratoga_engine._families.common.reasons import explained
from saratoga_engine._families.common.stages import Plan, next_steps, plan_to
from saratoga_engine._search.best_first import Node, Search
from saratoga_engine._search.numbering import HOME
from saratoga_engine._search.safety import is_safe
from saratoga_engine._search.space import Step
from saratoga_engine._search.talon import is_out_of_reach, shift

# Positions to expand, by the draw. Each has more children in draw one.
_FINDING_BUDGET = {1: 700, 3: 900}
_COMPARING_BUDGET = {1: 350, 3: 500}
_ENDING_BUDGET = 2_000
_SALVAGE_BUDGET = 100

# With this many reserve cards left, the top one is face up and the other is the only one unseen.
_NOTHING_TO_GUESS = 2


def advise(
    seen: Seen, table: CanfieldTable, history: Iterable[CanfieldTable], weights: Weights
) -> Hint:
    plan = _obvious(table)
    if not plan and seen.cards[-1] is None:
        plan = _first_pass_plan(table, history, weights)
        if not plan:
            return Hint(TURN, phrase("Turn the stock to see more cards"))
    plan = plan or _plan(seen, table, history, weights)
    advice = explained(table, plan)
    if advice.move and advice.move[:2] in table.reserve:
        return Hint(advice.move, phrase("Plays a card from the reserve"))
    return advice


def _obvious(table: CanfieldTable) -> Sequence[Step]:
    """Sending home a card that is safe or starts a foundation, if there is one."""
    columns, reserve, talon, turned, wanted = layout_of(table)
    # In draw three, taking a card from the waste changes which cards later passes bring up.
    waste = talon[:turned] if table.draw == 1 else b""
    tops = [pile[-1] for pile in (*columns, reserve, waste) if pile and pile[-1] in wanted]
    return [(card, HOME) for card in tops if card < 4 or is_safe(BUILDING, card, wanted)][:1]


def _first_pass_plan(
    table: CanfieldTable, history: Iterable[CanfieldTable], weights: Weights
) -> Sequence[Step]:
    """The best way to uncover a reserve card without a turn, if there is one."""
    if not table.unseen_reserve:
        return ()
    space = FirstPassSpace(table.draw, table.unseen_reserve, weights)
    trodden = frozenset(map(space.key, _stage_so_far(history)))
    goal = _best_reveal(space, layout_of(table), table.draw, trodden)
    return goal.line() if goal else ()


def _plan(
    seen: Seen, table: CanfieldTable, history: Iterable[CanfieldTable], weights: Weights
) -> Sequence[Step]:
    """The steps to play from here: none if nothing useful was found."""
    unseen = seen.cards.count(None)
    hidden = unseen if unseen >= _NOTHING_TO_GUESS else 0
    key = RevealSpace(table.draw, hidden).key
    stage = _stage_so_far(history)
    plan_from = partial(_plan_from, table.draw, hidden, weights)
    steps = next_steps(stage, key, plan_from)
    here = layout_of(table)
    if steps and is_out_of_reach(steps[0][0], here.talon, here.turned, table.draw):
        # The player turned past a card that only this pass would bring up.
        here = here._replace(turned=shift(here.turned, len(here.talon), table.draw))
        steps = plan_from(here, frozenset(map(key, stage))).steps
    return steps


def _stage_so_far(history: Iterable[CanfieldTable]) -> list[Layout]:
    """The position at the start of the present stage, and after each card move since."""
    stage: list[Layout] = []
    for table in history:
        if stage and len(stage[0].reserve) > max(len(table.reserve), _NOTHING_TO_GUESS):
            stage.clear()
        stage.append(layout_of(table))
    return stage


@lru_cache(maxsize=512)
def _plan_from(
    draw: int, hidden: int, weights: Weights, start: Layout, trodden: frozenset[Hashable]
) -> Plan:
    space = RevealSpace(draw, hidden)
    if hidden:
        goal = _best_reveal(ProspectSpace(draw, hidden, weights), start, draw, trodden)
    else:
        goal = next(Search(space, start, _ENDING_BUDGET, trodden).goals(), None)
    if goal:
        return plan_to(goal, space)
    # Cards home decide the places in a race that nobody wins, so play whatever still can be.
    salvage = Search(space, start, _SALVAGE_BUDGET, trodden)
    return Plan((next(salvage.goals(), None) or salvage.closest).line())


def _best_reveal(
    space: ProspectSpace, start: Layout, draw: int, trodden: frozenset[Hashable]
) -> Node[Layout] | None:
    search = Search(space, start, _FINDING_BUDGET[draw], trodden)
    goals = search.several_goals(_COMPARING_BUDGET[draw])
    return min(goals, key=lambda goal: space.estimate(goal.position) + goal.price, default=None)
