"""Disguises a winning line, as a copier might."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import TypeVar

from saratoga._bench.simulated.sight import column_of
from saratoga._races.rules.games import has_foundations
from saratoga._races.rules.spider import columns_of, is_spider
from saratoga_engine import Board, Game, MoveError

# A card, and the card that it goes on, "F", "column" for an empty one, or "cell".
_Intent = tuple[str, str]
_Item = TypeVar("_Item")
_MOST_TURNS = 40


def padded(
    name: str, deal: int, line: Sequence[str], dice: Random, share: float, *, reorder: bool = True
) -> list[str]:
    """The same win, with each kind of disguise tried at about `share` of its card moves.

    There are undos, rounds of the stock, detours and other choices of cell or empty column.
    To `reorder` is also to swap neighbouring moves, and to send cards home earlier or later.
    """
    game, plan = Game(name, deal), []
    if not has_foundations(game.name):
        return _padded_as_written(name, deal, line, dice, share, reorder=reorder)
    for move in Game(name, deal, line).seen().path:
        if "-" in move:
            plan.append(_intent(game.view(copy=False), move))
        game.play(move)

    def keep_if_it_wins(changed: list[_Intent]) -> None:
        if _played(name, deal, changed).won:
            plan[:] = changed

    for _ in range(round(share * len(plan))):
        keep_if_it_wins(_with_detour(name, deal, plan, dice))
        if reorder:
            keep_if_it_wins(_swapped(plan, dice))
            keep_if_it_wins(_home_at_another_time(plan, dice))
    return _played(name, deal, plan, dice, share).moves


def _padded_as_written(
    name: str, deal: int, line: Sequence[str], dice: Random, share: float, *, reorder: bool
) -> list[str]:
    """For games with no choice of cell or space. Only in Spider can a card go and come back."""
    plan = list(Game(name, deal, line).seen().path)

    def keep_if_it_wins(changed: list[str]) -> None:
        with suppress(MoveError):
            if Game(name, deal, changed).won:
                plan[:] = changed

    for _ in range(round(share * len(plan))):
        if reorder:
            keep_if_it_wins(_swapped(plan, dice))
        if is_spider(name):
            at = dice.randrange(len(plan))
            if (there := dice.choice(Game(name, deal, plan[:at]).legal_moves())) != "S":
                source, target = columns_of(there)
                back = f"{there[:2]}@{target + 1}-{source + 1}"
                keep_if_it_wins([*plan[:at], there, back, *plan[at:]])
    game = Game(name, deal)
    for move in plan:
        if dice.random() < share:
            dither(game, dice)
        game.play(move)
    return game.moves


def _swapped(plan: list[_Item], dice: Random) -> list[_Item]:
    at = dice.randrange(len(plan) - 1)
    return [*plan[:at], plan[at + 1], plan[at], *plan[at + 2 :]]


def _home_at_another_time(plan: list[_Intent], dice: Random) -> list[_Intent]:
    plan = plan.copy()
    if homeward := [at for at, (_, onto) in enumerate(plan) if onto == "F"]:
        at = dice.choice(homeward)
        plan.insert(max(0, at + dice.randint(-6, 6)), plan.pop(at))
    return plan


def _with_detour(name: str, deal: int, plan: list[_Intent], dice: Random) -> list[_Intent]:
    """A card goes somewhere else, and a little later goes back or goes on its way."""
    at = dice.randrange(len(plan))
    game = _played(name, deal, plan[:at])
    board = game.view()
    moves = [move for move in game.legal_moves() if move[3:] not in ("", "F")]
    if not moves:
        return plan
    card, onto = _intent(board, dice.choice(moves))
    later = at + dice.randint(0, 3)
    source = column_of(board, card)
    if card in (card for card, _ in plan[at : later + 1]):
        return [*plan[:at], (card, onto), *plan[at:]]
    if source is not None:
        column = ["column", *board["columns"][source]]
        back = column[column.index(card) - 1]
    else:
        back = "F" if card in board["foundations"] else "cell"
    return [*plan[:at], (card, onto), *plan[at:later], (card, back), *plan[later:]]


def _intent(board: Board, move: str) -> _Intent:
    card, target = move.split("-")
    if target.isdigit():
        return card, ["column", *board["columns"][int(target) - 1]][-1]
    return card, "F" if target == "F" else "cell"


def _played(
    name: str, deal: int, plan: list[_Intent], dice: Random | None = None, share: float = 0
) -> Game:
    """The game as far as the plan is legal. With `dice`, it dithers, and picks spaces at random."""
    game = Game(name, deal)
    try:
        for card, onto in plan:
            if dice and dice.random() < share:
                dither(game, dice)
            _turn_to(game, card)
            targets = _targets(game.view(copy=False), onto)
            game.play(f"{card}-{dice.choice(targets) if dice else targets[0]}")
        game.play("FINISH")
    except (MoveError, IndexError):
        pass
    return game


def _targets(board: Board, onto: str) -> list[str]:
    if onto == "cell":
        return [
            cell for cell, card in zip("ABCD", board.get("cells", ()), strict=False) if not card
        ]
    tops = [column[-1] if column else "column" for column in board["columns"]]
    return ["F"] if onto == "F" else [str(at) for at, top in enumerate(tops, 1) if top == onto]


def _turn_to(game: Game, card: str) -> None:
    board = game.view(copy=False)
    on_show = (board["reserve_top"], *board["foundations"], *board.get("cells", ()))
    if card not in on_show and column_of(board, card) is None:
        for _ in range(_MOST_TURNS):
            if game.view(copy=False)["waste"][-1:] == [card]:
                return
            game.play("S")


def dither(game: Game, dice: Random) -> None:
    """Goes once round the stock if that changes nothing, then tries a few moves and undoes them."""
    before = game.view()
    if has_foundations(game.name) and before["stock_count"] and dice.random() < 0.5:
        for _ in range(_MOST_TURNS):
            game.play("S")
            if game.view(copy=False) == before:
                break
        else:
            for _ in range(_MOST_TURNS):
                game.play("U")
    # No move is tried that might win, since a win cannot be undone.
    tried, most_at_once = 0, 1 if has_foundations(game.name) else 13 if is_spider(game.name) else 2
    while (
        tried < dice.randint(1, 4)
        and game.home + most_at_once < game.goal
        and (moves := game.legal_moves())
    ):
        game.play(dice.choice(moves))
        tried += 1
    for _ in range(tried):
        game.play("U")
