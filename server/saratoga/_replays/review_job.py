"""The job that reviews a game. Like `jobs.py`, it imports only the engine."""

from collections.abc import Sequence

from saratoga_engine import Game, Review, review


def review_game(game: str, deal: int, moves: Sequence[str]) -> Review:
    return review(Game(game, deal, moves))
