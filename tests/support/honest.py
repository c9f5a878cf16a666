"""Wins for tests that run with the fair-play check on."""

from functools import cache
from random import Random

from saratoga._bench.simulated.padding import padded
from saratoga._bench.simulated.players import STYLES, honest_game, human_times
from saratoga._fair_play.jobs import examine


@cache
def honest_win(game, deal, seed=0):
    """A simulated player's win that the check lets pass. Not every deal has one."""
    dice = Random(seed)
    for style in STYLES * 10:
        played = honest_game(game, deal, style, dice)
        if played.won and not examine(game, deal, played.moves, times_of(played.moves)):
            return played.moves
    raise LookupError(f"No simulated player wins {game} {deal}")


def times_of(moves, seed=0):
    """A person's times for these moves, in milliseconds from the start."""
    return human_times(moves, Random(seed))


def disguised(game, deal, line, seed=0):
    """A winning line that has no undos, padded with undos, turns, detours and swaps."""
    return padded(game, deal, line, Random(seed), 0.15)
