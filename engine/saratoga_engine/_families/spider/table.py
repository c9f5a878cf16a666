"""The rules of Spider."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TypeAlias

from saratoga_engine._core.cards import DECK, RANK, RANKS, Card, face
from saratoga_engine._core.errors import refusal
from saratoga_engine._core.table import Table, step
from saratoga_engine._core.views import Board

COLUMNS = 10
DEALT_TO_COLUMNS = 54
# For each suit, the run that goes home.
_FULL_RUNS = {suit: [rank + suit for rank in reversed(RANKS)] for suit in "HS"}
# For each card, the one that it follows in such a run.
_HOSTS = {card: host for run in _FULL_RUNS.values() for host, card in pairwise(run)}
# A win makes twelve in each of its eight runs.
_LINKS = 96

# A card, its column and its target, both counted from 0.
RunMove: TypeAlias = tuple[Card, int, int]

# The stock's place in the trail, after the columns.
_STOCK = COLUMNS
# Added to a step's count when the move turned up a card in its source.
_UNCOVERED = 64


def written(card: Card, source: int, target: int) -> str:
    return f"{card}@{source + 1}-{target + 1}"


def _notation() -> dict[str, tuple[str, RunMove]]:
    cards, places = [card for card in DECK if card[1] in _FULL_RUNS], range(COLUMNS)
    moves = [(card, source, target) for card in cards for source in places for target in places]
    return {(text := written(*move)): (text, move) for move in moves}


class SpiderTable(Table[RunMove]):
    """`columns` holds the face-up cards."""

    __slots__ = ("_links", "_runs", "columns", "face_down", "stock", "unseen_down", "unseen_stock")

    goal = 104
    notation = _notation()
    example_moves = "7S@3-10, S or U"

    def __init__(self, cards: Sequence[Card]) -> None:
        super().__init__()
        self.face_down = [list(cards[first:DEALT_TO_COLUMNS:COLUMNS]) for first in range(COLUMNS)]
        self.columns = [[pile.pop()] for pile in self.face_down]
        self.stock: list[Card] = list(reversed(cards[DEALT_TO_COLUMNS:]))
        # Each run that is home: its suit, the depth of its move, its column, and whether it
        # turned up a card there.
        self._runs: list[tuple[str, int, int, bool]] = []
        # How many cards, face up or home, lie on the next rank of their suit.
        self._links = 0
        # These only ever fall: undo does not make the player forget.
        self.unseen_down = list(map(len, self.face_down))
        self.unseen_stock = len(self.stock)

    @property
    def unseen_in_play(self) -> int:
        return sum(self.unseen_down) + self.unseen_stock

    @property
    def hidden(self) -> int:
        """How many cards are face down now."""
        return sum(map(len, self.face_down)) + len(self.stock)

    @staticmethod
    def joins(column: list[Card], card: Card) -> bool:
        """Whether the card would go on the column in suit."""
        return bool(column) and column[-1] == _HOSTS.get(card)

    @staticmethod
    def completes(column: list[Card]) -> bool:
        """Whether a full run is on top."""
        return len(column) >= 13 and column[-13:] == _FULL_RUNS[column[-1][1]]

    def move(self, move: RunMove) -> None:
        card, source, target = move
        pile, column = self.columns[source], self.columns[target]
        if card not in pile:
            raise refusal("not_in_column", card=face(card), column=source + 1)
        if source == target:
            raise refusal("same_column")
        count = RANK[card] - RANK[pile[-1]] + 1
        run = _FULL_RUNS[card[1]][12 - RANK[card] :][:count]
        if count < 1 or pile[-count:] != run:
            raise refusal("not_one_suit")
        if column and RANK[column[-1]] != RANK[card] + 1:
            raise refusal("not_next_rank", card=face(card), top=face(column[-1]))
        del pile[-count:]
        self._links += self.joins(column, card) - self.joins(pile, card)
        column += run
        self.trail += step(source, target, count + _UNCOVERED * self._turn_up(source))
        self._send_home(target)

    def _turn_up(self, place: int) -> bool:
        under = self.face_down[place]
        if self.columns[place] or not under:
            return False
        self.columns[place].append(under.pop())
        self.unseen_down[place] = min(self.unseen_down[place], len(under))
        return True

    def _send_home(self, place: int) -> None:
        column = self.columns[place]
        if self.completes(column):
            suit = column[-1][1]
            del column[-13:]
            self.home += 13
            self._runs.append((suit, self.depth, place, self._turn_up(place)))

    def can_turn(self) -> bool:
        on_table = self.goal - self.home - len(self.stock)
        return bool(self.stock) and (all(self.columns) or on_table < COLUMNS)

    def turn(self) -> None:
        if not self.can_turn():
            raise refusal("fill_spaces" if self.stock else "nothing_to_turn")
        self.trail += step(_STOCK, 0, COLUMNS)
        for place, column in enumerate(self.columns):
            self._links += self.joins(column, self.stock[-1])
            column.append(self.stock.pop())
            self._send_home(place)
        self.unseen_stock = min(self.unseen_stock, len(self.stock))

    def _take_back(self, source: int, target: int, count: int) -> None:
        while self._runs and self._runs[-1][1] == self.depth:
            suit, _, place, uncovered = self._runs.pop()
            self._put_back(place, _FULL_RUNS[suit], uncovered=uncovered)
            self.home -= 13
        if source == _STOCK:
            for column in reversed(self.columns):
                self.stock.append(column.pop())
                self._links -= self.joins(column, self.stock[-1])
            return
        turned_up, count = divmod(count, _UNCOVERED)
        pile, column = self.columns[source], self.columns[target]
        run = column[-count:]
        del column[-count:]
        self._links += (not turned_up and self.joins(pile, run[0])) - self.joins(column, run[0])
        self._put_back(source, run, uncovered=bool(turned_up))

    def _put_back(self, place: int, cards: list[Card], *, uncovered: bool) -> None:
        if uncovered:
            self.face_down[place].append(self.columns[place].pop())
        self.columns[place] += cards

    def card_moves(self) -> Iterator[str]:
        for source, pile in enumerate(self.columns):
            for height, card in enumerate(reversed(pile)):
                if card[1] != pile[-1][1] or RANK[card] != RANK[pile[-1]] + height:
                    break
                for target, column in enumerate(self.columns):
                    if not column or RANK[column[-1]] == RANK[card] + 1:
                        yield written(card, source, target)

    def progress(self) -> float:
        return 0.9 * self._links / _LINKS + 0.1 * self.home / self.goal

    def view(self) -> Board:
        board = super().view()
        board["columns"] = self.columns
        board["face_down"] = list(map(len, self.face_down))
        board["completed"] = [run[0] for run in self._runs]
        return board

    def shown(self, dealt: Sequence[Card]) -> tuple[Card | None, ...]:
        stock_seen_to = len(dealt) - self.unseen_stock
        return tuple(
            card
            if self.unseen_down[place % COLUMNS] <= place // COLUMNS and place < stock_seen_to
            else None
            for place, card in enumerate(dealt)
        )
