"""The commands that need only the engine: deal, verify, solve, autoplay and find-deals."""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Callable
from itertools import chain

from saratoga._cli.games_arguments import add_game, count, deal_range, keep_errors_to_one_line
from saratoga._cli.games_output import (
    Command,
    draw,
    ends_quietly_on_closed_pipe,
    print_above,
    progress_bar,
)
from saratoga._cli.games_supply import find_deals
from saratoga._cli.options import Commands
from saratoga_engine import MAX_DEAL, Game, MoveError, hint, solve

_NOT_WON, _BAD_MOVE = 1, 3

# How a deal ended, its line of text, and its JSON fields.
_Outcome = tuple[str, str, dict[str, object]]


def register(commands: Commands) -> None:
    def add(name: str, run: Command, summary: str, details: str = "") -> argparse.ArgumentParser:
        description = f"{summary[0].upper()}{summary[1:]}. {details}"
        parser = commands.add_parser(name, help=summary, description=description)
        parser.set_defaults(run=ends_quietly_on_closed_pipe(run))
        keep_errors_to_one_line(parser)
        add_game(parser)
        parser.add_argument("--json", action="store_true", help="print JSON, for programs")
        return parser

    deal = add("deal", _deal, "print a deal's opening board")
    verify = add(
        "verify",
        _verify,
        "replay a game's moves",
        "Exits with 0 for a win, 1 for legal moves that do not win, and 3 for a bad move.",
    )
    for parser in (deal, verify):
        parser.add_argument("deal", metavar="N", type=count, help="a deal number")
    # With nargs="*", argparse would refuse moves that come after --json.
    moves = verify.add_argument("moves", metavar="MOVE", nargs="+", help="default: standard input")
    moves.required = False

    solver = add("solve", _solve, "search deals for a win, with every card known")
    solver.add_argument(
        "--budget", metavar="POSITIONS", type=count, help="give up on a deal after this many"
    )
    player = add("autoplay", _autoplay, "play deals by following the hint, never undoing")
    for parser in (solver, player):
        parser.add_argument(
            "deals", metavar="N", type=deal_range, nargs="+", help="a number, or a range: 1-200"
        )

    finder = add(
        "find-deals",
        find_deals,
        "print deal numbers that the solver wins",
        "Exits with 1 if it reaches --stop first.",
    )
    finder.add_argument("--count", type=count, default=10, help="how many (default: 10)")
    finder.add_argument(
        "--start", metavar="N", type=count, help="first number (default: after the shipped list)"
    )
    finder.add_argument("--stop", metavar="N", type=count, default=MAX_DEAL, help="last number")


def _picture(game: Game) -> str:
    return f"{game.name} #{game.deal}\n\n{draw(game.view())}"


def _counted_moves(moves: list[str]) -> str:
    return "1 move" if len(moves) == 1 else f"{len(moves)} moves"


def _deal(args: argparse.Namespace) -> int:
    game = Game(args.game, args.deal)
    print(json.dumps(game.view()) if args.json else _picture(game))
    return 0


def _verify(args: argparse.Namespace) -> int:
    text = " ".join(args.moves) if args.moves else _standard_input()
    game = Game(args.game, args.deal)
    error = None
    for position, move in enumerate(text.split(), start=1):
        try:
            game.play(move)
        except MoveError as refusal:
            error = {"position": position, "move": move[:12], "message": str(refusal)}
            print(f"Move {position}, {move[:12]!r}: {refusal}", file=sys.stderr)
            break
    if args.json:
        report = {
            "won": game.won,
            "home": game.home,
            "board": game.view(),
            "legal": game.legal_moves(),
        }
        print(json.dumps(report | {"error": error} if error else report))
    elif game.won:
        print(f"Won in {_counted_moves(game.moves)}.")
    else:
        legal = game.legal_moves() + (["FINISH"] if game.view()["can_finish"] else [])
        print(f"{_picture(game)}\n\nNot won: {game.home} home after {_counted_moves(game.moves)}.")
        print(f"Legal: {' '.join(legal) or 'nothing'}")
    if error:
        return _BAD_MOVE
    return 0 if game.won else _NOT_WON


def _standard_input() -> str:
    if sys.stdin is None:
        return ""
    if sys.stdin.isatty():
        print("Type the moves, then Ctrl-D.", file=sys.stderr)
    # Bytes that are not text should end as a bad move with a position, like any other.
    return sys.stdin.buffer.read().decode("utf-8-sig", errors="replace")


def _solve(args: argparse.Namespace) -> int:
    def attempt(deal: int) -> _Outcome:
        solution = solve(args.game, deal, args.budget)
        text = {
            "won": f"won in {_counted_moves(solution.moves)}: {' '.join(solution.moves)}",
            "lost": "lost: no line wins",
            "unknown": "unknown: the budget ran out",
        }[solution.verdict]
        return solution.verdict, text, {"verdict": solution.verdict, "moves": solution.moves}

    return _each_deal(args, attempt)


def _autoplay(args: argparse.Namespace) -> int:
    def attempt(deal: int) -> _Outcome:
        game = Game(args.game, deal)
        while move := hint(game.seen()).move:
            game.play(move)
        ending = "won in" if game.won else f"stuck with {game.home} home after"
        text = " ".join([f"{ending} {_counted_moves(game.moves)}:", *game.moves]).rstrip(":")
        return "won" if game.won else "stuck", text, {"won": game.won, "moves": game.moves}

    return _each_deal(args, attempt)


def _each_deal(args: argparse.Namespace, attempt: Callable[[int], _Outcome]) -> int:
    """Print one line a deal, and for people a tally on standard error."""
    total = sum(map(len, args.deals))
    tally: Counter[str] = Counter()
    with progress_bar(total) as bar:
        for deal in chain.from_iterable(args.deals):
            ending, text, fields = attempt(deal)
            tally[ending] += 1
            print_above(
                bar, json.dumps({"deal": deal, **fields}) if args.json else f"#{deal} {text}"
            )
            bar.update()
    if total > 1 and not args.json:
        endings = ", ".join(f"{times} {ending}" for ending, times in tally.most_common())
        print(f"{total} deals: {endings}", file=sys.stderr)
    return 0
