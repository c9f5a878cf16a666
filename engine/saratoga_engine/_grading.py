"""How hard a winnable deal is."""

from typing import Literal, TypeAlias, get_args

Difficulty: TypeAlias = Literal["easy", "medium", "hard"]
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
