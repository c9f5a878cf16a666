"""How the game commands print boards and progress, and stop when their pipe is closed."""

import argparse
import functools
import os
import sys
from collections.abc import Callable
from itertools import zip_longest
from typing import TYPE_CHECKING, NoReturn

from saratoga_engine import Board, Game

if TYPE_CHECKING:
    from tqdm import tqdm

Command = Callable[[argparse.Namespace], int]

# What a shell reports for a program that SIGPIPE ended.
_CLOSED_PIPE = 141


def counted_moves(moves: list[str]) -> str:
    return "1 move" if len(moves) == 1 else f"{len(moves)} moves"


def picture(game: Game) -> str:
    return f"{game.name} #{game.deal}\n\n{_drawn(game.view())}"


def _drawn(board: Board) -> str:
    """The board as text, with each column's top card lowest and ## for a face-down card."""
    lines = [f"Foundations  {_row(board['foundations'])}  (base {board['base']})"]
    if "cells" in board:
        lines += [f"Cells        {_row(board['cells'])}"]
    if board["reserve_count"]:
        lines += [f"Reserve      {board['reserve_top']}  ({board['reserve_count']} in all)"]
    if board["stock_count"] or board["waste_count"]:
        lines += [
            f"Waste        {' '.join(board['waste']) or '--'}  ({board['waste_count']} in all)",
            f"Stock        {board['stock_count']}",
        ]
    piles = zip_longest(board.get("face_down", ()), board["columns"])
    columns = [["##"] * (face_down or 0) + face_up for face_down, face_up in piles]
    lines += ["", "  ".join(f"{number:>2}" for number in range(1, len(columns) + 1))]
    lines += ["  ".join(row).rstrip() for row in zip_longest(*columns, fillvalue="  ")]
    return "\n".join(lines)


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
