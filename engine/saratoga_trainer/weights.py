"""A file of weights, as the engine reads it and as one flat list."""

import tomllib
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeAlias

# A parsed file: each name has a number, a list of numbers, or a table of those.
Tree: TypeAlias = dict[str, Any]

_HEADING = "# The hint's weights. `Weights` in the family's prospects.py says what each means.\n"


def flattened(tree: Tree) -> list[float]:
    return [number for _, value in _entries(tree) for number in _listed(value)]


def refilled(tree: Tree, numbers: Iterable[object]) -> Tree:
    """A tree of the same shape, with these in place of its numbers."""
    supply = iter(numbers)

    def fill(value: object) -> object:
        if isinstance(value, dict):
            return {name: fill(inner) for name, inner in value.items()}
        return list(map(fill, value)) if isinstance(value, list) else next(supply)

    return {name: fill(value) for name, value in tree.items()}


def to_toml(tree: Tree) -> str:
    """One line for each name, with the numbers in columns."""
    entries = list(_entries(tree))
    width = max(len(name) for name, _ in entries)
    lines = [_HEADING]
    for name, value in entries:
        numbers = ", ".join(f"{number:4g}" for number in _listed(value))
        lines.append(f"{name:{width}} = {f'[{numbers}]' if isinstance(value, list) else numbers}\n")
    return "".join(lines)


def from_toml(text: str, like: Tree) -> Tree:
    """Raises ValueError unless the text has the same names and sizes as `like`, in its order."""
    tree = tomllib.loads(text)
    if _shape(tree) != _shape(like):
        raise ValueError("its names, or the kinds or sizes of its values, are not this game's")
    return tree


def _shape(tree: Tree) -> list[tuple[str, bool, list[bool]]]:
    return [
        (name, isinstance(value, list), [type(each) in (int, float) for each in _listed(value)])
        for name, value in _entries(tree)
    ]


def _entries(tree: Tree, prefix: str = "") -> Iterator[tuple[str, float | list[float]]]:
    for name, value in tree.items():
        if isinstance(value, dict):
            yield from _entries(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def _listed(value: float | list[float]) -> Sequence[float]:
    return value if isinstance(value, list) else [value]
