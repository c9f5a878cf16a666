"""Finds a position's features by running the engine's own judgement on unknown weights.

A position's worth is linear in the weights, so the factor of each unknown is its feature. The
trainer therefore has no list of features to keep in step with the engine's.
"""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Linear:
    """A constant, plus a multiple of each of some numbered unknowns."""

    factors: dict[int, float]
    constant: float = 0

    def __add__(self, other: "Linear | float") -> "Linear":
        if not isinstance(other, Linear):
            return Linear(self.factors, self.constant + other)
        factors = self.factors.copy()
        for unknown, factor in other.factors.items():
            factors[unknown] = factors.get(unknown, 0) + factor
        return Linear(factors, self.constant + other.constant)

    def __mul__(self, scale: float) -> "Linear":
        if isinstance(scale, Linear):
            raise TypeError("A position's worth must be linear in the weights")
        factors = {unknown: factor * scale for unknown, factor in self.factors.items() if scale}
        return Linear(factors, self.constant * scale)

    __radd__, __rmul__ = __add__, __mul__

    def __truediv__(self, divisor: float) -> "Linear":
        return self * (1 / divisor)

    def __neg__(self) -> "Linear":
        return self * -1

    def __sub__(self, other: "Linear | float") -> "Linear":
        return self + -other


def unknowns(count: int) -> list[Linear]:
    return [Linear({index: 1}) for index in range(count)]
