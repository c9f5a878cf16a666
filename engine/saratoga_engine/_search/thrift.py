"""For games whose stock runs out, where having more of it left is never worse."""

from collections.abc import Hashable, Iterable
from typing import Any


class ThriftyKeys(set[Hashable]):
    """A set of (cards, stock spent). It also claims the same cards with more of the stock spent."""

    def __init__(self) -> None:
        super().__init__()
        self._least: dict[Hashable, int] = {}

    def __contains__(self, key: Any) -> bool:
        return key[0] in self._least and self._least[key[0]] <= key[1]

    def add(self, key: Any) -> None:
        if key not in self:
            self._least[key[0]] = key[1]
            super().add(key)

    def update(self, *others: Iterable[Hashable]) -> None:
        for keys in others:
            for key in keys:
                self.add(key)
