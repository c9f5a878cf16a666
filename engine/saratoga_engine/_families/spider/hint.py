"""The hint for Spider."""

from saratoga_engine._core.notation import TURN
from saratoga_engine._core.views import Hint
from saratoga_engine._families.spider.search import DEAL, SpiderSpace
from saratoga_engine._families.spider.table import SpiderTable, written


def advise(table: SpiderTable) -> Hint:
    """The move that leaves the columns in the best order, if any improves it."""
    space = SpiderSpace(table)
    lowest, best = space.estimate(here := space.position_of(table)), DEAL
    for (step,), position, _ in space.children(here):
        if step != DEAL and space.estimate(position) < lowest:
            lowest, best = space.estimate(position), step
    if best != DEAL:
        source, target, count = best
        return Hint(written(table.columns[source][-count], source, target), "Tidies the columns")
    if table.can_turn():
        return Hint(TURN, "Deal another row")
    return Hint(None, "No useful move is left")
