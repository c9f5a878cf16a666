"""What both families share: columns, foundations and a trail of steps to undo."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence

from saratoga_engine._cards import DECK, HOME_AFTER, RANK, RANKS, RED, SUIT, Card, face
from saratoga_engine._cards import rank_in_words as in_words
from saratoga_engine._errors import IllegalMoveError
from saratoga_engine._notation import FOUNDATION, written
from saratoga_engine._views import Board


class Table(ABC):
    """The cards of one game. A method that raises has changed nothing."""

    __slots__ = ("base", "columns", "foundations", "home", "home_after", "hosts", "trail")

    def __init__(
        self, columns: list[list[Card]], base: str, hosts: Mapping[Card, frozenset[Card]]
    ) -> None:
        self.columns = columns
        self.base = base
        self.hosts = hosts
        self.home_after = HOME_AFTER[base]
        self.foundations: list[Card | None] = [None] * 4
        self.home = 0
        # Three bytes a move (source, target, count), as a server holds thousands of games.
        self.trail = bytearray()

    @property
    @abstractmethod
    def reserve_count(self) -> int: ...

    @abstractmethod
    def move(self, card: Card, target: int) -> None:
        """Move a card, with any cards on it, to a column or to `FOUNDATION`."""

    @abstractmethod
    def turn(self) -> None:
        """Turn the stock, or turn the waste back over."""

    @abstractmethod
    def can_turn(self) -> bool: ...

    @abstractmethod
    def can_finish(self) -> bool: ...

    @abstractmethod
    def view(self) -> Board: ...

    @abstractmethod
    def shown(self, dealt: Sequence[Card]) -> tuple[Card | None, ...]:
        """The deal, with None for each card that has never been face up."""

    @abstractmethod
    def _movable(self) -> Iterator[tuple[Card, list[Card] | None]]:
        """Each card that may be picked up, with its column if it is in one."""

    @abstractmethod
    def _space_takes(self, card: Card) -> bool: ...

    @abstractmethod
    def _take_back(self, source: int, target: int, count: int) -> None: ...

    def undo(self) -> None:
        if not self.trail:
            raise IllegalMoveError("There is nothing to undo")
        self._take_back(*self.trail[-3:])
        del self.trail[-3:]

    @property
    def depth(self) -> int:
        """How many moves there are to undo."""
        return len(self.trail) // 3

    def rewind(self, depth: int) -> None:
        for _ in range(self.depth - depth):
            self.undo()

    def finish(self) -> None:
        if not self.can_finish():
            raise IllegalMoveError("Not every card can go straight to the foundations yet")
        for column in self.columns:
            column.clear()
        last_rank = (RANKS.index(self.base) - 1) % 13
        self.foundations = list(DECK[last_rank::13])
        self.home = 52

    def card_moves(self) -> Iterator[str]:
        for card, source in self._movable():
            uncovered = source is None or source[-1] == card
            if uncovered and self.foundations[SUIT[card]] == self.home_after[card]:
                yield written(card, FOUNDATION)
            for target, column in enumerate(self.columns):
                fits = column[-1] in self.hosts[card] if column else self._space_takes(card)
                if fits and column is not source:
                    yield written(card, target)

    def _send_home(self, card: Card) -> None:
        """Put a card on its foundation, if it is the next one there."""
        suit = SUIT[card]
        top = self.foundations[suit]
        if top != self.home_after[card]:
            rank = self.base if top is None else RANKS[(RANK[top] + 1) % 13]
            raise IllegalMoveError(f"That foundation needs the {face(rank + card[1])} next")
        self.foundations[suit] = card
        self.home += 1

    def _recall(self, suit: int) -> Card:
        """Take the top card off a foundation."""
        card = self.foundations[suit]
        assert card is not None
        self.foundations[suit] = self.home_after[card]
        self.home -= 1
        return card

    def _misfit(self, card: Card) -> IllegalMoveError:
        hosts = self.hosts[card]
        if not hosts:
            return IllegalMoveError(f"The {face(card)} can only go to an empty column")
        rank = in_words(min(hosts)[0])
        if len(hosts) == 4:
            wanted = f"an {rank}" if rank == "8" else f"a {rank}"
        else:
            wanted = f"a {'black' if card in RED else 'red'} {rank}"
        return IllegalMoveError(f"The {face(card)} needs {wanted}")

    def _columns_play_out(self) -> bool:
        """Whether moves to the foundations alone would empty every column."""
        after = self.home_after
        tops = self.foundations
        # Nearly every position is settled by this first look, before anything is copied.
        for column in self.columns:
            if column and tops[SUIT[column[-1]]] == after[column[-1]]:
                break
        else:
            return False
        tops = tops.copy()
        columns = list(map(list.copy, self.columns))
        moved = True
        while moved:
            moved = False
            for column in columns:
                while column and tops[suit := SUIT[column[-1]]] == after[column[-1]]:
                    tops[suit] = column.pop()
                    moved = True
        return not any(columns)


def refusal(card: Card, complaint: str) -> IllegalMoveError:
    return IllegalMoveError(f"The {face(card)} {complaint}")
