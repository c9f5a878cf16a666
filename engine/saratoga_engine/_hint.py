"""The hint. Its only input is a `Seen`, so it cannot peek."""

from saratoga_engine._core.notation import FINISH
from saratoga_engine._core.views import Hint, Seen
from saratoga_engine._families.catalog import variant_named


def hint(seen: Seen) -> Hint:
    """The next move for a player who has seen this much. Equal inputs give equal hints."""
    variant = variant_named(seen.game)
    *_, table = variant.replay(seen)
    if table.home == 52:
        return Hint(None, "The game is won")
    if table.can_finish():
        return Hint(FINISH, "Every card can go home")
    return variant.advise(seen, table)
