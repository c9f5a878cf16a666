"""Deal numbers that are known to be winnable, for when there is no time to search for one."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from saratoga_engine._families.catalog import variant_named
from saratoga_engine._grading import DIFFICULTIES, Difficulty


@cache
def shipped_deals(game: str, difficulty: Difficulty | None = None) -> tuple[int, ...]:
    """Numbers that `solve` wins at its default budget: all of them, or those of one grade."""
    if difficulty not in (None, *DIFFICULTIES):
        raise ValueError(f"There is no grade {difficulty!r:.40}. Choose easy, medium or hard")
    return tuple(deal for deal, grade in _listing(game).items() if difficulty in (None, grade))


def shipped_difficulty(game: str, deal: int) -> Difficulty | None:
    """What `grade` would say, at no cost. None for a deal that is not shipped."""
    return _listing(game).get(deal)


@cache
def _listing(game: str) -> Mapping[int, Difficulty]:
    variant_named(game)
    text = (files("saratoga_engine") / "proven" / f"{game}.txt").read_text(encoding="ascii")
    grades: dict[str, Difficulty] = {grade: grade for grade in DIFFICULTIES}
    return {int(deal): grades[grade] for deal, grade in map(str.split, text.splitlines())}
