"""Every game, by name."""

from collections.abc import Mapping
from functools import cache
from typing import Any, Literal, TypeAlias

from saratoga_engine._families.canfield import variant as canfield
from saratoga_engine._families.canister import variant as canister
from saratoga_engine._families.common.variant import Variant
from saratoga_engine._families.freecell import variant as freecell
from saratoga_engine._families.klondike import variant as klondike
from saratoga_engine._families.pyramid import variant as pyramid
from saratoga_engine._families.spider import variant as spider
from saratoga_engine._families.tripeaks import variant as tripeaks

Family: TypeAlias = Literal[
    "canfield", "canister", "klondike", "freecell", "tripeaks", "pyramid", "spider"
]

# Programs rely on this order, so a game is only ever added at the end.
_FAMILIES: Mapping[Family, Mapping[str, Variant[Any]]] = {
    "canfield": canfield.VARIANTS,
    "canister": canister.VARIANTS,
    "klondike": klondike.VARIANTS,
    "freecell": freecell.VARIANTS,
    "tripeaks": tripeaks.VARIANTS,
    "pyramid": pyramid.VARIANTS,
    "spider": spider.VARIANTS,
}
_VARIANTS = {name: variant for games in _FAMILIES.values() for name, variant in games.items()}
GAMES: tuple[str, ...] = tuple(_VARIANTS)


def variant_named(name: str) -> Variant[Any]:
    if name not in _VARIANTS:
        raise ValueError(f"There is no game {name!r:.40}. Choose from {', '.join(GAMES)}")
    return _VARIANTS[name]


def family_of(game: str) -> Family:
    """The games of a family share a table, and a notation."""
    variant_named(game)
    return next(family for family, games in _FAMILIES.items() if game in games)


def hides_cards(game: str) -> bool:
    """Whether the game deals any card face down, so that a deal's number gives secrets away."""
    return variant_named(game).hides_cards


@cache
def goal_of(game: str) -> int:
    """The `home` of a win."""
    variant = variant_named(game)
    goal: int = variant.lay_out(variant.deck).goal
    return goal
