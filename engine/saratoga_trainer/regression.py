"""Logistic regression with a Gaussian prior, by coordinate descent."""

from collections.abc import Sequence
from math import tanh

from saratoga_trainer.linear import Linear

_SWEEPS = 40


def fit(leads: Sequence[Linear], prior: Sequence[float], spread: float, unit: float) -> list[float]:
    """The weights that best explain why each winning choice beat its losing one.

    A lead is the winner's worth less the loser's. `unit` is the log odds that a lead of 1 stands
    for, and `spread` is how far a weight is expected to lie from its prior, in log odds.
    """
    weights = list(prior)
    odds = [unit * lead.constant for lead in leads]
    uses: list[list[tuple[int, float]]] = [[] for _ in prior]
    for row, lead in enumerate(leads):
        for index, factor in lead.factors.items():
            if factor:
                uses[index].append((row, unit * factor))
                odds[row] += unit * factor * prior[index]
    pull = (unit / spread) ** 2
    # The logistic loss never curves by more than 1/4, so no step overshoots.
    curvatures = [pull + sum(factor**2 for _, factor in rows) / 4 for rows in uses]
    for _ in range(_SWEEPS):
        for index, rows in enumerate(uses):
            slope = sum(factor * (1 - tanh(odds[row] / 2)) for row, factor in rows) / 2
            step = (slope - pull * (weights[index] - prior[index])) / curvatures[index]
            weights[index] += step
            for row, factor in rows:
                odds[row] += step * factor
    return weights
