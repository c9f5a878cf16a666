"""Klondike as a search space. Nothing that could matter to a win is left out.

A run can always cross from a card to its uncovered twin, and back. So it does not matter which
twin a run lies on, and a position need only say which cards are face up, not where they are.
"""

from collections.abc import Hashable, Sequence
from itertools import pairwise
from typing import NamedTuple

from saratoga_engine._families.klondike.card_sets import (
    ALL,
    BIT,
    KINGS,
    NUMBER,
    NUMBERING,
    at_the_foundations,
    set_of,
    twins_of,
    uncovered,
    with_hosts,
    with_twins,
)
from saratoga_engine._families.klondike.table import KlondikeTable
from saratoga_engine._search.lines import play_step
from saratoga_engine._search.numbering import HOME, SPACE
from saratoga_engine._search.space import Child, SearchSpace, Step
from saratoga_engine._search.talon import shift, turns_to

# What each card adds to the estimate, by where it is.
_FACE_DOWN, _ANCHOR, _IN_TALON, _HOME = 3.0, 2.0, 1.0, -0.15


class Layout(NamedTuple):
    """All but the last two are sets of cards."""

    # Each column's lowest face-up card, unless it is a King with nothing under it.
    anchors: int
    face_down: int
    home: int
    in_talon: int
    talon: bytes
    turned: int


