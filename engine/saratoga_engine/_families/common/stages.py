"""Keeps a hint to one plan, in games that are planned from one unseen card to the next."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

from saratoga_engine._search.best_first import Node
from saratoga_engine._search.space import Position, SearchSpace, Step


class Plan(NamedTuple):
    steps: Sequence[Step]
    # The key of the position before each step. Empty unless the steps end the stage.
    keys: Sequence[Hashable] = ()


def plan_to(goal: Node[Position], space: SearchSpace[Any, Position]) -> Plan:
    return Plan(goal.line(), [space.key(node.position) for node in goal.lineage()[:-1]])


def next_steps(
    stage: Sequence[Position],
    key: Callable[[Position], Hashable],
    plan_from: Callable[[Position, frozenset[Hashable]], Plan],
) -> Sequence[Step]:
    """The rest of the plan made as the stage began or, if the player has left it, a fresh one.

    `stage` holds the position at the stage's start and after each card move, but not after turns
    of the stock. So turning the stock never changes which card the plan is turning to.
    """
    steps, keys = plan_from(stage[0], frozenset([key(stage[0])]))
    if (here := key(stage[-1])) in keys:
        return steps[keys.index(here) :]
    return plan_from(stage[-1], frozenset(map(key, stage))).steps
