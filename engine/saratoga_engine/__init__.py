"""Solitaire: the rules, a solver, a hint that never peeks, and a review of a lost game."""

from saratoga_engine._core.deals import MAX_DEAL, shuffled
from saratoga_engine._core.errors import IllegalMoveError, MoveError, NotationError
from saratoga_engine._core.phrases import Phrase, phrase
from saratoga_engine._core.views import Board, Hint, Seen
from saratoga_engine._families.catalog import GAMES, family_of, goal_of, hides_cards
from saratoga_engine._game import Game
from saratoga_engine._grading import DIFFICULTIES, Difficulty, grade
from saratoga_engine._hint import hint
from saratoga_engine._review import Review, key_move, review
from saratoga_engine._shipped import shipped_deals, shipped_difficulty
from saratoga_engine._solver import Solution, find_winnable, solve, solve_from

__all__ = [
    "DIFFICULTIES",
    "GAMES",
    "MAX_DEAL",
    "Board",
    "Difficulty",
    "Game",
    "Hint",
    "IllegalMoveError",
    "MoveError",
    "NotationError",
    "Phrase",
    "Review",
    "Seen",
    "Solution",
    "family_of",
    "find_winnable",
    "goal_of",
    "grade",
    "hides_cards",
    "hint",
    "key_move",
    "phrase",
    "review",
    "shipped_deals",
    "shipped_difficulty",
    "shuffled",
    "solve",
    "solve_from",
]
