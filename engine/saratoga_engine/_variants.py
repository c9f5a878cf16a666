"""The six games, as data."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cache

from saratoga_engine._cards import DECK, KINGS, RANK, RED, Card


class Build(Enum):
    """Which suits go on one another in a column."""

    ANY_SUIT = "any suit"
    ALTERNATE_COLOURS = "alternate colours"


class Space(Enum):
    """The cards that may start an empty column."""

    ANY = frozenset(DECK)
    KING = KINGS


@dataclass(frozen=True, slots=True)
class Canfield:
    draw: int


@dataclass(frozen=True, slots=True)
class Canister:
    builds: Build
    moves_runs: bool
    space_takes: Space


VARIANTS: Mapping[str, Canfield | Canister] = {
    "canfield-3": Canfield(draw=3),
    "canfield-1": Canfield(draw=1),
    "canister": Canister(Build.ANY_SUIT, moves_runs=True, space_takes=Space.ANY),
    "american-canister": Canister(Build.ALTERNATE_COLOURS, moves_runs=True, space_takes=Space.ANY),
    "bucket": Canister(Build.ALTERNATE_COLOURS, moves_runs=False, space_takes=Space.ANY),
    "british-canister": Canister(Build.ALTERNATE_COLOURS, moves_runs=False, space_takes=Space.KING),
}
GAMES: tuple[str, ...] = tuple(VARIANTS)


def variant_named(name: str) -> Canfield | Canister:
    if name not in VARIANTS:
        raise ValueError(f"There is no game {name!r:.40}. Choose from {', '.join(GAMES)}")
    return VARIANTS[name]


@cache
def hosts(builds: Build, *, goes_round: bool) -> Mapping[Card, frozenset[Card]]:
    """For each card, those that it may lie on in a column."""

    def fits(card: Card, host: Card) -> bool:
        step = RANK[host] - RANK[card]
        in_rank = step == 1 or (goes_round and step == -12)
        return in_rank and (builds is Build.ANY_SUIT or (card in RED) != (host in RED))

    return {card: frozenset(host for host in DECK if fits(card, host)) for card in DECK}
