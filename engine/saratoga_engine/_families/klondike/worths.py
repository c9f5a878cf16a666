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
            (   0,   0,  14, -29, -13,  -6),  # any card
            (  16,  10,  17,  15, -10,  -1),  # fits a column now
            (  -7,  18,   0,  -7,   9,  -7),  # fits one after cards from the talon
            (   0,  -5,  -2,   4,  -1,   0),  # is next to go home
            (   2,   2,  -6,  -5,  -5,  11),  # is next but one
            (   0,   5, -12, -19,  11,  -3),  # goes home after known cards
            ( -16, -15, -16,  -5,   1,  -2),  # none of these
            (   1,  -8,  11, -27,  -9,  -5),  # twin is built on a card
            (  12,  -1,  -3,   8,  -5,  -4),  # twin is in the talon
            (   0,   0,   0,   1,   1,  12),  # twin is unseen
            (   0,  10,  14, -20,  11,  -3),  # twin is an anchor
            ( -11,  -2,  -7,   7, -13,  -6),  # twin is home
            (   0,   0,   4, -19,  -3,  13),  # a host is unseen
            (   0,   0,  -4,  -6,   0,   2),  # both hosts are
            (   6,   2,   0,   4,  -4,   7),  # a host is in the talon
            (  -3,  11, -14,  -4,  -2,  12),  # a host is home
            (   5,   6,   3,   1,   0,  14),  # both hosts are
            ( -12,   3,  -7,   1,   3, -10),  # no host is free or to come
            (  12,   7,  -7,  -4,  -5,   4),  # would take an anchor
            (   0,   0, -10,  -1,  -8,   1),  # would take an unseen card
            (   0,   0,  -4,   3,   4,   0),  # Ace or 2
            (   0,   0,   4,  -5,  -2,  -6),  # 3 or 4
            (   0,   0,   2,  -5,  -1,  -5),  # 5 to 8
            (   0,   0,   0, -15,  -2,  -3),  # 10 to Queen
            (   0,   0,  -1,  18,   6,  -5),  # King
            ( -18,  -1, -21, -16,   6,   4),  # King, with a space
        ),
        rows=(-4, 9, -5, 18, 16, 2, -20),
        spaces=(6, 0, 4, -8),
        step=5,
        king_with_no_space=4,
        king_in_play_with_no_space=10,
    ),
    3: Worths(
        cards=(
            (   0,   0,  15, -18,  -6,  -7,  -9,  -1,   4),  # any card
            (  -5,   5,   3,   3,  -3,  -3,  -1,   0,  -6),  # fits a column now
            ( -13,  23,   1,   0,   3,  -2,  -1,   1,  -4),  # fits one after cards from the talon
            (   0,  -6,  20,   3,  10,  -3, -10,  -5,  -8),  # is next to go home
            (  -5,  -4,  -3,   8,  -2,   4,  -4,  -1,   4),  # is next but one
            (   0,   6,   6, -10,   7,  -3,  -7,  -2, -13),  # goes home after known cards
            (  -5, -10,  -2, -11,  -3,  -3,   4,  -4, -10),  # none of these
            (  -4,  -3,   3, -18,  -6,  -2,  -8,   5,   6),  # twin is built on a card
            (  -1,   2,   8,   1,   1,  -4,  -5,  -3,   1),  # twin is in the talon
            (   0,   0,   2,  10,  -4,   2,  -5,   2,   3),  # twin is unseen
            (   2,  -5,  -4,   3,   3,  -2,   8,   2,   1),  # twin is an anchor
            (   3,   6,   3, -13,  -9,   1,  -4,  -3,   1),  # twin is home
            (   0,   0,   1,  -8,  -6,   3,  -6,   1,   1),  # a host is unseen
            (   0,   0,   3,   6,   0,   9,   1,  13,  13),  # both hosts are
            (   8,  -1,  -2,  -6, -10,  -3,   2,   0,  -1),  # a host is in the talon
            (   5,  -6,   3,  -8,   0,   3,  -3,   6,   5),  # a host is home
            (  -4,  16,  -6, -14,   0,   0,   7,   0,  12),  # both hosts are
            (  -8,  20, -14,   1,   3,  -3, -12,  -3, -16),  # no host is free or to come
            (   4, -21,  -4,  -5, -21,  -2,  -7,  -4,  -4),  # would take an anchor
            (   0,   0,   6,  -2,   5,   1,   4,   2,   0),  # would take an unseen card
            (   0,   0, -18,  30,  -2,   3,   6,  -3,  -2),  # Ace or 2
            (   0,   0, -11,  21,   0,   1,   3,  -1,   0),  # 3 or 4
            (   0,   0, -12,  11,  -3,  -3,   3,  -5,  -7),  # 5 to 8
            (   0,   0,   7,  -7,   3,   1,   3,  -1,  -3),  # 10 to Queen
            (   0,   0,  -4,  19,   0,   7,  -4,   3,   1),  # King
            (  -6,  12, -13,   0,   0, -11,  -3,  11,   5),  # King, with a space
        ),
        rows=(1, 7, 1, 5, 8, 6, -13),
        spaces=(5, 3, -7, -2),
        step=-2,
        king_with_no_space=-8,
        king_in_play_with_no_space=-3,
        plays=(-42, -4, 12, 15, 19),
        remainder=(0, 1, -1),
    ),
}
# fmt: on
