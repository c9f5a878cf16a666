"""What each feature of a Klondike position is worth to the hint.

The weights were fitted by self-play on random shuffles: two ways to end a stage were each played
out on the same cards, and a logistic regression learned which of the two goes on to win.
"""

from dataclasses import dataclass
from functools import cached_property


@dataclass(frozen=True)
class Worths:
    # A row for each trait that a card may have, and a column for each place where it may be:
    # unseen; unseen, by its chance of being next; an anchor; an anchor on three or more cards;
    # built on a card; in the talon and coming up. Draw three adds the talon's other cards: with
    # no play before them, one play from coming up, and two plays from it.
    cards: tuple[tuple[int, ...], ...]
    # A column that is not yet cleared, by the number of its face-down cards.
    rows: tuple[int, ...]
    # By the number of empty columns.
    spaces: tuple[int, ...]
    step: int
    king_with_no_space: int
    king_in_play_with_no_space: int
    # Draw three: by how many of the cards that come up can be played, and by the talon's size
    # modulo three.
    plays: tuple[int, ...] = ()
    remainder: tuple[int, ...] = ()

    @cached_property
    def columns(self) -> list[tuple[int, ...]]:
        return list(zip(*self.cards, strict=True))


# fmt: off
WORTHS = {
    1: Worths(
        cards=(
            (   0,   0,   8, -28,  -7,   1),  # any card
            (   4,  18,  18,  21,   9,  -1),  # fits a column now
            (   3,   6,  11,   6,   4, -13),  # fits one after cards from the talon
            (  -2,   8,   7,  10,   6, -11),  # is next to go home
            (   4,  -3,  -8, -14,  -1,   1),  # is next but one
            (   2,  -8,  -2, -13,   5,  -2),  # goes home after known cards
            (  -7, -18,  15, -32,   1,  -2),  # none of these
            (  -5,   0,   2,   0,  -2,   1),  # twin is built on a card
            (  10,  11,   0,   4,   1,  -5),  # twin is in the talon
            (   0,   0,   4,   0,  -5,  10),  # twin is unseen
            (   4, -12,  -4, -14,   2,   0),  # twin is an anchor
            ( -11,   1,   7, -19,  -2,  -4),  # twin is home
            (   0,   0,   7, -15,  -8,   8),  # a host is unseen
            (   0,   0,   7,  -2,   0,  -1),  # both hosts are
            ( -15,  -9,  -3, -15, -11,   5),  # a host is in the talon
            (  -1,   5,   5, -27,   3,   6),  # a host is home
            (  -7,   8, -16,   0,   0,   8),  # both hosts are
            ( -19,   9, -14,  -1,  -2,  -1),  # no host is free or to come
            (  -8,  22,  -9,  -8, -18,   1),  # would take an anchor
            (   0,   0,  -9,  13,   0,   7),  # would take an unseen card
            (   0,   0,   1,  17,  -1,   0),  # Ace or 2
            (   0,   0, -15,   4, -13, -16),  # 3 or 4
            (   0,   0, -16,  11,  -6, -14),  # 5 to 8
            (   0,   0,   7,  -4,  13,  -1),  # 10 to Queen
            (   0,   0,  -1,   3,   0,   0),  # King
            ( -24,   8, -20, -10,  -7,  14),  # King, with a space
        ),
        rows=(-12, 12, -2, 12, 12, 5, -19),
        spaces=(9, -8, -2, 1),
        step=-12,
        king_with_no_space=4,
        king_in_play_with_no_space=4,
    ),
    3: Worths(
        cards=(
            (   0,   0,  10, -18,  -4,  -7,  -8,  -2,   3),  # any card
            (  -6,   1,   9,   5,  -2,  -1,  -4,   0,  -3),  # fits a column now
            ( -15,  29,   5,  -5,  -2,   0,  -3,  -4,  -4),  # fits one after cards from the talon
            (  -1,   2,  19,   3,   6,   1, -12,  -7,  -4),  # is next to go home
            (  -2,   1,  -3,  15,  -5,   6,  -4,  -3,  11),  # is next but one
            (   1,  -2,   9,  -7,   7,  -1,  -9,  -6, -16),  # goes home after known cards
            (  -3, -17,   0,  -7,  -8,  -4,  -1,  -8, -11),  # none of these
            (  -4,  -1,   3, -23,  -4,  -3,  -6,   5,   6),  # twin is built on a card
            (  -3,   9,   9,   1,   1,  -4,  -2,  -4,  -2),  # twin is in the talon
            (   0,   0,   1,   9,  -4,   3,  -7,   2,  -1),  # twin is unseen
            (   1,  -4,  -8,   5,   3,  -3,   9,   2,   2),  # twin is an anchor
            (   6,  -5,   6, -11,  -8,   1,   1,  -9,  -1),  # twin is home
            (   0,   0,   7, -16,  -3,   5,  -4,   3,   2),  # a host is unseen
            (   0,   0,   3,  10,   0,   4,   3,  10,   5),  # both hosts are
            (   9,  -8,  -1,  -4,  -9,  -1,   3,   3,  -2),  # a host is in the talon
            (   5,  -5,   1, -11,  -2,   1,  -3,   5,   4),  # a host is home
            (  -1,   2, -11, -13,   0,   8,  -4,  -6,   1),  # both hosts are
            (  -3,  18, -11, -11,   2,   2,  -2,  -4, -12),  # no host is free or to come
            (  -1, -13,   2, -11, -20,  -1,  -2,  -3,   2),  # would take an anchor
            (   0,   0,   5,  -1,   9,   3,   5,   4,   2),  # would take an unseen card
            (   0,   0,  -8,  21,   4,  -2,  10,   1,  -3),  # Ace or 2
            (   0,   0,  -5,  16,  -1,  -2,   0,   2,   0),  # 3 or 4
            (   0,   0,  -7,  13,  -2,  -4,   3,  -1,  -4),  # 5 to 8
            (   0,   0,   5,   1,   1,   1,   0,   3,  -1),  # 10 to Queen
            (   0,   0, -10,  12,   3,   6,  -2,   4,   2),  # King
            (   1,   4, -13,   9,   0, -12,  -4,   5,  -1),  # King, with a space
        ),
        rows=(-1, 5, 0, 7, 8, 6, -14),
        spaces=(5, 1, -5, -1),
        step=-1,
        king_with_no_space=-8,
        king_in_play_with_no_space=1,
        plays=(-44, -4, 11, 16, 21),
        remainder=(-2, 2, 0),
    ),
}
# fmt: on
