"""Fits the hint's weights for one game, and compares them with the shipped ones."""

import argparse
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from saratoga_engine._families.common.weights import shipped_weights
from saratoga_trainer.comparison import compare
from saratoga_trainer.families import RULES
from saratoga_trainer.training import train, zeroed
from saratoga_trainer.weights import Tree, from_toml, to_toml

_FIRST_TEST_DEAL = 7_000_001


def _at_least(least: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if int(text) < least:
            raise argparse.ArgumentTypeError(f"must be at least {least}")
        return int(text)

    return number


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "python -m saratoga_trainer",
        description=__doc__,
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    add = parser.add_argument
    add("game", choices=RULES)
    add("output", type=Path, help="the file to write, after each round")
    add("--start", default="zero", help="the weights to begin with: zero, shipped or a file")
    add("--rounds", type=_at_least(0), default=3, help="of self-play; 0 only compares")
    add("--shuffles", type=_at_least(1), default=200, help="to play in each round")
    add("--seed", type=int, default=1, help="of the shuffles")
    add("--test-deals", type=_at_least(0), default=100, help="to compare on; 0 only trains")
    add("--workers", type=_at_least(1), default=1, help="processes, which change no result")
    return parser


def _starting_weights(game: str, start: str, shipped: Tree) -> Tree:
    if start == "shipped":
        return shipped
    if start == "zero":
        return zeroed(game, shipped)
    return from_toml(Path(start).read_text(encoding="utf-8"), like=shipped)


def main() -> None:
    parser = _parser()
    args = parser.parse_args()
    game, shipped = args.game, shipped_weights(args.game)
    try:
        weights = _starting_weights(game, args.start, shipped)
    except (OSError, ValueError) as error:
        parser.error(f"cannot start from {args.start}: {error}")
    try:
        args.output.write_text(to_toml(weights), encoding="ascii")
    except OSError as error:
        parser.error(f"cannot write the weights: {error}")

    with ProcessPoolExecutor(args.workers) as pool:
        rounds = train(
            game, weights, rounds=args.rounds, shuffles=args.shuffles, seed=args.seed, pool=pool
        )
        for number, (weights, pairs) in enumerate(rounds, 1):
            args.output.write_text(to_toml(weights), encoding="ascii")
            print(f"Round {number}: fitted to {pairs:,} pairs of choices", flush=True)
        if args.test_deals:
            deals = range(_FIRST_TEST_DEAL, _FIRST_TEST_DEAL + args.test_deals)
            result = compare(game, weights, shipped, deals, pool)
            print(
                f"Of {result.played:,} deals, these weights win"
                f" {result.both_won + result.only_new_won:,} and the shipped ones"
                f" {result.both_won + result.only_old_won:,}:"
                f" {100 * result.gain:+.1f} ± {100 * result.margin:.1f} points (95% interval)"
            )


if __name__ == "__main__":
    main()
