"""The hint for Spider.

A game falls into stages, each of which ends by turning up a card or by dealing. The hint looks
through the positions that it can reach, where an unseen card neither moves nor takes another, and
heads for the best of those that end the stage.
"""

from collections.abc import Collection, Hashable, Mapping, Sequence
from functools import lru_cache
from itertools import islice, pairwise
from typing import NamedTuple

from saratoga_engine._core.cards import face
from saratoga_engine._core.notation import TURN
from saratoga_engine._core.phrases import phrase
from saratoga_engine._core.views import DEAD_END, Hint, Seen
from saratoga_engine._families.spider.columns import UNSEEN, Weights
from saratoga_engine._families.spider.search import (
    DEAL,
    Layout,
    Position,
    SpiderSpace,
    card_count,
    cost_of,
    layout_of,
    move_of,
)
from saratoga_engine._families.spider.sweeps import explore, ready_to_deal
from saratoga_engine._families.spider.table import COLUMNS, DEALT_TO_COLUMNS, SpiderTable
from saratoga_engine._search.best_first import Node, Search
from saratoga_engine._search.space import Step

# Positions to expand: while there is a stock, after that, and when no plan will do.
_BUDGET, _ENDING_BUDGET, _SALVAGE_BUDGET = 600, 1_500, 300
_DEALS_COMPARED = 8


class Outlook(NamedTuple):
    """How the hint values a position."""

    weights: Weights
    # Taken off its cost if it turns up a card, and the extra if it also has a space to use then.
    turning_up: float
    with_space: float


class _SalvageSpace(SpiderSpace):
    """Any gain on the `layout` is a goal: a card turned up, a deal, or a run home."""

    def __init__(self, weights: Weights, layout: Layout) -> None:
        super().__init__(weights, bytes([UNSEEN] * layout[1]))
        self.start = self.read(layout)
        self._standing = _face_down(self.start), card_count(self.start)

    def is_goal(self, position: Position) -> bool:
        return (_face_down(position), card_count(position)) != self._standing


def advise(seen: Seen, table: SpiderTable, outlook: Outlook) -> Hint:
    stage = _stage_so_far(seen, table)
    here = stage[-1]
    steps = _plan_from(outlook, stage[0]).get(here)
    # Fresh plans could undo each other's moves for ever, so none may repeat a move.
    if not steps and (steps := _plan_from(outlook, here).get(here)):
        table.redo(move_of(table, steps[0]))
        if (here, _layout(seen, table)) in pairwise(stage):
            steps = None
        table.undo()
    return _explained(table, steps or _salvage(outlook.weights, here, stage))


def _layout(seen: Seen, table: SpiderTable) -> Layout:
    piles = (seen.cards[first:DEALT_TO_COLUMNS:COLUMNS] for first in range(COLUMNS))
    return layout_of(table, [pile.count(None) for pile in piles])


def _stage_so_far(seen: Seen, table: SpiderTable) -> list[Layout]:
    """The position at the start of the present stage, and after each move since."""
    stage, hidden = [_layout(seen, table)], table.hidden
    while table.depth:
        table.undo()
        if table.hidden != hidden:
            break
        stage.append(_layout(seen, table))
    for move in seen.path[table.depth :]:
        table.redo(move)
    return stage[::-1]


@lru_cache(maxsize=256)
def _plan_from(outlook: Outlook, layout: Layout) -> Mapping[Layout, Sequence[Step]]:
    """For each position on the best way to end the stage, the rest of that way."""
    stock = layout[1]
    space = SpiderSpace(outlook.weights, b"")
    start = space.read(layout)
    face_down = _face_down(start)

    def cost(node: Node[Position]) -> float:
        gain = outlook.turning_up + outlook.with_space * (space.empty in node.position[0])
        return cost_of(node.position) + node.price - gain * (_face_down(node.position) < face_down)

    reached = explore(space, [Node(start)], _BUDGET if stock else _ENDING_BUDGET)
    best = reached[-1][1]
    if not space.is_goal(best.position):
        ends = [node for _, node in reached if _face_down(node.position) < face_down]
        ends += islice(ready_to_deal(space, reached), _DEALS_COMPARED) if stock else ()
        if not ends:
            return {}
        best = min(ends, key=cost)
    steps = best.line()
    if stock and _face_down(best.position) == face_down:
        steps.append(DEAL)
    # Filling a space can bring back an earlier position. Its later entry then cuts the circle out.
    return {
        (tuple(column.cards for column in node.position[0]), stock): steps[played:]
        for played, node in enumerate(best.lineage()[: len(steps)])
    }


def _salvage(weights: Weights, here: Layout, stage: Collection[Layout]) -> list[Step]:
    """A way on that cannot go round in circles. Cards home decide a race that nobody wins."""
    space = _SalvageSpace(weights, here)
    trodden: set[Hashable] = set(map(space.read, set(stage)))
    goal = next(Search(space, space.start, _SALVAGE_BUDGET, trodden).goals(), None)
    return goal.line() if goal else []


def _face_down(position: Position) -> int:
    return sum([column.face_down for column in position[0]])


def _explained(table: SpiderTable, steps: Sequence[Step]) -> Hint:
    if not steps:
        return DEAD_END
    if steps[0] == DEAL:
        return Hint(TURN, phrase("Time to deal a new row"))
    return Hint(move_of(table, steps[0]), _reason(table, steps))


def _reason(table: SpiderTable, steps: Sequence[Step]) -> str:
    source, target, count = steps[0]
    pile, column = table.columns[source], table.columns[target]
    if table.completes(column + pile[-count:]):
        return phrase("Sends a full run home")
    if count == len(pile):
        return phrase("Turns up a card") if table.face_down[source] else phrase("Empties a column")
    if not column and steps[-1] == DEAL and len(steps) - 1 == table.columns.count([]):
        return phrase("Fills a space, so you can deal")
    if table.joins(column, pile[-count]) and not table.joins(pile[:-count], pile[-count]):
        return phrase("Builds a run in one suit")
    return phrase("Frees the {card}", card=face(pile[-count - 1]))
