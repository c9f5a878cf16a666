"""What a simulated player reads off a board. None of it comes from the engine's hint or solver."""

from saratoga_engine import Board, Game

_RANKS = "A23456789TJQK"
SUITS = "CDHS"


def rank(card: str) -> int:
    return _RANKS.index(card[0])


def height(board: Board, card: str) -> int:
    """How many cards of its suit go home before this one."""
    return (_RANKS.index(card[0]) - _RANKS.index(board["base"])) % 13


def piled(board: Board) -> list[int]:
    """How many cards each suit has at home."""
    return [height(board, top) + 1 if top else 0 for top in board["foundations"]]


def is_safe(board: Board, card: str) -> bool:
    """The usual rule of thumb: both cards that could lie on it are home."""
    clubs, diamonds, hearts, spades = piled(board)
    others = min(clubs, spades) if card[1] in "DH" else min(diamonds, hearts)
    return height(board, card) <= max(1, others)


def safe_move(game: Game) -> str | None:
    """What automatic play to the foundations would do now."""
    board = game.view(copy=False)
    tops = [column[-1] for column in board["columns"] if column]
    home = piled(board)
    for card in (*tops, *filter(None, board.get("cells", ()))):
        if home[SUITS.index(card[1])] == height(board, card) and is_safe(board, card):
            return f"{card}-F"
    return None


def column_of(board: Board, card: str) -> int | None:
    return next((index for index, cards in enumerate(board["columns"]) if card in cards), None)
