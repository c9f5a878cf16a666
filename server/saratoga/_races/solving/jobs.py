"""What worker processes run. It imports only the engine, so that a worker starts fast."""

import json
import secrets
from collections.abc import Sequence

from saratoga_engine import MAX_DEAL, Game, Hint, find_winnable, hint

# Few enough that a rare game such as Bucket does not hold up the refill of the others.
_NUMBERS_PER_JOB = 40


def find_secret_deal(game: str) -> int | None:
    return find_winnable(game, (1 + secrets.randbelow(MAX_DEAL) for _ in range(_NUMBERS_PER_JOB)))


def hint_after(game: str, deal: int, moves: Sequence[str]) -> Hint:
    return hint(Game(game, deal, moves).seen())


def boards_as_json(game: str, deal: int, moves: Sequence[str]) -> bytes:
    """The deal, then the board after each move."""
    replay = Game(game, deal)
    boards = [replay.view()]
    for move in moves:
        replay.play(move)
        boards.append(replay.view())
    return json.dumps(boards, separators=(",", ":")).encode()
