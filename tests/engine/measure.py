"""Measures the engine for docs/contributors/solver.md: python -m tests.engine.measure --help.

Times are CPU times, so other work on the machine barely affects them.
"""

import argparse
import statistics
from collections import Counter
from itertools import count, islice
from time import process_time

from saratoga_engine import GAMES, Game, find_winnable, hint, review, shipped_deals, solve
from tests.engine.playing import forget_plans, percent_errors, played_carelessly
from tests.engine.reference import SURVEYS

# Ten times what the server spends on a deal, so that hard deals are measured too.
FRESH_BUDGET = 10_000


def timed(function, *args):
    start = process_time()
    result = function(*args)
    return result, (process_time() - start) * 1000


def spread(times):
    p95 = sorted(times)[len(times) * 95 // 100]
    return f"median {statistics.median(times):.1f}, p95 {p95:.0f}, max {max(times):.0f} ms"


def share(part, whole):
    return f"{part} of {whole} ({part / whole:.1%})"


def solver(name, deals):
    """Verdicts and times at the default budget."""
    solutions, times = zip(*(timed(solve, name, deal) for deal in deals), strict=True)
    verdicts = Counter(solution.verdict for solution in solutions)
    return f"won {share(verdicts['won'], len(deals))}, lost {verdicts['lost']}; {spread(times)}"


def supply(name, deals):
    """Finding as many proven deals afresh."""
    numbers = count(5_000_001)
    times = [timed(find_winnable, name, numbers)[1] for _ in deals]
    return f"mean {statistics.mean(times):.0f}, {spread(times)}"


def autoplay(name, deals):
    """Following the hint alone. One hint in 20 is timed, with no plan left in memory."""
    won, times = 0, []
    for deal in deals:
        game = Game(name, deal)
        while True:
            if (deal + len(game.moves)) % 20:
                advice = hint(game.seen())
            else:
                forget_plans()
                advice, time = timed(hint, game.seen())
                times.append(time)
            if advice.move is None:
                break
            game.play(advice.move)
        won += game.won
    return f"won {share(won, len(deals))}; {len(times)} hints: {spread(times)}"


def reviews(name, deals):
    """Reviewing those of the deals that careless play loses."""
    found, times = [], []
    for deal in deals:
        forget_plans()
        verdict, time = timed(review, played_carelessly(name, deal))
        if verdict.winnable_until != len(verdict.line):
            found.append(verdict)
            times.append(time)
    exact = [verdict.mistake for verdict in found if verdict.better]
    return (
        f"exact {share(len(exact), len(found))}, mistakes {dict(Counter(exact))}; {spread(times)}"
    )


def percent(name, deals):
    """How far `percent` is from the share of card moves made, along the solver's wins."""
    errors = [error for deal in deals for error in percent_errors(name, deal)]
    return f"mean {statistics.mean(errors):.1f} points off"


def move(name, deals):
    """A move along the solver's wins, and reading `percent` after it: the best of five runs."""
    wins = [(deal, solve(name, deal).moves) for deal in deals]

    def replay(games, read):
        for game, line in games:
            for move in line:
                game.play(move)
                if read:
                    _ = game.percent

    def microseconds(read):
        runs = [[(Game(name, deal), line) for deal, line in wins] for _ in range(5)]
        best = min(timed(replay, games, read)[1] for games in runs)
        return best * 1000 / sum(len(line) for _, line in wins)

    alone = microseconds(read=False)
    return f"a move {alone:.1f} µs, percent {microseconds(read=True) - alone:.1f} µs"


def chosen_deals(name, source, start):
    if source == "listed":
        return SURVEYS[name]["won"] if name in SURVEYS else []
    if source == "any":
        return count(start)
    if source == "shipped":
        return shipped_deals(name)
    return (deal for deal in count(start) if solve(name, deal, FRESH_BUDGET).moves)


def main():
    measures = {
        measure.__name__: measure for measure in (solver, supply, autoplay, reviews, percent, move)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("games", nargs="+", choices=GAMES)
    parser.add_argument("--deals", choices=["listed", "shipped", "fresh", "any"], default="listed")
    parser.add_argument("--start", type=int, default=7_000_001, help="first fresh number to try")
    parser.add_argument("--count", type=int, default=200, help="at most this many deals")
    args = parser.parse_args()
    for name in args.games:
        deals = list(islice(chosen_deals(name, args.deals, args.start), args.count))
        print(name, measures[args.measure](name, deals) if deals else "no such deals", flush=True)


if __name__ == "__main__":
    main()
