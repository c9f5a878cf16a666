"""A complete search of Canfield, for positions that are lost if base cards go home at once.

Their wins mostly build on a card of the base rank, and dig it out once the reserve is gone.
"""

from collections.abc import Collection, Hashable, Iterator

from saratoga_engine._families.canfield.search import GUESTS, CanfieldSpace, Layout, Opening
from saratoga_engine._search.numbering import HOME, SPACE
from saratoga_engine._search.space import Child, Step

# What each feature adds to the estimate: while the reserve lasts, and after.
_RESERVE_CARD = 10.0
_RESERVE_GONE = -100.0
_TALON_CARD, _COLUMN_CARD, _ON_BASE_CARD, _SPACE = 2.0, 0.5, 0.2, -10.0


class ThoroughSpace(CanfieldSpace):
    # Nearly depth first, as these wins are long and show little progress on the way.
    crowding = 0.1
    turn_price = 0.0

    def __init__(self, draw: int) -> None:
        super().__init__(draw, hasty=False)

    def estimate(self, position: Layout) -> float:
        columns, reserve, talon, _, _ = position
        if reserve:
            return _RESERVE_CARD * len(reserve) + len(talon)
        return (
            _RESERVE_GONE
            + _TALON_CARD * len(talon)
            + _COLUMN_CARD * sum(map(len, columns))
            + _ON_BASE_CARD * sum(len(column) - place for column, place in _base_cards(columns))
            + _SPACE * min(2, columns.count(b""))
        )

    def region(self, position: Layout) -> Hashable:
        return len(position.reserve), len(position.talon), position.wanted

    def children(self, position: Layout) -> Iterator[Child[Layout]]:
        yield from super().children(position)
        columns = position.columns
        if columns[1]:
            return
        # With two empty columns, the cards on a base card can be moved off it one by one. A search
        # would be slow to find that, so it is offered as a single step.
        for column, place in _base_cards(columns):
            if len(run := column[place + 1 :]) > 1:
                other = columns[2] if column == columns[3] else columns[3]
                after = tuple(sorted([b"", other, column[: place + 1], run]))
                steps: list[Step] = [(run[-1], SPACE)]
                for index in reversed(range(len(run) - 1)):
                    steps += [(run[index], SPACE), (run[index + 1], run[index])]
                yield tuple(steps), position._replace(columns=after), self.step_price

    def _worth_trying(
        self, position: Layout, openings: list[Opening], free: Collection[int]
    ) -> list[Opening]:
        if self._draw > 1 or not (position.reserve or any(_base_cards(position.columns))):
            return openings
        # In draw one every talon card stays in reach, so it is worth playing only if it starts a
        # chain of talon cards that lets a card leave a column or the reserve.
        talon = position.talon

        def leads_home(card: int) -> bool:
            while card in talon:
                card += 4
            return card in free

        def leads_to_column(card: int) -> bool:
            if card not in talon:
                return True
            # Twins take the same cards, so one of them stands for both.
            for _ in talon:
                first, second = GUESTS[card]
                if first in free or second in free:
                    return True
                card = first if first in talon else second
                if card not in talon:
                    break
            return False

        return [
            (card, host, target)
            for card, host, target in openings
            if (leads_home(card) if host == HOME else leads_to_column(card))
        ]


def _base_cards(columns: tuple[bytes, ...]) -> Iterator[tuple[bytes, int]]:
    """Each card of the base rank, as its column and its place there."""
    for column in columns:
        for card in range(4):
            if card in column:
                yield column, column.index(card)
