"""Plans for Canfield. Once the stock has been seen, only the reserve's order is unknown."""

from collections.abc import Hashable, Sequence
from functools import lru_cache

from saratoga_engine._canfield import CanfieldTable
from saratoga_engine._hint.memory import replay
from saratoga_engine._search.best_first import Node, Search
from saratoga_engine._search.canfield import CanfieldSpace, Layout, is_safe, layout_of
from saratoga_engine._search.space import HOME, Step
from saratoga_engine._views import Seen

_BUDGET = 2_000


def first_pass_plan(table: CanfieldTable) -> Sequence[Step]:
    """A safe card to send home, if there is one. Other moves can wait until the stock is known."""
    columns, reserve, talon, turned, wanted = layout_of(table)
    # In draw three, taking a card from the waste changes which cards later passes bring up.
    waste = talon[:turned] if table.draw == 1 else b""
    tops = [pile[-1] for pile in (reserve, *columns, waste) if pile]
    return [(card, HOME) for card in tops if card in wanted and is_safe(card, wanted)][:1]


def plan(seen: Seen) -> Sequence[Step]:
    """The steps to play from here: none if nothing useful was found."""
    stage: list[Layout] = []
    for table in replay(seen):
        assert isinstance(table, CanfieldTable)
        if stage and len(stage[0].reserve) != len(table.reserve):
            stage = []
        stage.append(layout_of(table))
    assert isinstance(table, CanfieldTable)
    hidden = seen.cards.count(None)
    space = CanfieldSpace(table.draw, hasty=True)
    here = layout_of(table)

    def within_reach(steps: Sequence[Step]) -> bool:
        place = here.talon.find(steps[0][0])
        return place < 0 or space.turns_to(place, here.turned, len(here.talon)) is not None

    reached, nodes = _search(table.draw, hidden, stage[0], frozenset())
    keys = [space.key(node.position) for node in nodes]
    if reached and (key := space.key(stage[-1])) in keys:
        steps = [node.steps[0] for node in nodes[keys.index(key) + 1 :]]
        if within_reach(steps):
            return steps
    trodden = frozenset(map(space.key, stage))
    steps = _search(table.draw, hidden, stage[-1], trodden)[1][-1].line()
    if not steps or within_reach(steps):
        return steps
    if here.turned % table.draw == 0 or here.turned == len(here.talon):
        here = here._replace(turned=0)
    return _search(table.draw, hidden, here, trodden)[1][-1].line()


class _Reveals(CanfieldSpace):
    def __init__(self, draw: int, hidden: int) -> None:
        super().__init__(draw, hasty=True)
        self._hidden = hidden

    def estimate(self, position: Layout) -> float:
        return 4 * len(position.reserve) + 0.1 * (len(position.talon) + min(position.wanted) * -1)

    def is_goal(self, position: Layout) -> bool:
        return len(position.reserve) <= self._hidden


@lru_cache(maxsize=256)
def _search(
    draw: int, hidden: int, start: Layout, trodden: frozenset[Hashable]
) -> tuple[bool, list[Node[Layout]]]:
    space = _Reveals(draw, hidden) if hidden > 1 else CanfieldSpace(draw, hasty=True)
    search = Search(space, start, _BUDGET, trodden)
    goal = next(search.goals(), None)
    return goal is not None, (goal or search.closest).lineage()
