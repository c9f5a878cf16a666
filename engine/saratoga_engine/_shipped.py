"""Deal numbers that are known to be winnable, for when there is no time to search for one."""

from functools import cache
from importlib.resources import files

from saratoga_engine._families.catalog import variant_named
from saratoga_engine._grading import DIFFICULTIES, Difficulty


@cache
def shipped_deals(game: str, difficulty: Difficulty | None = None) -> tuple[int, ...]:
    """Numbers that `solve` wins at its default budget."""
    if difficulty:  # Not measured yet.
        return shipped_deals(game)[DIFFICULTIES.index(difficulty) :: 3]
    variant_named(game)
    listing = files("saratoga_engine") / "proven" / f"{game}.txt"
    return tuple(map(int, listing.read_text(encoding="ascii").split()))
