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
from saratoga_engine._families.klondike.prospects import Prospects
from saratoga_engine._families.klondike.prospects import Weights as KlondikeWeights
from saratoga_engine._families.klondike.search import KlondikeSpace
from saratoga_engine._families.klondike.search import Layout as KlondikeLayout
from saratoga_engine._families.klondike.stage import StageSpace, ways_to_end
from saratoga_engine._families.klondike.table import KlondikeTable
from saratoga_engine._families.klondike.variant import Klondike
from saratoga_engine._search.best_first import Node, Search
from saratoga_engine._search.space import Position
from saratoga_trainer.weights import Tree

# Positions to search: for a way to end a stage, and then for more ways. Klondike's search counts
# the positions that it judges, which are some four times as many as it expands.
_FINDING_BUDGET = 200
_COMPARING_BUDGET = 25
_JUDGING_BUDGET = 100


class Choice(NamedTuple, Generic[Position]):
    """A way to end a stage."""

    # Where it leads in this deal, with the card turned up.
    position: Position
    # What the hint judges it by: a position and, in Canfield, the price of the steps.
    outlook: Position
    price: float = 0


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
    def choices(self, position: Position) -> list[Choice[Position]]:
        """The ways to end the stage that begins here, best first."""

    @abstractmethod
    def judge(self, position: Position) -> Callable[[Choice[Position]], Any]:
        """The worth of this stage's choices: a number, or `Linear` if the weights are unknowns."""


class KlondikeDeal(Deal[KlondikeLayout]):
    unit, decimals, spread = 0.001, 0, 0.03

    def __init__(self, draw: int, weights: Tree, cards: Sequence[Card]) -> None:
        self._weights = KlondikeWeights(**weights)
        self._table = KlondikeTable(draw, cards)
        self._space = KlondikeSpace(self._table)
        self.start = self._space.position_of(self._table)

    @staticmethod
    def variant(draw: int, weights: Tree) -> Klondike:
        return Klondike(draw, KlondikeWeights(**weights))

    def has_a_guess(self, position: KlondikeLayout) -> bool:
        return position.face_down.bit_count() >= 2

    def choices(self, position: KlondikeLayout) -> list[Choice[KlondikeLayout]]:
        unseen = position.face_down
        space = StageSpace(self._table, unseen, first_pass=False)
        worth = Prospects(self._table, unseen, self._weights).worth
        ways = ways_to_end(space, position, worth, _FINDING_BUDGET, _JUDGING_BUDGET)
        return [Choice(self._turned_up(way.end), way.outlook) for way in ways]

    def _turned_up(self, end: Node[KlondikeLayout]) -> KlondikeLayout:
        children = self._space.children(end.lineage()[-2].position)
        return next(child for steps, child, _ in children if steps == end.steps)

    def judge(self, position: KlondikeLayout) -> Callable[[Choice[KlondikeLayout]], Any]:
        prospects = Prospects(self._table, position.face_down, self._weights)
        return lambda choice: prospects.worth(choice.outlook)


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

    def choices(self, position: CanfieldLayout) -> list[Choice[CanfieldLayout]]:
        search = Search(self._space(position), position, _FINDING_BUDGET)
        ends = search.several_goals(_COMPARING_BUDGET)
        choices = [Choice(end.position, end.position, end.price) for end in ends]
        return sorted(choices, key=self.judge(position), reverse=True)

    def judge(self, position: CanfieldLayout) -> Callable[[Choice[CanfieldLayout]], Any]:
        space = self._space(position)
        return lambda choice: -space.estimate(choice.outlook) - choice.price

    def _space(self, position: CanfieldLayout) -> canfield.ProspectSpace:
        return canfield.ProspectSpace(self._draw, len(position.reserve) - 1, self._weights)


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
