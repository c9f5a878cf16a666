"""Every game, by name."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from saratoga_engine._families.canfield import variant as canfield
from saratoga_engine._families.canister import variant as canister
from saratoga_engine._families.common.variant import Variant
from saratoga_engine._families.freecell import variant as freecell
from saratoga_engine._families.klondike import variant as klondike
from saratoga_engine._families.pyramid import variant as pyramid
from saratoga_engine._families.spider import variant as spider
from saratoga_engine._families.tripeaks import variant as tripeaks

# Programs rely on this order, so a game is only ever added at the end.
_VARIANTS: Mapping[str, Variant[Any]] = {
    **canfield.VARIANTS,
    **canister.VARIANTS,
    **klondike.VARIANTS,
    **freecell.VARIANTS,
    **tripeaks.VARIANTS,
    **pyramid.VARIANTS,
    **spider.VARIANTS,
}
GAMES: tuple[str, ...] = tuple(_VARIANTS)


def variant_named(name: str) -> Variant[Any]:
    if name not in _VARIANTS:
        raise ValueError(f"There is no game {name!r:.40}. Choose from {', '.join(GAMES)}")
    return _VARIANTS[name]


def hides_cards(game: str) -> bool:
    """Whether the game deals any card face down, so that a deal's number gives secrets away."""
    return variant_named(game).hides_cards


@cache
def goal_of(game: str) -> int:
    """The `home` of a win."""
    variant = variant_named(game)
    goal: int = variant.lay_out(variant.deck).goal
    return goal
