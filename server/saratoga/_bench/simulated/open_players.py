"""Players of FreeCell and the Canisters: searches, each with its own idea of a good position."""

from collections.abc import Hashable
from heapq import heappop, heappush
from random import Random
from typing import NamedTuple

from saratoga._bench.simulated.sight import safe_move
from saratoga_engine import Board, Game

_POSITIONS = 500
_RANK = {rank: index for index, rank in enumerate("A23456789TJQK")}


class Taste(NamedTuple):
    """What each flaw of a position costs."""

    card_out: float
    on_lower: float
    out_of_sequence: float
    place_taken: float
    move_made: float
    whim: float
    undoes: bool = False  # Whether lines are tried on the table, rather than in the head.


TASTES = {
    "greedy": Taste(3, 2, 0.5, 1, 0.1, 0.5),
    "cautious": Taste(1, 1.5, 2, 3, 0.2, 0.5),
    "random-with-undo": Taste(2, 2, 1, 1.5, 0, 3, undoes=True),
    "look-ahead": Taste(1.5, 2, 2, 1.5, 0.7, 0.2),
}


def play(name: str, deal: int, style: str, dice: Random) -> Game:
    """The game is not won if the search gave up."""
    taste, scratch = TASTES[style], Game(name, deal)
    taste = taste._replace(whim=taste.whim * dice.uniform(1, 5))
    # Some have the page send safe cards home, and the others do it when they notice.
    notices = dice.choice((1, 0.7))
    queue: list[tuple[float, tuple[str, ...]]] = [(0, ())]
    known: set[Hashable] = set()
    here: tuple[str, ...] = ()
    tried: list[str] = []
    for _ in range(_POSITIONS):
        if not queue:
            break
        line = heappop(queue)[1]
        shared = next(
            (index for index, (a, b) in enumerate(zip(here, line, strict=False)) if a != b),
            min(len(here), len(line)),
        )
        way = ["U"] * (len(here) - shared) + [*line[shared:]]
        for move in way:
            scratch.play(move)
        while (safe := safe_move(scratch)) and dice.random() < notices:
            if scratch.view(copy=False)["can_finish"]:
                break
            scratch.play(safe)
            way.append(safe)
            line += (safe,)
        here = line
        tried += way
        if scratch.view(copy=False)["can_finish"]:
            return Game(name, deal, [*(tried if taste.undoes else line), "FINISH"])
        for move in _distinct_moves(scratch):
            scratch.play(move)
            board = scratch.view(copy=False)
            if (key := frozenset(map(tuple, board["columns"])), scratch.home) not in known:
                known.add((key, scratch.home))
                cost = _cost(board, taste) - taste.card_out * scratch.home
                cost += taste.move_made * len(line) + dice.uniform(0, taste.whim)
                heappush(queue, (cost, (*line, move)))
            scratch.play("U")
    return Game(name, deal)


def _distinct_moves(game: Game) -> list[str]:
    """One cell is as good as another, and a card that is home stays there."""
    home = game.view(copy=False)["foundations"]
    moves = [move for move in game.legal_moves() if move[:2] not in home]
    return list({move[:2] if move[3] in "ABCD" else move: move for move in moves}.values())


def _cost(board: Board, taste: Taste) -> float:
    on_lower = breaks = 0
    taken = sum(map(bool, board.get("cells", ())))
    for column in filter(None, board["columns"]):
        taken += 1
        lowest = under = _RANK[column[0][0]]
        for card in column[1:]:
            rank = _RANK[card[0]]
            on_lower += rank > lowest
            breaks += rank != under - 1
            lowest, under = min(lowest, rank), rank
    return taste.on_lower * on_lower + taste.out_of_sequence * breaks + taste.place_taken * taken
