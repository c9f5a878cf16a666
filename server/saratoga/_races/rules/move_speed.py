"""How fast people move: the floor that ranked results must clear, and the pace of bots."""

import random
from collections.abc import Iterable, Iterator
from itertools import accumulate

from saratoga._races.rules.games import tempo_of
from saratoga._races.rules.seat import Entry, Pace

# The least that a move can take. Foundation moves may be automatic, the stock can be turned by
# a repeating key, and "undo to the start" sends all its undos at once. A card of TriPeaks, a pair
# of Pyramid and a run of Spider each take one tap, and the first two need no target.
_FLOOR_MS = {"column": 250, "foundation": 80, "stock": 30, "undo": 0}
_FLOOR_MS |= {"waste": 100, "pair": 150, "run": 200}
_HEAD_START_MS = 2000

_BOT_MS: dict[Pace, int] = {"easy": 3600, "medium": 2000, "hard": 1050}
_BOT_EFFORT = {"column": 1.2, "foundation": 0.75, "stock": 0.45, "undo": 0.5}
_BOT_EFFORT |= {"waste": 1.0, "pair": 1.5, "run": 1.1}


def _sort_of(move: str) -> str:
    if move in ("S", "U"):
        return "stock" if move == "S" else "undo"
    if move == "FINISH" or move.endswith("-F"):
        return "foundation"
    if "@" in move:
        return "run"
    target = move[3:]
    return "waste" if target == "W" else "pair" if len(target) == 2 else "column"


def is_humanly_possible(log: list[Entry]) -> bool:
    """False if at some point more had been played than a hand can play since the start.

    Counting from the start lets through the burst after a reconnect, as a gap came before it.
    """
    earliest = accumulate(_FLOOR_MS[_sort_of(entry.move)] for entry in log)
    return all(
        entry.ms + _HEAD_START_MS >= floor for entry, floor in zip(log, earliest, strict=True)
    )


def bot_pauses_ms(
    game: str, moves: Iterable[str], pace: Pace, dice: random.Random
) -> Iterator[int]:
    """The pause before each move: a first look at the deal, uneven hands, the odd long think."""
    for index, move in enumerate(moves):
        effort = _BOT_EFFORT[_sort_of(move)] * dice.lognormvariate(0, 0.35)
        if index == 0 or dice.random() < 0.06:
            effort += dice.uniform(1, 3)
        yield round(_BOT_MS[pace] * tempo_of(game).pause * effort)
