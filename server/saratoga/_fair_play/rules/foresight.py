"""Notices a player who uncovers hidden cards just when they can be played.

Whatever an honest player does, the next card is equally likely to be any that they have not seen.
So the odds of each lucky card are known exactly, with no model of how honest people play.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import prod
from statistics import fmean

from saratoga._fair_play.rules.steps import DEALT, step_on
from saratoga._races.rules.games import has_foundations
from saratoga._races.rules.seat import Finding
from saratoga_engine import Board, Game, hides_cards

_RANKS = "A23456789TJQK"
# How much less often one who knew the cards would uncover a card that has no place, and would
# leave covered a card that has one.
_USELESS = 0.6
_MISSED = 0.1
# By Ville's inequality, chance reaches these odds in at most one game in so many.
_ODDS = 30


def foresight(name: str, deal: int, log: Sequence[str]) -> Finding | None:
    # `_wanted` knows only the games that build in alternate colours, and to foundations.
    applies = hides_cards(name) and has_foundations(name)
    luck = list(_luck(name, deal, log)) if applies else []
    if prod(luck) < _ODDS:
        return None
    return Finding("foresight", round(100 * fmean(odds > 1 for odds in luck)), len(luck))


def _luck(name: str, deal: int, log: Sequence[str]) -> Iterator[float]:
    """For each card first seen outside the stock, the odds that it was known. Chance averages 1."""
    game = Game(name, deal)
    unseen = {rank + suit for rank in _RANKS for suit in "CDHS"} - set(game.seen().cards)
    # For each pile, the cards that had a place when the stock was turned instead of its next card.
    missed: defaultdict[str, set[str]] = defaultdict(set)
    for move in log:
        piles = _uncovering_moves(game)
        if move == "S":
            for pile in piles.values():
                missed[pile] |= _wanted(game.view(copy=False))
        game.play(move)
        board = game.view(copy=False)
        tops = {board["reserve_top"], *(column[-1] for column in board["columns"] if column)}
        for new in unseen & tops:
            wanted, passed = _wanted(board, new), missed.pop(piles[move], set())
            likely = {
                card: (1 if card in wanted else _USELESS) * (_MISSED if card in passed else 1)
                for card in unseen
            }
            yield likely[new] / fmean(likely.values())
        unseen -= {*tops, *board["waste"]}


def _uncovering_moves(game: Game) -> dict[str, str]:
    """Each move that would turn up a card, with the pile that the card is in."""
    board = game.view(copy=False)
    steps = {move: step_on(game, move) for move in game.legal_moves() if move != "S"}
    return {
        move: step.source if "face_down" in board else "reserve"
        for move, step in steps.items()
        if step.off == DEALT and step.card not in board["waste"]
    }


def _wanted(board: Board, new: str = "") -> set[str]:
    """The cards that have a place to go, other than on the `new` card."""
    wanted = {
        (_RANKS[(_RANKS.index(top[0]) + 1) % 13] if top else board["base"]) + suit
        for suit, top in zip("CDHS", board["foundations"], strict=True)
    }
    for column in board["columns"]:
        if not column:
            wanted |= {"K" + suit for suit in "CDHS"}
        elif (top := column[-1]) != new:
            below = _RANKS[_RANKS.index(top[0]) - 1]
            wanted |= {below + suit for suit in ("CS" if top[1] in "DH" else "DH")}
    return wanted
