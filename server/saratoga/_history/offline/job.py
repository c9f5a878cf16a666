"""The job that replays offline games. It imports only the engine, so that a worker starts fast."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from saratoga_engine import Game, MoveError


class Replayed(NamedTuple):
    legal_moves: int  # Before the first that is not.
    home: int
    won: bool


def replay_games(*games: tuple[str, int, Sequence[str]]) -> list[Replayed]:
    return [_replay(*game) for game in games]


def _replay(name: str, deal: int, moves: Sequence[str]) -> Replayed:
    game = Game(name, deal)
    with suppress(MoveError):
        for move in moves:
            game.play(move)
    return Replayed(len(game.moves), game.home, game.won)
