"""Plays a deal, and asks the solver at each stage which of several choices keep the win.

The solver sees every card, but only to label the choices: their features come from what a player
could see. Playing each choice out instead gives far noisier labels for the same time.
"""

from collections.abc import Iterator
from random import Random
from typing import Any

from saratoga_engine._core.cards import DECK
from saratoga_engine._search.prover import Prover
from saratoga_engine._search.space import Position
from saratoga_trainer.families import RULES, Deal
from saratoga_trainer.linear import Linear, unknowns
from saratoga_trainer.weights import Tree, flattened, refilled

# Positions to expand: for a win from the deal, and for a win from a choice. A choice whose win is
# not found counts as losing.
_OPENING_BUDGET = 1_000
_LABELLING_BUDGET = 300
_BUDGET_OF_A_DEAL = 100_000
# Choices to try at each stage, beside the one that is worth most.
_ALTERNATIVES = 5


def leads(game: str, weights: Tree, seed: str) -> list[Linear]:
    """For pairs of a winning and a losing choice, the first's worth less the other's, as a formula.

    The cards are a shuffle that has no deal number, so no numbered deal is ever trained on.
    """
    rules, dice = RULES[game], Random(seed)
    cards, variant = dice.sample(DECK, len(DECK)), rules.variant(weights)
    prover = Prover(variant.spaces(variant.lay_out(cards))[:1], _BUDGET_OF_A_DEAL)
    symbolic = rules.deal(refilled(weights, unknowns(len(flattened(weights)))), cards)
    return list(_leads(rules.deal(weights, cards), symbolic, prover, dice))


def _leads(
    deal: Deal[Position], symbolic: Deal[Position], prover: Prover[Any, Position], dice: Random
) -> Iterator[Linear]:
    position = deal.start
    if prover.verdict(position, _OPENING_BUDGET) != "won":
        return
    while deal.has_a_guess(position):
        ends = deal.choices(position)
        tried = ends[:1] + dice.sample(ends[1:], min(_ALTERNATIVES, len(ends[1:])))
        won = [prover.verdict(end.position, _LABELLING_BUDGET) == "won" for end in tried]
        winners = [end for end, wins in zip(tried, won, strict=True) if wins]
        if not winners:
            return
        formula = symbolic.judge(position)
        for end, wins in zip(tried, won, strict=True):
            if not wins:
                yield formula(dice.choice(winners)) - formula(end)
        position = winners[0].position
