"""Finds the move that lost a game, and whether the player could have known."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from saratoga_engine._core.notation import TURN, UNDO
from saratoga_engine._families.catalog import variant_named
from saratoga_engine._game import Game
from saratoga_engine._hint import hint
from saratoga_engine._search.prover import Prover, Verdict
from saratoga_engine._solver import DEFAULT_BUDGET, checked_win, table_of

# Positions to expand in the whole review.
_BUDGET = 200_000
# Each round has two budgets: one for each step of a bisection, and a larger one for the position
# that follows the last one known to be winnable.
_FIRST_LOOK = 1_000
_ROUNDS = ((_FIRST_LOOK, 15_000), (10_000, DEFAULT_BUDGET))
# Saved for the end: to try the hint's moves or, if no losing move was found, to prove some loss.
_KEPT_BACK = 30_000

# The hint is followed until it turns up an unseen card, which seldom takes this many moves.
_MOST_HINTS = 150


@dataclass(frozen=True, slots=True)
class Review:
    """`line` is the game's moves without those that were undone. The numbers count its moves.

    A win was found after `winnable_until` of them, and `win` is that win. It is proved that none
    is left after `lost_from`. Each is None if there is no such point.

    If the two are neighbours, `line[winnable_until]` lost the game and `better`, which starts
    `win`, would have kept it. `mistake` is then True if nothing was hidden or the hint would have
    kept the win, False if the hint would have lost it too, and None if that could not be settled.
    `better` may be only a turn of the stock; `key_move` is the first move that matters.
    """

    line: list[str]
    winnable_until: int | None
    win: list[str]
    lost_from: int | None
    better: str | None = None
    mistake: bool | None = None
    key_move: str | None = None


def review(game: Game) -> Review:
    """Review a game, finished or not. It is left unchanged, and equal games get equal reviews."""
    # The indexes in the log of the moves that were not undone.
    standing: list[int] = []
    for index, move in enumerate(game.moves):
        if move == UNDO:
            standing.pop()
        else:
            standing.append(index)
    line = [game.moves[index] for index in standing]
    if game.won:
        return Review(line, len(line), [], None)

    table = table_of(Game(game.name, game.deal))
    prover = variant_named(game.name).prover(table, _BUDGET)
    positions = [prover.position_of(table)]
    for move in line:
        table.redo(move)
        positions.append(prover.position_of(table))
    won, lost = _bounds(prover, positions)
    lost_from = lost if lost <= len(line) else None
    if won < 0:
        return Review(line, None, [], lost_from)

    win = _win(prover, Game(game.name, game.deal, line[:won]))
    if lost_from != won + 1:
        return Review(line, won, win, lost_from)
    # Replay the undone moves too, because the player remembers the cards that they uncovered.
    before = Game(game.name, game.deal, game.moves[: standing[won]])
    mistake: bool | None = True
    if None in before.seen().cards:
        hinted = _follow_hint(before)
        verdict = _verdict(prover, prover.position_of(table_of(before)), _KEPT_BACK)
        mistake = {"won": True, "lost": False, "unknown": None}[verdict]
        if mistake and hinted:
            win = hinted + _win(prover, before)
        elif mistake:
            # The hint saw a dead end here, so it would not have kept the win.
            mistake = False
    key = key_move(Game(game.name, game.deal, line[:won]), win, line[won])
    return Review(line, won, win, lost_from, win[0], mistake, key)


def key_move(game: Game, win: Sequence[str], played: str) -> str:
    """The move of `win`, a winning line from `game`, to recommend in place of `played`.

    It is the first that is neither `played` itself, made later, nor routine: a safe card sent
    home, or a turn of a stock that comes round again and again.
    """
    variant, table = variant_named(game.name), table_of(game)

    def meaning(move: str) -> object:
        return table.notation[move][1] if move in table.notation else move

    for move in win:
        if meaning(move) != meaning(played) and move not in variant.routine_moves(table):
            return move
        table.redo(move)
    return next(move for move in win if move != TURN)


def _bounds(prover: Prover[Any, Any], positions: Sequence[Any]) -> tuple[int, int]:
    """The indexes of the last position proved winnable and of the first proved lost.

    They are -1 and `len(positions)` if there is none.
    A win from one position is a win from all before it, and a loss holds for all after it.
    """
    won, lost = -1, len(positions)

    def settle(index: int, budget: int) -> Verdict:
        nonlocal won, lost
        verdict = _verdict(prover, positions[index], budget)
        if verdict == "won":
            won = index
        elif verdict == "lost":
            lost = index
        return verdict

    settle(lost - 1, _FIRST_LOOK)
    for look, effort in _ROUNDS:
        while won + 1 < lost:
            # Wins are cheap to find, so short searches get close to the last of them.
            ceiling = lost
            while won + 1 < ceiling:
                middle = (won + ceiling) // 2
                if settle(middle, min(look, prover.budget - _KEPT_BACK)) != "won":
                    ceiling = middle
            budget = min(effort, prover.budget - _KEPT_BACK)
            if won + 1 < lost and settle(won + 1, budget) == "unknown":
                break
    floor = won + 1
    while floor + 1 < lost:
        middle = (floor + lost) // 2
        if settle(middle, min(prover.budget, _KEPT_BACK) // 3) != "lost":
            floor = middle
    return won, lost


def _verdict(prover: Prover[Any, Any], position: Any, budget: int) -> Verdict:
    # A family's shortcuts find most wins at once, and are little help with the rest.
    verdict = prover.verdict(position, min(budget, _FIRST_LOOK))
    if verdict == "unknown" and budget > _FIRST_LOOK:
        return prover.verdict(position, budget, shortcuts=False)
    return verdict


def _win(prover: Prover[Any, Any], game: Game) -> list[str]:
    return [] if game.won else checked_win(game, prover.win(table_of(game)))


def _follow_hint(game: Game) -> list[str]:
    """Play hints until one turns up an unseen card that is in play, and return them.

    The first alone says too little: it is often a turn of the stock or a safe card.
    """
    table = table_of(game)
    unseen = table.unseen_in_play
    moves: list[str] = []
    while table.unseen_in_play == unseen and len(moves) < _MOST_HINTS:
        move = hint(game.seen()).move
        if move is None:
            break
        game.play(move)
        table.redo(move)
        moves.append(move)
    return moves
