"""How hard a winnable deal is: how often a simple player wins it, in a few seeded tries."""

import tomllib
from importlib.resources import files
from random import Random
from typing import Literal, TypeAlias, get_args

from saratoga_engine._families.catalog import variant_named

Difficulty: TypeAlias = Literal["easy", "medium", "hard"]
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
_SCALES = tomllib.loads((files("saratoga_engine") / "proven" / "scales.toml").read_text("ascii"))


def grade(game: str, deal: int) -> Difficulty:
    """Compared with the game's other winnable deals. One that cannot be won is `hard`."""
    variant, dice = variant_named(game), Random(deal)
    table, scale = variant.lay_out(variant.dealt(deal)), _SCALES[game]
    wins = sum(variant.is_simply_won(table, dice) for _ in range(scale["tries"]))
    return "easy" if wins >= scale["easy"] else "medium" if wins >= scale["medium"] else "hard"
