"""The rules of FreeCell."""

from collections.abc import Iterator, Sequence

from saratoga_engine._core.building import Building
from saratoga_engine._core.cards import SUIT, Card
from saratoga_engine._core.errors import refusal
from saratoga_engine._core.open_table import OpenTable
from saratoga_engine._core.targets import CARD_MOVES, CELL, FOUNDATION, CardMove, written
from saratoga_engine._core.views import Board

BUILDING = Building()


def longest_run(empty_cells: int, other_spaces: int) -> int:
    """How many cards could be moved one at a time, through the cells and the empty columns."""
    return (empty_cells + 1) << other_spaces


class FreeCellTable(OpenTable):
    __slots__ = ("cells",)

    notation = CARD_MOVES
    example_moves = "7H-F, 7H-3, 7H-A, U or FINISH"

    def __init__(self, cards: Sequence[Card]) -> None:
        super().__init__(cards, BUILDING)
        self.cells: list[list[Card]] = [[], [], [], []]

    def move(self, move: CardMove) -> None:
        card, target = move
        source, pile = self._find(card)
        count = 1
        if target < FOUNDATION:
            if target == source:
                raise refusal("same_column")
            if pile[-1] != card:
                count = self._run_from(card, pile)
            column = self._column_for(card, target)
            if count > 1 and count > (room := self._room_on(column)):
                raise refusal("run_too_long", length=count, room=room)
            column += pile[-count:]
            self._finishes = None
        elif pile[-1] != card:
            raise refusal("home_singly" if target == FOUNDATION else "cell_holds_one")
        elif target == FOUNDATION:
            self._send_home(card)
            target += SUIT[card]
        elif source >= CELL:
            raise refusal("already_in_cell")
        elif self.cells[target - CELL]:
            raise refusal("cell_holds_one")
        else:
            self.cells[target - CELL].append(card)
            self._finishes = None
        del pile[-count:]
        self._record(source, target, count)

    def _find(self, card: Card) -> tuple[int, list[Card]]:
        for place, pile in enumerate(self.columns):
            if card in pile:
                return place, pile
        for place, pile in enumerate(self.cells, start=CELL):
            if card in pile:
                return place, pile
        raise refusal("home_is_final")

    def _room_on(self, column: list[Card]) -> int:
        return longest_run(self.cells.count([]), self.columns.count([]) - (not column))

    def _take_back(self, source: int, target: int, count: int) -> None:
        giver = self.cells[source - CELL] if source >= CELL else self.columns[source]
        if FOUNDATION <= target < CELL:
            giver.append(self._recall(target - FOUNDATION))
            return
        taker = self.cells[target - CELL] if target >= CELL else self.columns[target]
        giver += taker[-count:]
        del taker[-count:]

    def empty_cell(self) -> int:
        return CELL + self.cells.index([]) if [] in self.cells else super().empty_cell()

    def loose_cards(self) -> list[Card]:
        return [pile[-1] for pile in self._piles() if pile]

    def view(self) -> Board:
        board = super().view()
        board["cells"] = [cell[0] if cell else None for cell in self.cells]
        return board

    def card_moves(self) -> Iterator[str]:
        for move in super().card_moves():
            _, (card, target) = CARD_MOVES[move]
            _, pile = self._find(card)
            count = len(pile) - pile.index(card)
            if count == 1 or count <= self._room_on(self.columns[target]):
                yield move
        for column in filter(None, self.columns):
            for target, cell in enumerate(self.cells, start=CELL):
                if not cell:
                    yield written(column[-1], target)

    def _movable(self) -> Iterator[tuple[Card, list[Card] | None]]:
        for column in self.columns:
            for card in self._run_on(column):
                yield card, column
        for cell in filter(None, self.cells):
            yield cell[0], None

    def _piles(self) -> list[list[Card]]:
        return self.columns + self.cells

    def _clear(self) -> None:
        for pile in self._piles():
            pile.clear()
