"""Players of Klondike and Canfield, who go by rules of thumb and now and then overlook a move."""

from random import Random
from typing import NamedTuple

from saratoga._bench.simulated.sight import SUITS, column_of, height, is_safe, piled
from saratoga_engine import Board, Game

_MOST_MOVES = 900


class Taste(NamedTuple):
    """What each kind of move is worth, where a turn of the stock is worth 1."""

    safe: float
    home: float
    uncover: float
    waste: float
    tidy: float
    whim: float  # The most that chance adds to a move's worth.
    foresees: int = 0  # Moves that are thought through before one is made.
    retries: int = 0  # Dead ends that are undone.


TASTES = {
    "greedy": Taste(safe=9, home=8, uncover=6, waste=4, tidy=2, whim=0.5),
    "cautious": Taste(safe=9, home=0.4, uncover=6, waste=3, tidy=0.2, whim=0.5),
    "random-with-undo": Taste(safe=2, home=0, uncover=2, waste=0, tidy=0, whim=5, retries=6),
    "look-ahead": Taste(
        safe=9, home=0.3, uncover=6, waste=0.4, tidy=0.1, whim=0.3, foresees=3, retries=1
    ),
}


def play(name: str, deal: int, style: str, dice: Random, *, peeks: bool = False) -> Game:
    """Plays until the game is won or given up.

    One who `peeks` looks ahead through hidden cards, and puts off uncovering one that has no use.
    """
    taste, game = TASTES[style], Game(name, deal)
    overlooked = dice.uniform(0.02, 0.15)
    taste = taste._replace(whim=taste.whim * dice.uniform(1, 3))
    # Thinking ahead is done on a second table, so that it leaves no undos in the log.
    scratch = Game(name, deal)
    retries, depth, idle_passes = taste.retries, 0, 0
    while not game.won and len(game.moves) < _MOST_MOVES:
        board = game.view(copy=False)
        # A pass with nothing played makes any useful move better than another turn.
        worths = {"S": 1.0 if idle_passes < 2 else 0.0} if "S" in game.legal_moves() else {}
        for move, worth in _useful_moves(game, taste).items():
            if not worths or dice.random() > overlooked:
                later = _prospect(scratch, move, taste, taste.foresees, peeks=peeks)
                put_off = peeks and not later and _uncovers(board, move)
                worths[move] = (0 if put_off else worth) + later + dice.uniform(0, taste.whim)
        if board["can_finish"]:
            moves = ["FINISH"]
        elif worths and idle_passes < 4:
            moves = [max(worths, key=worths.__getitem__)]
            idle_passes = idle_passes + (not board["stock_count"]) if moves == ["S"] else 0
            depth += 1
        elif retries:
            moves = ["U"] * dice.randint(depth // 2, depth)
            retries, depth, idle_passes = retries - 1, depth - len(moves), 0
        else:
            break
        for move in moves:
            game.play(move)
            scratch.play(move)
    return game


def _prospect(game: Game, move: str, taste: Taste, depth: int, *, peeks: bool) -> float:
    """The worth of the best card to be uncovered within `depth` moves after this one."""
    # The last card is not tried, since a win cannot be undone.
    if not depth or game.home == 51 or (not peeks and _uncovers(game.view(copy=False), move)):
        return 0
    before = _useful_moves(game, taste)
    game.play(move)
    best = 0.0
    for after, worth in _useful_moves(game, taste).items():
        if after not in before:
            gain = worth if peeks or worth >= taste.uncover else 0
            best = max(best, gain + _prospect(game, after, taste, depth - 1, peeks=peeks))
    game.play("U")
    return 0.6 * best


def _uncovers(board: Board, move: str) -> bool:
    card = move[:2]
    source = column_of(board, card)
    if source is None or board["columns"][source][0] != card:
        return card == board["reserve_top"]
    return bool(board["face_down"][source] if "face_down" in board else board["reserve_count"])


def _useful_moves(game: Game, taste: Taste) -> dict[str, float]:
    """Every move that cannot lead round in a circle, with its worth."""
    board = game.view(copy=False)
    worths = {}
    for move in game.legal_moves():
        card = move[:2]
        if move == "S" or card in board["foundations"]:
            continue
        source = column_of(board, card)
        if move[3] == "F" and is_safe(board, card):
            worths[move] = taste.safe
        elif _uncovers(board, move):
            buried = board["face_down"][source] if "face_down" in board and source else 0
            worths[move] = taste.uncover + 0.15 * buried + 0.2 * (move[3] == "F")
        elif move[3] == "F":
            worths[move] = taste.home
        elif source is None:
            worths[move] = taste.waste
        elif board["columns"][int(move[3]) - 1] and _frees(board, board["columns"][source], card):
            worths[move] = taste.tidy
    return worths


def _frees(board: Board, column: list[str], card: str) -> bool:
    """Whether moving the card empties its column, or bares a card that can go home."""
    if column[0] == card:
        return True
    under = column[column.index(card) - 1]
    return piled(board)[SUITS.index(under[1])] == height(board, under)
