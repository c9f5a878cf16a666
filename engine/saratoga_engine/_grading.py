"""How hard a winnable deal is: how often a simple player wins it, in a few seeded tries."""

from random import Random
from typing import Literal, NamedTuple, TypeAlias, get_args

from saratoga_engine._families.catalog import variant_named

Difficulty: TypeAlias = Literal["easy", "medium", "hard"]
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)


class _Scale(NamedTuple):
    """The fewest wins for each grade cut the game's shipped deals into about equal thirds."""

    tries: int
    medium: int
    easy: int


_SCALES = {
    "canfield-3": _Scale(48, 1, 5),
    "canfield-1": _Scale(48, 36, 48),
    "canister": _Scale(12, 3, 9),
    "american-canister": _Scale(12, 2, 8),
    "bucket": _Scale(12, 1, 6),
    "british-canister": _Scale(12, 3, 11),
    "klondike-1": _Scale(48, 28, 45),
    "klondike-3": _Scale(48, 4, 12),
    "freecell": _Scale(12, 4, 8),
    "tripeaks": _Scale(48, 19, 35),
    "pyramid": _Scale(48, 5, 31),
    "spider-1": _Scale(16, 3, 6),
    "spider-2": _Scale(12, 4, 7),
}


def grade(game: str, deal: int) -> Difficulty:
    """Compared with the game's other winnable deals. One that cannot be won is `hard`."""
    variant, dice = variant_named(game), Random(deal)
    table, scale = variant.lay_out(variant.dealt(deal)), _SCALES[game]
    wins = sum(variant.is_simply_won(table, dice) for _ in range(scale.tries))
    return "easy" if wins >= scale.easy else "medium" if wins >= scale.medium else "hard"
