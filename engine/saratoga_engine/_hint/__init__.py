"""The hint. Its only input is a `Seen`, so it cannot peek."""

from dataclasses import dataclass

from saratoga_engine._canfield import CanfieldTable
from saratoga_engine._hint import canfield, canister, reasons
from saratoga_engine._hint.memory import replay
from saratoga_engine._notation import FINISH, TURN, written
from saratoga_engine._search.lines import locate, needs_turns
from saratoga_engine._views import Seen


@dataclass(frozen=True, slots=True)
class Hint:
    """A legal move, or None at a dead end, and why, in a few words for the player."""

    move: str | None
    reason: str


def hint(seen: Seen) -> Hint:
    """The next move for a player who has seen this much. Equal inputs give equal hints."""
    *_, table = replay(seen)
    if table.home == 52:
        return Hint(None, "The game is won")
    if table.can_finish():
        return Hint(FINISH, "Every card can go home")
    if not isinstance(table, CanfieldTable):
        plan = canister.plan(seen)
    elif not (plan := canfield.safe_plan(table)):
        # Passes are free, so any other move can wait until it is better informed.
        if seen.cards[-1] is None:
            return Hint(TURN, "See the whole stock first")
        plan = canfield.plan(seen, table)
    if not plan:
        return Hint(None, "No useful move is left")
    card, target = locate(table, plan[0])
    if needs_turns(table, card):
        return Hint(TURN, reasons.for_turn(card))
    return Hint(written(card, target), reasons.for_plan(table, plan))
