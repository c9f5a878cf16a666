"""An attempt as it is kept for comparing: its steps, with no name and no times."""

from collections.abc import Sequence

from msgspec import msgpack

from saratoga._fair_play.rules.likeness import Choice, weighed_choices
from saratoga._fair_play.rules.steps import route_of
from saratoga_engine import Game

# Fewer steps than this could never be evidence enough.
_FEWEST_STEPS = 8


def packed(name: str, deal: int, log: Sequence[str]) -> bytes:
    """The attempt where it had got furthest, since a scout may undo it all before resigning."""
    game = Game(name, deal)
    furthest = (0, 0, 0)
    for move in log:
        game.play(move)
        if (game.percent, game.home) > furthest[:2]:
            furthest = game.percent, game.home, len(game.moves)
    choices = weighed_choices(route_of(name, deal, log[: furthest[2]]))
    return msgpack.encode(choices) if len(choices) >= _FEWEST_STEPS else b""


def unpacked(trace: bytes) -> list[Choice]:
    return msgpack.decode(trace, type=list[Choice]) if trace else []
