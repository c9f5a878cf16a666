"""Judges a Klondike position without knowing where the unseen cards lie."""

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
from saratoga_engine._families.klondike.worths import WORTHS

_ACES_AND_TWOS, _THREES_AND_FOURS, _FIVES_TO_EIGHTS = 0xFF, 0xFF << 8, 0xFFFF << 16
_TENS_TO_QUEENS = 0xFFF << 36


class Prospects:
    """Judges the positions that can follow a table's, in which the `unseen` are stand-ins."""

    def __init__(self, table: KlondikeTable, unseen: int) -> None:
        self._draw = table.draw
        self._unseen = unseen
        self._worths = WORTHS[table.draw]
        # The cards with no face-down card under them, with one, and so on.
        self._rows = [0] * 7
        for face_down, column in zip(table.face_down, table.columns, strict=True):
            for row, card in enumerate(face_down + column[:1]):
                self._rows[row] |= set_of([card])

    def worth(self, position: Layout, steps: int) -> float:
        """How good the position is, if it takes so many steps to reach. Higher is better."""
        anchors, face_down, home, in_talon, talon, turned = position
        unseen, worths = self._unseen, self._worths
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

        worth: float = worths.step * steps + worths.spaces[min(spaces, 3)]
        worth += sum(map(mul, worths.rows, [(held & row).bit_count() for row in self._rows]))
        kings_in_play = (KINGS & (unseen | anchors)).bit_count()
        worth += worths.king_in_play_with_no_space * max(0, kings_in_play - spaces)
        kings_to_place = kings_in_play + (KINGS & in_talon).bit_count()
        worth += worths.king_with_no_space * max(0, kings_to_place - spaces)

        talon_parts = [in_talon]
        if self._draw == 3:
            talon_parts = _by_access(talon, turned, in_talon, fits | wanted)
            worth += worths.plays[min(4, (talon_parts[0] & (fits | wanted)).bit_count())]
            worth += worths.remainder[len(talon) % 3]

        near = fits
        while more := with_twins(near & talon_parts[0]) >> 4 & ~near:
            near |= more
        soon = wanted
        while more := next_in_suit(soon & (in_talon | face_up)) & ~soon:
            soon |= more
        # In the order of the rows of `Worths.cards`.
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
        for cards, scale, column in zip(places, scales, worths.columns, strict=False):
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
