"""Judges a Canfield position without knowing the order of the reserve.

A card's distance is how many others must be played before some pile will take it. Its nearness is
1 at a distance of 0, and falls by a quarter with each further card.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from saratoga_engine._families.canfield.search import CanfieldSpace, Layout

# Cards of one rank and colour are alike in a column. Building down in alternate colours goes
# through all 26 such kinds before it comes round, so a kind is numbered by its place in that cycle.
_KIND = bytes(
    12 - card // 4 + 13 * ((card // 4 + (card & 3 in (1, 2))) % 2) for card in range(52)
).ljust(256)
_NEXT_KIND = [*range(1, 26), 0]

_FAR = 40
_NEARNESS = [0.75**distance for distance in range(_FAR)] + [0.0]
# Beyond this, distance says too little about the reserve's top card to steer a search.
_HORIZON = 8


@dataclass(frozen=True, eq=False, slots=True)
class Weights:
    """What each feature of a position adds to its worth."""

    talon_card: float
    column_card: float
    # Each rank by which the highest foundation leads the lowest.
    rank_between_foundations: float
    kind_on_top: float
    kind_in_talon: float
    # The share of the hidden cards that could be played at once, and their mean nearness.
    hidden_playable: float
    hidden_near: float
    # The nearness of a column's bottom card. A column that can leave makes room for any card.
    column_near_column: float
    column_near_home: float
    # The distance of the next reveal. It is 0 at the end of a stage, so it only steers the search.
    goal_distance: float
    # Draw three only, where the stock seizes up once no card that it brings up can be played.
    plays_on_offer: float = 0
    card_shifted: float = 0
    needed_card_buried: float = 0


class RevealSpace(CanfieldSpace):
    """Canfield as far as the next unseen card: the reserve's lowest `hidden` are stand-ins."""

    def __init__(self, draw: int, hidden: int) -> None:
        super().__init__(draw, hasty=True)
        self._hidden = hidden

    def is_goal(self, position: Layout) -> bool:
        return len(position.reserve) <= self._hidden if self._hidden else super().is_goal(position)


class ProspectSpace(RevealSpace):
    """Ranks positions by how well they would cope with whichever hidden card comes next."""

    crowding = 0.2
    step_price = 0.33
    turn_price = 0.02

    def __init__(self, draw: int, hidden: int, weights: Weights) -> None:
        super().__init__(draw, hidden)
        self._weights = weights

    def estimate(self, position: Layout) -> float:
        """The position's worth, negated. The trainer needs it to be linear in the weights."""
        columns, reserve, talon, _, wanted = position
        hidden, weights = self._hidden, self._weights
        talon_kinds = set(talon.translate(_KIND))
        tops = bytes([column[-1] for column in columns])
        top_kinds = set(tops.translate(_KIND))
        to_column = _column_distances(top_kinds, talon_kinds)
        to_home = _home_distances(wanted, talon + tops)
        worth = (
            weights.talon_card * len(talon)
            + weights.column_card * sum(map(len, columns))
            + weights.rank_between_foundations * (max(wanted) // 4 - min(wanted) // 4)
            + weights.kind_on_top * len(top_kinds)
            + weights.kind_in_talon * len(talon_kinds)
        )
        for card in reserve[:hidden]:
            distance = min(to_column[_KIND[card]], to_home[card])
            playable = 0 if distance else weights.hidden_playable
            worth += (playable + weights.hidden_near * _NEARNESS[distance]) / hidden
        goal_distance = min(to_column[_KIND[reserve[-1]]], to_home[reserve[-1]], _HORIZON)
        for column in columns:
            across, home = to_column[_KIND[column[0]]], to_home[column[0]]
            worth += weights.column_near_column * _NEARNESS[across]
            worth += weights.column_near_home * _NEARNESS[home]
            goal_distance = min(goal_distance, across, home + len(column) - 1)
        if known := len(reserve) - hidden:
            # An undo can leave several known cards in the way, and each must count.
            worth += weights.goal_distance * (goal_distance + (known - 1) * _HORIZON)
        if self._draw == 3:
            worth += _looseness(position, to_column, to_home, weights)
        return -worth


class FirstPassSpace(ProspectSpace):
    """In the first pass a turn shows new cards, so no plan looks beyond one."""

    def _turns_to(self, place: int, turned: int, size: int) -> int | None:
        return 0 if place + 1 == turned else None


def _column_distances(top_kinds: set[int], talon_kinds: set[int]) -> list[int]:
    """For each kind, its distance from a column, building with cards from the talon."""
    distances = [_FAR] * 26
    for top in top_kinds:
        kind, distance = _NEXT_KIND[top], 0
        while distance < distances[kind]:
            distances[kind] = distance
            if kind not in talon_kinds:
                break
            kind, distance = _NEXT_KIND[kind], distance + 1
    return distances


def _home_distances(wanted: Sequence[int], at_hand: bytes) -> list[int]:
    """For each card, its distance from its foundation, building with the cards at hand."""
    distances = [_FAR] * 56
    for card in wanted:
        distance = distances[card] = 0
        while card in at_hand:
            card, distance = card + 4, distance + 1
            distances[card] = distance
    return distances


def _looseness(
    position: Layout, to_column: Sequence[int], to_home: Sequence[int], weights: Weights
) -> float:
    """How freely a draw-three stock gives up its cards."""
    _, _, talon, turned, wanted = position
    size = len(talon)
    playable = [
        place for place, card in enumerate(talon) if not (to_column[_KIND[card]] and to_home[card])
    ]
    every_pass = [place for place in playable if place % 3 == 2 or place == size - 1]
    this_pass = [place for place in playable if place >= turned - 1 and (place - turned) % 3 == 2]
    worth: float = weights.plays_on_offer * len({*every_pass, *this_pass}) ** 0.5
    if every_pass:
        # A play shifts every card behind it, which brings new ones up.
        worth += weights.card_shifted * (size - every_pass[0])
    # So the cards at the front are the hardest to shift.
    for place, card in enumerate(talon[: min(size - 1, 8)]):
        if place % 3 != 2:
            worth += weights.needed_card_buried * _NEARNESS[place + (card - wanted[card & 3]) // 4]
    return worth
