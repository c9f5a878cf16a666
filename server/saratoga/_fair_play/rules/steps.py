"""Reduces a log to its steps: what is left once all that a copier could add is taken away."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from saratoga._races.rules.spider import SpiderGame, columns_of, followed_game
from saratoga_engine import Board, Game

# Places that are not a card. An empty cell and an empty column are both a space.
HOME, SPACE, DEALT = "F", "_", "*"


class Step(NamedTuple):
    """A card move, told by cards rather than by the number of a column or a cell."""

    card: str
    onto: str
    # What it lay on. DEALT if it left the waste or the reserve, or turned up another card.
    off: str
    # The piles that it left and joined, as the notation names them.
    source: str
    target: str
    # Its index in the route.
    at: int

    @property
    def name(self) -> str:
        return self.card + self.onto

    @property
    def is_routine(self) -> bool:
        """Every win sends the same cards home, and often without being asked."""
        return self.onto == HOME and self.off != DEALT


@dataclass(frozen=True, slots=True)
class Route:
    """The moves of a log that led anywhere, as far as the first chance to finish."""

    game: str
    deal: int
    moves: list[str]
    # The index in the log of each move.
    logged_at: list[int]
    steps: list[Step]


def route_of(name: str, deal: int, log: Sequence[str]) -> Route:
    game = followed_game(name, deal)
    board = game.view(copy=False)
    # The positions on the way, in order, and the move that left each.
    reached = {_position(board): 0}
    taken: list[tuple[int, Step | None]] = []
    for index in _not_undone(log):
        if board["can_finish"]:
            break
        move = log[index]
        taken.append((index, None if move == "S" else step_on(game, move, len(taken))))
        game.play(move)
        board = game.view(copy=False)
        first_here = reached.setdefault(_position(board), len(taken))
        del taken[first_here:]
        while len(reached) > first_here + 1:
            reached.popitem()
    logged_at = [index for index, _ in taken]
    steps = _without_detours([step for _, step in taken if step])
    return Route(name, deal, [log[index] for index in logged_at], logged_at, steps)


def step_on(game: Game, move: str, at: int = 0) -> Step:
    """What a legal card move would be. A game of Spider must be a `SpiderGame`."""
    if isinstance(game, SpiderGame):
        return _spiders_step(game, move, at)
    board = game.view(copy=False)
    if "slots" in board:
        return _step_off_a_slot(board, move, at)
    card, target = move[:2], move[3]
    columns = board["columns"]
    onto = HOME if target == "F" else SPACE
    if target.isdigit() and (column := columns[int(target) - 1]):
        onto = column[-1]
    for index, column in enumerate(columns):
        if card in column:
            below = board["face_down"][index] if "face_down" in board else board["reserve_count"]
            off = column[column.index(card) - 1] if column[0] != card else DEALT if below else SPACE
            return Step(card, onto, off, str(index + 1), target, at)
    if card in (cells := board.get("cells", [])):
        return Step(card, onto, SPACE, "ABCD"[cells.index(card)], target, at)
    return Step(card, onto, HOME if card in board["foundations"] else DEALT, "", target, at)


def _step_off_a_slot(board: Board, move: str, at: int) -> Step:
    """Onto the waste's top in TriPeaks. In Pyramid a pair may be written in either order."""
    card, other = move.split("-")
    if other == "F":
        return Step(card, HOME, SPACE, "", "", at)
    card, onto = (card, board["waste"][-1]) if other == "W" else sorted((card, other))
    return Step(card, onto, DEALT, "", "", at)


def _spiders_step(game: SpiderGame, move: str, at: int) -> Step:
    """Its cards are named by the places where they were dealt."""
    (source, target), board = columns_of(move), game.view(copy=False)
    pile, down = game.piles[source], board["face_down"][source]
    start = len(pile) - 1 - board["columns"][source][::-1].index(move[:2])
    off = pile[start - 1] if start > down else DEALT if down else SPACE
    onto = next(reversed(game.piles[target]), SPACE)
    return Step(pile[start], onto, off, str(source + 1), str(target + 1), at)


def _not_undone(log: Sequence[str]) -> list[int]:
    kept: list[int] = []
    for index, move in enumerate(log):
        if move == "U":
            kept.pop()
        else:
            kept.append(index)
    return kept


def _position(board: Board) -> Hashable:
    piles = map(tuple, (*board["columns"], board["foundations"], board.get("cells", ())))
    layout = *board.get("slots", ()), *board.get("face_down", ()), board.get("redeals")
    return *piles, layout, board["stock_count"], board["waste_count"]


def _without_detours(steps: list[Step]) -> list[Step]:
    """A card that stopped on its way, to no purpose, is taken to have gone directly or stayed."""
    kept: list[Step] = []
    for step in steps:
        while (index := _idle_stop(kept, step.card)) is not None:
            earlier = kept.pop(index)
            step = step._replace(off=earlier.off, source=earlier.source)
        if step.onto != step.off:
            kept.append(step)
    return kept


def _idle_stop(kept: list[Step], card: str) -> int | None:
    """The card's last step, unless the card or the pile that it left has been used since."""
    used = set()
    for index in reversed(range(len(kept))):
        step = kept[index]
        if step.card == card:
            return None if step.off == DEALT or step.source in used else index
        if step.onto == card:
            return None
        used |= {step.source, step.target} - {""}
    return None
