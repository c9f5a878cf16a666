"""Judges a Klondike position without knowing where the unseen cards lie.

A card's twin is the other of its rank and colour, and its hosts are the two that it may lie on.
An anchor is a column's lowest face-up card, unless that is a King with nothing under it. A card
is stuck if no play of the known cards looks like giving it a move, and a card in the talon is
locked if none looks like bringing it up.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from saratoga_engine._families.klondike.card_sets import (
    ALL,
    BIT,
    BLANKS,
    KINGS,
    at_the_foundations,
    both_twins,
    higher_in_suit,
    next_in_suit,
    set_of,
    twins_of,
    uncovered,
    with_guests,
    with_hosts,
    with_twins,
)
from saratoga_engine._families.klondike.search import Layout
from saratoga_engine._families.klondike.table import KlondikeTable

_ACES_AND_TWOS, _THREES_AND_FOURS, _FIVES_TO_EIGHTS = 0xFF, 0xFF << 8, 0xFFFF << 16
_TENS_TO_QUEENS = 0xFFF << 36
_FACE_DOWN_AT_THE_DEAL = 21
# With this many cards unseen, a game is half way.
_MIDDLE = 10


@dataclass(frozen=True)
class Factors:
    """The weights at one point of a game. A list has an entry for each count, from 0, and its last
    serves for all higher counts. A worth of 1,000 is one unit of log odds."""

    king_with_no_space: float
    king_in_play_with_no_space: float
    # For each anchor or blank, and again for each blank, by the face-down cards under it.
    rows: Sequence[float]
    blank_rows: Sequence[float]
    blanks: Sequence[float]
    spaces: Sequence[float]
    # By the talon's cards: those that come up and can be played, those that are not stuck, a third
    # of those that are locked, and their number modulo three.
    plays: Sequence[float]
    later_plays: Sequence[float]
    locked: Sequence[float]
    remainder: Sequence[float]
    # By the anchors that lie on a card and are not stuck.
    movable: Sequence[float]
    # By how many more cards look sure to turn up after the first. The second list is multiplied by
    # the share of the unseen cards that would be of use.
    chances: Sequence[float]
    luck: Sequence[float]
    # A row for each trait that a card may have, and a column for each place where it may be, in
    # the order of `traits` and `places` in `Prospects.worth`.
    cards: Mapping[str, Sequence[float]]

    @cached_property
    def columns(self) -> list[list[tuple[int, float]]]:
        """For each place, the rows whose weight is not 0, each with that weight."""
        columns = zip(*self.cards.values(), strict=True)
        return [[entry for entry in enumerate(column) if entry[1]] for column in columns]


@dataclass(frozen=True, eq=False)
class Weights:
    """Two tables with the names of `Factors`: those for the middle of a game, and what is added to
    them for each ten more cards that are unseen."""

    middle: Mapping[str, Any]
    earlier: Mapping[str, Any]

    def when(self, unseen: int) -> Factors:
        return Factors(**_blend(self.middle, self.earlier, unseen / _MIDDLE - 1))


def _blend(weights: Any, changes: Any, share: float) -> Any:
    if isinstance(weights, Mapping):
        return {name: _blend(weights[name], changes[name], share) for name in weights}
    if isinstance(weights, list):
        return [weight + change * share for weight, change in zip(weights, changes, strict=True)]
    return weights + changes * share


class Prospects:
    """Judges the positions of a `StageSpace` with the same table and `unseen` cards."""

    def __init__(self, table: KlondikeTable, unseen: int, weights: Weights) -> None:
        self._draw = table.draw
        self._unseen = unseen
        self._factors = weights.when(min(unseen.bit_count(), _FACE_DOWN_AT_THE_DEAL))
        self._known = [bit & ~unseen for bit in BIT]
        # The cards with no face-down card under them, with one, and so on.
        self._rows = [0] * 7
        for face_down, column in zip(table.face_down, table.columns, strict=True):
            for row, card in enumerate(face_down + column[:1]):
                self._rows[row] |= set_of([card])
        # The cards whose way home waits for at least one unseen card, two, and three.
        one = higher_in_suit(unseen)
        two = higher_in_suit(unseen & one)
        self._waits = one, two, higher_in_suit(unseen & two)

    def worth(self, position: Layout) -> float:
        """How good the position is. Higher is better.

        The trainer needs this to be linear in the weights.
        """
        held, face_down, home, in_talon, talon, turned = position
        unseen, factors, rows = self._unseen, self._factors, self._rows
        blanks, anchors = held >> BLANKS, held & ALL
        face_up = ALL ^ face_down ^ home ^ in_talon
        in_talon &= ~unseen
        built = face_up ^ anchors
        spaces = 7 - held.bit_count() - (built & KINGS).bit_count()
        free = uncovered(face_up, built)
        fits = free >> 4 | (KINGS if spaces else 0)
        wanted = at_the_foundations(home)[0]
        covering = anchors & ~rows[0]

        cards = [self._known[number] for number in talon]
        draw = self._draw
        coming = sum(cards[draw - 1 :: draw]) | sum(cards[turned - 1 :: draw]) | sum(cards[-1:])
        shifted = reach = _within_reach(cards, coming, fits | wanted)
        # What could follow from the known cards, if no play got in the way of another.
        near, soon, before = fits, wanted, (-1, -1)
        while before != (reach, near & KINGS):
            before = reach, near & KINGS
            near = with_guests(near, reach)
            while more := next_in_suit(soon & (reach | face_up)) & ~soon:
                soon |= more
            if anchors & rows[0] & (near | soon):
                near |= KINGS
            if reach != in_talon:
                reach = _within_reach(cards, coming, near | soon)
        stuck, locked = ~(near | soon), in_talon ^ reach

        waits, waits_twice, waits_thrice = self._waits
        host_unseen, hosts_unseen = with_twins(unseen) >> 4, both_twins(unseen) >> 4
        no_host = ~(near | host_unseen | with_twins(in_talon) >> 4 | KINGS)
        hopeful = with_guests(host_unseen, reach)
        takes_stuck_anchor = with_twins(covering & stuck) << 4
        needed = with_hosts(takes_stuck_anchor, reach)
        takes_unseen = with_twins(unseen) << 4
        has_rival = twins_of(unseen | in_talon | anchors)
        # In the order of the rows of `Factors.cards`, which has their names.
        traits = (
            ALL,
            fits,
            near & ~fits,
            wanted,
            next_in_suit(wanted),
            soon & ~wanted,
            stuck,
            *map(twins_of, (built, in_talon, unseen, anchors, home)),
            host_unseen,
            hosts_unseen,
            with_twins(in_talon) >> 4,
            with_twins(home) >> 4,
            both_twins(home) >> 4,
            no_host,
            with_twins(anchors & ~fits) << 4,
            takes_unseen,
            _ACES_AND_TWOS,
            _THREES_AND_FOURS,
            _FIVES_TO_EIGHTS,
            _TENS_TO_QUEENS,
            KINGS,
            KINGS if spaces else 0,
            takes_stuck_anchor,
            with_twins(reach & stuck) << 4,
            with_twins(locked) >> 4,
            waits,
            waits_twice,
            waits_thrice,
            higher_in_suit(in_talon & stuck),
            higher_in_suit(anchors & stuck),
            no_host & waits,
            stuck & twins_of(built),
            fits & has_rival & ~(both_twins(face_up) >> 4),
            free,
            with_twins(built) << 4,
            with_twins(in_talon) << 4,
            soon & takes_unseen,
            stuck & waits,
            ~near & both_twins(unseen | home) >> 4,
            with_twins(anchors) >> 4,
            stuck & hopeful,
            stuck & with_guests(hosts_unseen, reach),
            stuck & waits_twice,
            stuck & ~hopeful & waits_twice,
            needed,
            stuck & has_rival,
            no_host & waits_twice,
            ~near & ~hopeful & higher_in_suit(locked),
        )
        places = (
            unseen,
            unseen,  # Scaled by each card's chance of being one of the blanks.
            anchors,
            covering,
            anchors & sum(rows[3:]),
            anchors & sum(rows[5:]),
            built,
            coming,
            shifted ^ coming,
            locked,
            in_talon,
            sum(cards[:9]),
        )
        sums = [
            sum([weight * (place & traits[row]).bit_count() for row, weight in column])
            for place, column in zip(places, factors.columns, strict=True)
            if place
        ]
        turned_up = blanks.bit_count()
        sums[1] *= 4 * max(1, turned_up) / unseen.bit_count()

        for row, weight in zip(rows, factors.rows, strict=True):
            sums.append(weight * ((anchors | blanks) & row).bit_count())
        for row, weight in zip(rows, factors.blank_rows, strict=False):
            sums.append(weight * (blanks & row).bit_count())
        kings_in_play = (KINGS & (unseen | anchors)).bit_count()
        kings_to_place = kings_in_play + (KINGS & in_talon).bit_count()
        movable = (covering & ~stuck).bit_count()
        chances = max(0, movable + turned_up - 1)
        of_use = (unseen & (~stuck | needed)).bit_count() / unseen.bit_count()
        return (
            sum(sums)
            + factors.king_with_no_space * max(0, kings_to_place - spaces)
            + factors.king_in_play_with_no_space * max(0, kings_in_play - spaces)
            + _entry(factors.blanks, turned_up)
            + _entry(factors.spaces, spaces)
            + _entry(factors.plays, (coming & (fits | wanted)).bit_count())
            + _entry(factors.later_plays, (reach & ~stuck).bit_count())
            + _entry(factors.locked, locked.bit_count() // 3)
            + _entry(factors.remainder, len(talon) % 3)
            + _entry(factors.movable, movable)
            + _entry(factors.chances, chances)
            + _entry(factors.luck, chances) * of_use
        )


def _entry(weights: Sequence[float], count: int) -> float:
    return weights[count if count < len(weights) else -1]


def _within_reach(talon: list[int], coming: int, playable: int) -> int:
    """The talon's cards that are `coming` up, and those that plays from it would bring up.

    A play bares the card under it, and in draw three moves all later cards on by one place.
    """
    reach, plays, under = coming, 0, 0
    for place, card in enumerate(talon):
        if card & coming or plays > place % 3:
            reach |= card
            if card & playable:
                reach |= under
                plays += 1
        under = card
    return reach
