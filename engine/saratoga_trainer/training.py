"""Rounds of self-play, each with the weights that best explain all the rounds before it."""

from collections.abc import Iterator
from concurrent.futures import Executor
from functools import partial
from typing import NamedTuple

from saratoga_trainer.families import RULES
from saratoga_trainer.linear import Linear
from saratoga_trainer.regression import fit
from saratoga_trainer.self_play import leads
from saratoga_trainer.weights import Tree, flattened, refilled


class Round(NamedTuple):
    weights: Tree
    pairs: int  # Of choices, in all rounds so far.


def zeroed(game: str, weights: Tree) -> Tree:
    """All zero, except those that only steer the search, which no pair of choices can teach."""
    zeros = refilled(weights, [0] * len(flattened(weights)))
    return zeros | {name: weights[name] for name in RULES[game].family.steering}


def train(
    game: str, start: Tree, *, rounds: int, shuffles: int, seed: int, pool: Executor
) -> Iterator[Round]:
    """Each round plays so many new shuffles. The result does not depend on the pool's size."""
    family, weights = RULES[game].family, start
    pairs: list[Linear] = []
    for number in range(rounds):
        seeds = [f"{seed} {number} {shuffle}" for shuffle in range(shuffles)]
        for found in pool.map(partial(leads, game, weights), seeds):
            pairs += found
        fitted = fit(pairs, flattened(start), family.spread, family.unit)
        # Adding 0 turns -0.0 into 0.0.
        weights = refilled(start, [round(weight, family.decimals) + 0 for weight in fitted])
        yield Round(weights, len(pairs))
