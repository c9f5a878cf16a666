"""Canfield and Canister solitaire: the rules, a solver and a hint that never peeks."""

from saratoga_engine._deals import MAX_DEAL
from saratoga_engine._errors import IllegalMoveError, MoveError, NotationError
from saratoga_engine._game import Game
from saratoga_engine._hint import Hint, hint
from saratoga_engine._shipped import shipped_deals
from saratoga_engine._solver import Solution, find_winnable, solve
from saratoga_engine._variants import GAMES
from saratoga_engine._views import Board, Seen

__all__ = [
    "GAMES",
    "MAX_DEAL",
    "Board",
    "Game",
    "Hint",
    "IllegalMoveError",
    "MoveError",
    "NotationError",
    "Seen",
    "Solution",
    "find_winnable",
    "hint",
    "shipped_deals",
    "solve",
]
