"""Each game as the trainer plays it: in stages, each of which ends by turning up an unseen card.

Self-play differs from the hint in that it searches less, and knows the stock from the start. Like
the hint, it chooses without knowing where the other unseen cards lie.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Generic, NamedTuple

from saratoga_engine._core.cards import Card
from saratoga_engine._families.canfield import prospects as canfield
from saratoga_engine._families.canfield.search import Layout as CanfieldLayout
from saratoga_engine._families.canfield.search import layout_of
from saratoga_engine._families.canfield.table import CanfieldTable
from saratoga_engine._families.canfield.variant import Canfield
from saratoga_engine._families.common.variant import Variant
from saratoga_engine._families.klondike import prospects as klondike
from saratoga_engine._families.klondike.hint import StageSpace
from saratoga_engine._families.klondike.search import KlondikeSpace
from saratoga_engine._families.klondike.search import Layout as KlondikeLayout
from saratoga_engine._families.klondike.table import KlondikeTable
from saratoga_engine._families.klondike.variant import Klondike
from saratoga_engine._search.best_first import Node
from saratoga_engine._search.space import Position, SearchSpace
from saratoga_trainer.weights import Tree


class Stage(NamedTuple, Generic[Position]):
    """The goals of `space` are the ways to end the stage, and `worth` judges one of them."""

    space: SearchSpace[Any, Position]
    # Gives a number, or a `Linear` if the weights are unknowns.
    worth: Callable[[Node[Position]], Any]


class Deal(ABC, Generic[Position]):
    """One order of the cards, played with one set of weights."""

    # The log odds of winning that a worth of 1 stands for, and the decimals that a file keeps.
    unit: ClassVar[float]
    decimals: ClassVar[int]
    # How far a weight is expected to move from where training starts, in log odds.
    spread: ClassVar[float]
    # The weights whose features are 0 at the end of every stage.
    steering: ClassVar[tuple[str, ...]] = ()

    start: Position

    @abstractmethod
    def __init__(self, draw: int, weights: Tree, cards: Sequence[Card]) -> None: ...

    @staticmethod
    @abstractmethod
    def variant(draw: int, weights: Tree) -> Variant[Any]:
        """The engine's own game, whose hint uses these weights."""

    @abstractmethod
    def has_a_guess(self, position: Position) -> bool:
        """Whether at least two cards are unseen. The hint uses no weights after that."""

    @abstractmethod
    def stage(self, position: Position) -> Stage[Position]: ...


class KlondikeDeal(Deal[KlondikeLayout]):
    unit, decimals, spread = 0.015, 0, 0.05

    def __init__(self, draw: int, weights: Tree, cards: Sequence[Card]) -> None:
        self._weights = klondike.Weights(**weights)
        self._table = KlondikeTable(draw, cards)
        self.start = KlondikeSpace(self._table).position_of(self._table)

    @staticmethod
    def variant(draw: int, weights: Tree) -> Klondike:
        return Klondike(draw, klondike.Weights(**weights))

    def has_a_guess(self, position: KlondikeLayout) -> bool:
        return position.face_down.bit_count() >= 2

    def stage(self, position: KlondikeLayout) -> Stage[KlondikeLayout]:
        unseen = position.face_down
        prospects = klondike.Prospects(self._table, unseen, self._weights)
        space = StageSpace(self._table, unseen)
        return Stage(space, lambda end: prospects.worth(end.position, int(end.price)))


class CanfieldDeal(Deal[CanfieldLayout]):
    unit, decimals, spread = 0.5, 2, 1.0
    steering = ("goal_distance",)

    def __init__(self, draw: int, weights: Tree, cards: Sequence[Card]) -> None:
        self._draw = draw
        self._weights = canfield.Weights(**weights)
        self.start = layout_of(CanfieldTable(draw, cards))

    @staticmethod
    def variant(draw: int, weights: Tree) -> Canfield:
        return Canfield(draw, canfield.Weights(**weights))

    def has_a_guess(self, position: CanfieldLayout) -> bool:
        return len(position.reserve[:-1]) >= 2

    def stage(self, position: CanfieldLayout) -> Stage[CanfieldLayout]:
        space = canfield.ProspectSpace(self._draw, len(position.reserve) - 1, self._weights)
        return Stage(space, lambda end: -space.estimate(end.position) - end.price)


class Rules(NamedTuple):
    family: type[Deal[Any]]
    draw: int

    def deal(self, weights: Tree, cards: Sequence[Card]) -> Deal[Any]:
        return self.family(self.draw, weights, cards)

    def variant(self, weights: Tree) -> Variant[Any]:
        return self.family.variant(self.draw, weights)


RULES = {
    "canfield-3": Rules(CanfieldDeal, 3),
    "canfield-1": Rules(CanfieldDeal, 1),
    "klondike-1": Rules(KlondikeDeal, 1),
    "klondike-3": Rules(KlondikeDeal, 3),
}
