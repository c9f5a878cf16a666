"""`saratoga find-deals`: extends a list of proven deal numbers."""

import argparse
import json
import sys

from saratoga._cli.games_arguments import BAD_USAGE
from saratoga._cli.games_output import print_above, progress_bar
from saratoga_engine import Game, find_winnable, shipped_deals, solve

# About one deal in a hundred scores this much or more.
_DEEP_ENOUGH = 1127
_RANKS = {rank: value for value, rank in enumerate("A23456789TJQK", start=1)}


def _high_card_depth(game: str, deal: int) -> int:
    """The sum of each card's rank times the number of cards on it."""
    return sum(
        _RANKS[card[0]] * above
        for column in Game(game, deal).view()["columns"]
        for above, card in enumerate(reversed(column))
    )


def _is_won(game: str, deal: int) -> bool:
    if game != "british-canister":
        return find_winnable(game, [deal]) is not None
    # Wins are so rare here that only the likeliest deals are worth a search, and those a full one.
    return _high_card_depth(game, deal) >= _DEEP_ENOUGH and solve(game, deal).verdict == "won"


def find_deals(args: argparse.Namespace) -> int:
    start = args.start or max(shipped_deals(args.game)) + 1
    if start > args.stop:
        print(f"saratoga find-deals: the start, {start:,}, is after --stop", file=sys.stderr)
        return BAD_USAGE
    missing = args.count
    with progress_bar(total=None) as bar:
        for deal in range(start, args.stop + 1):
            if _is_won(args.game, deal):
                print_above(bar, json.dumps({"deal": deal}) if args.json else str(deal))
                missing -= 1
                if not missing:
                    return 0
            bar.update()
    found = f"found only {args.count - missing} of {args.count}"
    print(f"saratoga find-deals: {found} from {start:,} to {args.stop:,}", file=sys.stderr)
    return 1
