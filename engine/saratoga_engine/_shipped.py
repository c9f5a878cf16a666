"""Deal numbers that are known to be winnable, for when there is no time to search for one."""

from functools import cache
from importlib.resources import files

from saratoga_engine._families.catalog import variant_named


@cache
def shipped_deals(game: str) -> tuple[int, ...]:
    """Numbers that `solve` wins at its default budget."""
    variant_named(game)
    listing = files("saratoga_engine") / "proven" / f"{game}.txt"
    return tuple(map(int, listing.read_text(encoding="ascii").split()))
