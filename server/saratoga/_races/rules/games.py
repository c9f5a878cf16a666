"""What the server knows of each game beside its rules: how long it takes, and how it is lost."""

from typing import NamedTuple

import saratoga_engine
from saratoga._platform.errors import NeedsNewerServer
from saratoga_engine import GAMES, family_of


class Tempo(NamedTuple):
    length: float = 1  # The time that a win takes, against one of Klondike.
    race_s: int = 900  # The time limit of a race that sets none.
    round_s: int = 600  # And of a tournament's round.
    # The cards home in a lost game, from the poorest try to the best.
    stuck_between: tuple[int, int] = (0, 30)
    pause: float = 1  # Multiplies a bot's pauses, where each move needs more thought.


_USUAL = Tempo()
_TEMPOS = {
    "tripeaks": Tempo(0.5, 480, 300, (12, 26)),
    "pyramid": Tempo(0.6, 600, 600, (8, 24)),
    "spider-1": Tempo(1.5, 1200, 900, (0, 52)),
    "spider-2": Tempo(3, 2400, 1800, (0, 52), pause=2),
}


def tempo_of(game: str) -> Tempo:
    return _TEMPOS.get(game, _USUAL)


def has_foundations(game: str) -> bool:
    return family_of(game) not in ("tripeaks", "pyramid", "spider")


def check_known(*games: str) -> None:
    """For names that were read from Redis, where a later release may have put them."""
    for game in games:
        if game not in GAMES:
            raise NeedsNewerServer


def goal_of(game: str) -> int:
    """The `home` of a win."""
    check_known(game)
    return saratoga_engine.goal_of(game)
