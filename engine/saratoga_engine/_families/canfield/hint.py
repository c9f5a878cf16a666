"""Plans for Canfield. Once the stock has been seen, only the reserve's order is unknown.

So a game falls into stages, each of which ends by uncovering a reserve card. The last stage has
nothing left to guess, and ends in the win.
"""

from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from saratoga_engine._core.notation import TURN
from saratoga_engine._core.views import Hint, Seen
from saratoga_engine._families.canfield.prospects import ProspectSpace, RevealSpace
from saratoga_engine._families.canfield.search import Layout, layout_of
from saratoga_engine._families.canfield.table import BUILDING, CanfieldTable
from saratoga_engine._families.common.reasons import explained
from saratoga_engine._search.best_first import Node, Search
from saratoga_engine._search.safety import is_safe
from saratoga_engine._search.space import HOME, Step
from saratoga_engine._search.talon import shift, turns_to

# Positions to expand, by the draw. Each has more children in draw one.
_FINDING_BUDGET = {1: 700, 3: 900}
_COMPARING_BUDGET = {1: 350, 3: 500}
_ENDING_BUDGET = 2_000
_SALVAGE_BUDGET = 100

# With this many reserve cards left, the top one is face up and the other is the only one unseen.
_NOTHING_TO_GUESS = 2


class _Plan(NamedTuple):
    steps: Sequence[Step]
    # The key of the position before each step. Empty unless the steps end the stage.
    keys: Sequence[Hashable]


def advise(seen: Seen, table: CanfieldTable, history: Iterable[CanfieldTable]) -> Hint:
    plan: Sequence[Step] = _obvious(table)
    if not plan:
        # Passes are free, so any other move can wait until it is better informed.
        if seen.cards[-1] is None:
            return Hint(TURN, "See the whole stock first")
        plan = _plan(seen, table, history)
    advice = explained(table, plan)
    if advice.move and advice.move[:2] in table.reserve:
        return Hint(advice.move, "Plays a card from the reserve")
    return advice


def _obvious(table: CanfieldTable) -> list[Step]:
    """Sending home a card that is safe or starts a foundation, if there is one."""
    columns, reserve, talon, turned, wanted = layout_of(table)
    # In draw three, taking a card from the waste changes which cards later passes bring up.
    waste = talon[:turned] if table.draw == 1 else b""
    tops = [pile[-1] for pile in (*columns, reserve, waste) if pile and pile[-1] in wanted]
    return [(card, HOME) for card in tops if card < 4 or is_safe(BUILDING, card, wanted)][:1]


def _plan(seen: Seen, table: CanfieldTable, history: Iterable[CanfieldTable]) -> Sequence[Step]:
    """The steps to play from here: none if nothing useful was found."""
    unseen = seen.cards.count(None)
    hidden = unseen if unseen >= _NOTHING_TO_GUESS else 0
    space = RevealSpace(table.draw, hidden)
    stage = _stage_so_far(history)
    trodden = frozenset(map(space.key, stage))
    here = layout_of(table)

    def comes_up(step: Step) -> bool:
        place = here.talon.find(step[0])
        return place < 0 or turns_to(place, here.turned, len(here.talon), table.draw) is not None

    # Plans start from before the latest turns, so that turning never changes the card aimed at.
    steps, keys = _plan_from(stage[0], table.draw, hidden, frozenset([space.key(stage[0])]))
    if (key := space.key(stage[-1])) in keys:
        steps = steps[keys.index(key) :]
    else:
        steps = _plan_from(stage[-1], table.draw, hidden, trodden).steps
    if steps and not comes_up(steps[0]):
        # The player turned past a card that only this pass would bring up.
        here = here._replace(turned=shift(here.turned, len(here.talon), table.draw))
        steps = _plan_from(here, table.draw, hidden, trodden).steps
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
def _plan_from(start: Layout, draw: int, hidden: int, trodden: frozenset[Hashable]) -> _Plan:
    space = RevealSpace(draw, hidden)
    if hidden:
        goal = _best_reveal(start, draw, hidden, trodden)
    else:
        goal = next(Search(space, start, _ENDING_BUDGET, trodden).goals(), None)
    if goal:
        return _Plan(goal.line(), [space.key(node.position) for node in goal.lineage()[:-1]])
    # Cards home decide the places in a race that nobody wins, so play whatever still can be.
    salvage = Search(space, start, _SALVAGE_BUDGET, trodden)
    return _Plan((next(salvage.goals(), None) or salvage.closest).line(), ())


def _best_reveal(
    start: Layout, draw: int, hidden: int, trodden: frozenset[Hashable]
) -> Node[Layout] | None:
    space = ProspectSpace(draw, hidden)
    search = Search(space, start, _FINDING_BUDGET[draw], trodden)
    goals = []
    for goal in search.goals():
        goals.append(goal)
        search.budget = min(search.budget, _COMPARING_BUDGET[draw])
    return min(goals, key=lambda goal: space.estimate(goal.position) + goal.price, default=None)