class KlondikeSpace(SearchSpace[KlondikeTable, Layout]):
    """The positions that can follow a table's."""

    crowding = 1.5
    step_price = 0.0
    # Turns are most of a line's moves, so pricing them keeps lines short.
    turn_price = 0.05
    # Taking a card back from a foundation is seldom needed, and multiplies the positions.
    recall_price = 1.0

    def __init__(self, table: KlondikeTable) -> None:
        self._draw = table.draw
        # For each card with a face-down card under it: that card, and that card if it is an anchor.
        self._under: dict[int, tuple[int, int]] = {}
        for face_down, column in zip(table.face_down, table.columns, strict=True):
            pile = [set_of([card]) for card in face_down + column[:1]]
            for depth, (under, card) in enumerate(pairwise(pile)):
                self._under[card] = under, under if depth else under & ~KINGS

    def position_of(self, table: KlondikeTable) -> Layout:
        piles = zip(table.face_down, table.columns, strict=True)
        anchors = set_of(up[0] for down, up in piles if up and (down or up[0][0] != "K"))
        face_down = sum(map(set_of, table.face_down))
        talon = table.waste + table.stock[::-1]
        in_talon = set_of(talon)
        home = ALL - sum(map(set_of, table.columns)) - face_down - in_talon
        return Layout(anchors, face_down, home, in_talon, NUMBERING.pile(talon), len(table.waste))

    def key(self, position: Layout) -> Hashable:
        anchors, face_down, home, in_talon, talon, turned = position
        return anchors | face_down, home, in_talon, shift(turned, len(talon), self._draw)

    def estimate(self, position: Layout) -> float:
        anchors, face_down, home, _, talon, _ = position
        return (
            _FACE_DOWN * face_down.bit_count()
            + _ANCHOR * anchors.bit_count()
            + _IN_TALON * len(talon)
            + _HOME * home.bit_count()
        )

    def region(self, position: Layout) -> Hashable:
        return position.anchors, len(position.talon)

    def is_goal(self, position: Layout) -> bool:
        return not position.face_down and (self._draw == 1 or not position.talon)

    def children(self, position: Layout) -> list[Child[Layout]]:
        anchors, face_down, home, in_talon, talon, turned = position
        face_up = ALL ^ face_down ^ home ^ in_talon
        built = face_up ^ anchors
        free = uncovered(face_up, built)
        wanted, safe, recallable = at_the_foundations(home)
        if sure := face_up & free & safe:
            return [self._off_column(position, sure & -sure, to_home=True)]
        if self._draw == 1 and (homing := self._from_talon(position, in_talon & safe, 0)):
            return [min(homing, key=lambda child: child[2])]
        has_space = anchors.bit_count() + (built & KINGS).bit_count() < 7
        fits = free >> 4 | (KINGS if has_space else 0)
        playable = in_talon & fits
        if playable and self._draw == 1:
            # Any card can be turned up later, so none need be played before it has a use.
            covered = wanted & face_up & ~free
            playable &= _worth_playing((anchors | recallable) & ~fits, covered, in_talon & ~fits)
        children = self._from_talon(position, in_talon & wanted, playable)
        cards = face_up & free & wanted
        while cards:
            cards ^= (card := cards & -cards)
            children.append(self._off_column(position, card, to_home=True))
        cards = anchors & fits
        while cards:
            cards ^= (card := cards & -cards)
            children.append(self._off_column(position, card, to_home=False))
        cards = recallable & fits
        while cards:
            cards ^= (card := cards & -cards)
            child = Layout(anchors, face_down, home ^ card, in_talon, talon, turned)
            children.append((_TO_COLUMN[card], child, self.step_price + self.recall_price))
        return children

    def _off_column(self, position: Layout, card: int, *, to_home: bool) -> Child[Layout]:
        anchors, face_down, home, in_talon, talon, turned = position
        if card & anchors:
            under, anchor = self._under.get(card, (0, 0))
            anchors ^= card | anchor
            face_down ^= under
        if to_home:
            home |= card
        child = Layout(anchors, face_down, home, in_talon, talon, turned)
        return (_TO_HOME if to_home else _TO_COLUMN)[card], child, self.step_price

    def _from_talon(self, position: Layout, to_home: int, to_column: int) -> list[Child[Layout]]:
        anchors, face_down, home, in_talon, talon, turned = position
        children: list[Child[Layout]] = []
        cards = to_home | to_column
        while cards:
            cards ^= (card := cards & -cards)
            place = talon.index(NUMBER[card])
            turns = self._turns_to(place, turned, len(talon))
            if turns is None:
                continue
            rest = talon[:place] + talon[place + 1 :]
            price = self.step_price + self.turn_price * turns
            if card & to_home:
                child = Layout(anchors, face_down, home | card, in_talon ^ card, rest, place)
                children.append((_TO_HOME[card], child, price))
            if card & to_column:
                child = Layout(anchors, face_down, home, in_talon ^ card, rest, place)
                children.append((_TO_COLUMN[card], child, price))
        return children

    def _turns_to(self, place: int, turned: int, size: int) -> int | None:
        return turns_to(place, turned, size, self._draw)

    def spelled_out(self, table: KlondikeTable, steps: Sequence[Step]) -> list[Step]:
        mark = table.depth
        spelled = []
        for card, host in steps:
            for step in _as_played(table, card, host):
                play_step(table, step)
                spelled.append(step)
        table.rewind(mark)
        return spelled


_TO_HOME = {BIT[card]: ((card, HOME),) for card in range(52)}
# The host stands for either twin.
_TO_COLUMN = {BIT[card]: ((card, (card + 4) ^ 1 if card < 48 else SPACE),) for card in range(52)}


def _worth_playing(homeless: int, covered: int, in_talon: int) -> int:
    """The cards on which a `homeless` card, or the run that lies on a `covered` one, could go.

    If one of those is `in_talon`, the cards on which it could go count too, and so on.
    """
    return with_hosts(twins_of(covered) | with_twins(homeless) << 4, in_talon)


def _as_played(table: KlondikeTable, card: int, host: int) -> list[Step]:
    """The steps that a real table needs for one of the search's, which treats twins as alike.

    The host becomes whichever twin is uncovered. A run on a card that goes home crosses to the
    card's twin first.
    """
    columns = [NUMBERING.pile(column) for column in table.columns]
    if host < HOME and not any(column.endswith(bytes((host,))) for column in columns):
        return [(card, host ^ 3)]
    for column in columns:
        if host == HOME and card in column[:-1]:
            return [(column[column.index(card) + 1], card ^ 3), (card, host)]
    return [(card, host)]
