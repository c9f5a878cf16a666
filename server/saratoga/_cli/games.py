"""The commands that need only the engine: deal, verify, solve, autoplay and find-deals."""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Callable
from itertools import chain

from saratoga._cli import games_verify
from saratoga._cli.games_arguments import (
    BAD_USAGE,
    add_game,
    count,
    deal_range,
    keep_errors_to_one_line,
)
from saratoga._cli.games_output import (
    Command,
    counted_moves,
    ends_quietly_on_closed_pipe,
    picture,
    print_above,
    progress_bar,
)
from saratoga._cli.options import Commands
from saratoga._races.rare_deals import RARE_GAME, is_rare_win
from saratoga_engine import (
    DIFFICULTIES,
    MAX_DEAL,
    Game,
    find_winnable,
    grade,
    hint,
    shipped_deals,
    solve,
)

# How a deal ended, its line of text, and its JSON fields.
_Outcome = tuple[str, str, dict[str, object]]


def register(commands: Commands) -> None:
    def add(name: str, run: Command, summary: str, details: str = "") -> argparse.ArgumentParser:
        description = f"{summary[0].upper()}{summary[1:]}. {details}"
        parser = commands.add_parser(name, help=summary, description=description)
        parser.set_defaults(run=ends_quietly_on_closed_pipe(run))
        keep_errors_to_one_line(parser)
        parser.add_argument("--json", action="store_true", help="print JSON, for programs")
        return parser

    deal = add("deal", _deal, "print a deal's opening board")
    add_game(deal)
    deal.add_argument("deal", metavar="N", type=count, help="a deal number")

    verifier = add(
        "verify",
        games_verify.verify,
        "replay a game's moves",
        "Exits with 0 for a win, 1 for legal moves that do not win, and 3 for a bad move.",
    )
    games_verify.add_arguments(verifier)

    solver = add("solve", _solve, "search deals for a win, with every card known")
    solver.add_argument(
        "--budget", metavar="POSITIONS", type=count, help="give up on a deal after this many"
    )
    player = add("autoplay", _autoplay, "play deals by following the hint, never undoing")
    for parser in (solver, player):
        add_game(parser)
        parser.add_argument(
            "deals", metavar="N", type=deal_range, nargs="+", help="a number, or a range: 1-200"
        )

    finder = add(
        "find-deals",
        _find_deals,
        "print deal numbers that the solver wins",
        "Exits with 1 if it reaches --stop first.",
    )
    add_game(finder)
    finder.add_argument("--count", type=count, default=10, help="how many (default: 10)")
    finder.add_argument(
        "--start", metavar="N", type=count, help="first number (default: after the shipped list)"
    )
    finder.add_argument("--stop", metavar="N", type=count, default=MAX_DEAL, help="last number")
    finder.add_argument("--grade", action="store_true", help="print each deal's difficulty too")
    finder.add_argument(
        "--difficulty", type=str.lower, choices=DIFFICULTIES, help="only deals of this difficulty"
    )


def _deal(args: argparse.Namespace) -> int:
    game = Game(args.game, args.deal)
    print(json.dumps(game.view()) if args.json else picture(game))
    return 0


def _solve(args: argparse.Namespace) -> int:
    def attempt(deal: int) -> _Outcome:
        solution = solve(args.game, deal, args.budget)
        text = {
            "won": f"won in {counted_moves(solution.moves)}: {' '.join(solution.moves)}",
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
        text = " ".join([f"{ending} {counted_moves(game.moves)}:", *game.moves]).rstrip(":")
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


def _found(args: argparse.Namespace, deal: int) -> dict[str, object] | None:
    """What to print of a deal, if it is one of those asked for."""
    game = args.game
    if not (is_rare_win(deal) if game == RARE_GAME else find_winnable(game, [deal])):
        return None
    difficulty = grade(game, deal) if args.grade or args.difficulty else None
    if args.difficulty not in (None, difficulty):
        return None
    return {"deal": deal, "difficulty": difficulty} if args.grade else {"deal": deal}


def _find_deals(args: argparse.Namespace) -> int:
    start = args.start or max(shipped_deals(args.game)) + 1
    if start > args.stop:
        print(f"saratoga find-deals: the start, {start:,}, is after --stop", file=sys.stderr)
        return BAD_USAGE
    missing = args.count
    with progress_bar(total=None) as bar:
        for deal in range(start, args.stop + 1):
            if fields := _found(args, deal):
                text = " ".join(map(str, fields.values()))
                print_above(bar, json.dumps(fields) if args.json else text)
                missing -= 1
                if not missing:
                    return 0
            bar.update()
    found = f"found only {args.count - missing} of {args.count}"
    print(f"saratoga find-deals: {found} from {start:,} to {args.stop:,}", file=sys.stderr)
    return 1
