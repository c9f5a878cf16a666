"""Earlier attempts at a deal: how they are kept, with no name and no times, and compared.

Two people who go by the same rules of thumb play much alike, far more than either plays like the
hint. So a game must be all but the same as an attempt, unless that was full of free choices.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import log2

from msgspec import msgpack

from saratoga._fair_play.rules.likeness import Choice, likeness, weighed_choices
from saratoga._fair_play.rules.steps import route_of
from saratoga._races.rules.seat import Finding
from saratoga_engine import Game

# Fewer steps than this could never be evidence enough.
_FEWEST_STEPS = 8

_ENOUGH = 30.0
_DOUBT_ALLOWED = 12.0
# Choice that an ordinary line has, and the doubt that is allowed for each point beyond it.
_ORDINARY_CHOICE = 22.0
_DOUBT_PER_CHOICE = 2.0
# Coincidences grow with the crowd, so each doubling of it asks for more. An attempt that resembles
# the game counts in full. The others count a little, up to a limit, since anyone can add them.
_RESEMBLES = 5.0
_EACH_UNLIKE, _ALL_UNLIKE = 0.25, 4.0
_PER_DOUBLING = 8.0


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


def attempt_repeated(
    played: Sequence[Choice], earlier: Sequence[tuple[str | None, bytes]]
) -> Finding | None:
    # The same line twice is one scout's, and no sign of a crowd.
    races = {trace: race for race, trace in earlier if trace}
    compared = [(likeness(played, _unpacked(trace)), race) for trace, race in races.items()]
    alike = [(found, race) for found, race in compared if found.evidence > _RESEMBLES]
    crowd = len(alike) + min(_ALL_UNLIKE, _EACH_UNLIKE * (len(compared) - len(alike)))
    for found, race in sorted(alike, key=lambda pair: pair[0].doubt):
        allowed = _DOUBT_ALLOWED + _DOUBT_PER_CHOICE * max(0, found.choice - _ORDINARY_CHOICE)
        enough = _ENOUGH + _PER_DOUBLING * log2(crowd)
        if found.evidence >= enough and found.doubt <= allowed / crowd:
            return Finding("attempt", found.percent, found.compared, race)
    return None


@lru_cache(maxsize=1_024)
def _unpacked(trace: bytes) -> list[Choice]:
    return msgpack.decode(trace, type=list[Choice])
