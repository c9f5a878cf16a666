"""Judges a Klondike position without knowing where the unseen cards lie.

A card's twin is the other of its rank and colour, and its hosts are the two that it may lie on.
An anchor is a column's lowest face-up card, unless that is a King with nothing under it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import mul

from saratoga_engine._families.klondike.card_sets import (
    ALL,
    BIT,
    KINGS,
    at_the_foundations,
    both_twins,
    next_in_suit,
    set_of,
    twins_of,
    uncovered,
    with_twins,
)
from saratoga_engine._families.klondike.search import Layout
from saratoga_engine._families.klondike.table import KlondikeTable

_ACES_AND_TWOS, _THREES_AND_FOURS, _FIVES_TO_EIGHTS = 0xFF, 0xFF << 8, 0xFFFF << 16
_TENS_TO_QUEENS = 0xFFF << 36


@dataclass(frozen=True, eq=False)
class Weights:
    """What each feature of a position adds to its worth."""

    # A row for each trait that a card may have, in the order of `traits` in `Prospects.worth`.
    # A column for each place where it may be: unseen; unseen, by its chance of being next; an
    # anchor; an anchor on three or more cards; built on a card; in the talon and coming up. Draw
    # three adds the talon's other cards: with no play before them, one play from coming up, and
    # two plays from it.
    cards: Mapping[str, Sequence[float]]
    # A column that is not yet cleared, by the number of its face-down cards.
    rows: Sequence[float]
    # By the number of empty columns.
    spaces: Sequence[float]
    step: float
    king_with_no_space: float
    king_in_play_with_no_space: float
    # Draw three: by how many of the cards that come up can be played, and by the talon's size
    # modulo three.
    plays: Sequence[float] = ()
    remainder: Sequence[float] = ()

    @cached_property
    def columns(self) -> list[tuple[float, ...]]:
        return list(zip(*self.cards.values(), strict=True))


class Prospects:
    """Judges the positions that can follow a table's, in which the `unseen` are stand-ins."""

    def __init__(self, table: KlondikeTable, unseen: int, weights: Weights) -> None:
        self._draw = table.draw
        self._unseen = unseen
        self._weights = weights
        # The cards with no face-down card under them, with one, and so on.
        self._rows = [0] * 7
        for face_down, column in zip(table.face_down, table.columns, strict=True):
            for row, card in enumerate(face_down + column[:1]):
                self._rows[row] |= set_of([card])

    def worth(self, position: Layout, steps: int) -> float:
        """How good the position is, if it takes so many steps to reach. Higher is better.

        The trainer needs this to be linear in the weights.
        """
        anchors, face_down, home, in_talon, talon, turned = position
        unseen, weights = self._unseen, self._weights
        face_up = ALL ^ face_down ^ home ^ in_talon
        # A card that is about to turn up holds its column, even if its stand-in is a King.
        held = anchors | face_up & unseen
        face_up &= ~unseen
        anchors &= ~unseen
        in_talon &= ~unseen
        built = face_up ^ anchors
        spaces = 7 - held.bit_count() - (built & KINGS).bit_count()
        fits = uncovered(face_up, built) >> 4 | (KINGS if spaces else 0)
        wanted = at_the_foundations(home)[0]

        worth: float = weights.step * steps + weights.spaces[min(spaces, 3)]
        worth += sum(map(mul, weights.rows, [(held & row).bit_count() for row in self._rows]))
        kings_in_play = (KINGS & (unseen | anchors)).bit_count()
        worth += weights.king_in_play_with_no_space * max(0, kings_in_play - spaces)
        kings_to_place = kings_in_play + (KINGS & in_talon).bit_count()
        worth += weights.king_with_no_space * max(0, kings_to_place - spaces)

        talon_parts = [in_talon]
        if self._draw == 3:
            talon_parts = _by_access(talon, turned, in_talon, fits | wanted)
            worth += weights.plays[min(4, (talon_parts[0] & (fits | wanted)).bit_count())]
            worth += weights.remainder[len(talon) % 3]

        near = fits
        while more := with_twins(near & talon_parts[0]) >> 4 & ~near:
            near |= more
        soon = wanted
        while more := next_in_suit(soon & (in_talon | face_up)) & ~soon:
            soon |= more
        # In the order of the rows of `Weights.cards`.
        traits = (
            ALL,
            fits,
            near & ~fits,
            wanted,
            next_in_suit(wanted),
            soon & ~wanted,
            ~(near | soon),
            *map(twins_of, (built, in_talon, unseen, anchors, home)),
            with_twins(unseen) >> 4,
            both_twins(unseen) >> 4,
            with_twins(in_talon) >> 4,
            with_twins(home) >> 4,
            both_twins(home) >> 4,
            ~(fits | with_twins(unseen | in_talon) >> 4 | KINGS),
            with_twins(anchors & ~fits) << 4,
            with_twins(unseen) << 4,
            _ACES_AND_TWOS,
            _THREES_AND_FOURS,
            _FIVES_TO_EIGHTS,
            _TENS_TO_QUEENS,
            KINGS,
            KINGS if spaces else 0,
        )
        deep = anchors & sum(self._rows[3:])
        places = (unseen, unseen, anchors, deep, built, *talon_parts)
        # The second counts each unseen card by its chance of being the next to turn up.
        scales = (1, 4 / unseen.bit_count(), *[1] * 7)
        for cards, scale, column in zip(places, scales, weights.columns, strict=False):
            if cards:
                counts = [(cards & trait).bit_count() for trait in traits]
                worth += scale * sum(map(mul, column, counts))
        return worth


def _by_access(talon: bytes, turned: int, known: int, playable: int) -> list[int]:
    """A draw-three talon's cards: those that come up, those with no play before them to shift
    them, and those that one play or two would bring up."""
    parts = [0, 0, 0, 0]
    shiftable = False
    for place, number in enumerate(talon):
        card = BIT[number] & known
        ahead = place + 1 - turned
        if place % 3 == 2 or place == len(talon) - 1 or (ahead >= 0 and ahead % 3 == 0):
            parts[0] |= card
            shiftable = shiftable or bool(card & playable)
        else:
            parts[2 + place % 3 if shiftable else 1] |= card
    return parts
