"""The hint. Its only input is a `Seen`, so it cannot peek."""

from typing import Any

from saratoga_engine._core.notation import FINISH
from saratoga_engine._core.phrases import phrase
from saratoga_engine._core.views import Hint, Seen
from saratoga_engine._families.catalog import variant_named
from saratoga_engine._families.common.variant import Variant


def hint(seen: Seen) -> Hint:
    """The next move for a player who has seen this much. Equal inputs give equal hints."""
    return hint_of(variant_named(seen.game), seen)


def hint_of(variant: Variant[Any], seen: Seen) -> Hint:
    """As `hint`, by a variant that may have other weights than the shipped ones."""
    *_, table = variant.replay(seen)
    if table.home == table.goal:
        return Hint(None, phrase("The game is won"))
    if table.can_finish():
        return Hint(FINISH, phrase("Every card can go home"))
    return variant.advise(seen, table)
