"""How the game commands print boards and progress, and stop when their pipe is closed."""

import argparse
import functools
import os
import sys
from collections.abc import Callable, Iterator
from itertools import zip_longest
from typing import TYPE_CHECKING, NoReturn

from saratoga_engine import Board, Game

if TYPE_CHECKING:
    from tqdm import tqdm

Command = Callable[[argparse.Namespace], int]

# What a shell reports for a program that SIGPIPE ended.
_CLOSED_PIPE = 141

# Where the slots lie.
_PEAKS = ("   x     x     x", "  x x   x x   x x", " x" * 9, "x " * 10)
_PYRAMID = tuple(" " * (7 - cards) + "x " * cards for cards in range(1, 8))


def counted_moves(moves: list[str]) -> str:
    return "1 move" if len(moves) == 1 else f"{len(moves)} moves"


def picture(game: Game) -> str:
    return f"{game.name} #{game.deal}\n\n{_drawn(game.view())}"


def _drawn(board: Board) -> str:
    """The board as text, with each column's top card lowest and ## for a face-down card."""
    layout = _slots(board) if "slots" in board else _columns(board)
    return "\n".join([*_piles(board), "", *(line.rstrip() for line in layout)])


def _piles(board: Board) -> Iterator[str]:
    if "completed" in board:
        yield f"Completed    {' '.join(board['completed']) or '--'}"
    elif "slots" not in board:
        yield f"Foundations  {_row(board['foundations'])}  (base {board['base']})"
    if "cells" in board:
        yield f"Cells        {_row(board['cells'])}"
    if board["reserve_count"]:
        yield f"Reserve      {board['reserve_top']}  ({board['reserve_count']} in all)"
    if not (board["stock_count"] or board["waste_count"]):
        return
    if "completed" not in board:
        yield f"Waste        {' '.join(board['waste']) or '--'}  ({board['waste_count']} in all)"
    if "redeals" in board:
        yield f"Stock        {board['stock_top'] or '--'}  ({board['stock_count']} in all)"
        yield f"Redeals      {board['redeals']}"
    else:
        yield f"Stock        {board['stock_count']}"


def _columns(board: Board) -> list[str]:
    piles = zip_longest(board.get("face_down", ()), board["columns"])
    columns = [["##"] * (face_down or 0) + face_up for face_down, face_up in piles]
    numbers = [f"{number:>2}" for number in range(1, len(columns) + 1)]
    return list(map("  ".join, [numbers, *zip_longest(*columns, fillvalue="  ")]))


def _slots(board: Board) -> Iterator[str]:
    cards = iter(board["slots"])
    for row in _PYRAMID if "redeals" in board else _PEAKS:
        faces = (next(cards) or "--" if mark == "x" else "  " for mark in row)
        yield "".join(faces).replace("?", "##")


def _row(cards: list[str | None]) -> str:
    return " ".join(card or "--" for card in cards)


def progress_bar(total: int | None) -> "tqdm[NoReturn]":
    """A bar on standard error. It appears only on a terminal, and only once a run proves long."""
    # Imported here because it would add to the start of every other command.
    from tqdm import tqdm

    return tqdm(total=total, unit=" deals", delay=1, leave=False, disable=None)


def print_above(bar: "tqdm[NoReturn]", line: str) -> None:
    bar.clear()
    print(line, flush=True)


def ends_quietly_on_closed_pipe(command: Command) -> Command:
    @functools.wraps(command)
    def run(args: argparse.Namespace) -> int:
        try:
            status = command(args)
            sys.stdout.flush()
        except BrokenPipeError:
            # Python flushes once more on exit, and would report the same error there.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return _CLOSED_PIPE
        return status

    return run
