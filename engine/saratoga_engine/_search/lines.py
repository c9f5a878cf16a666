"""In the games with foundations: turns steps into moves, and takes the detours out of a win."""

from collections.abc import Iterator, Sequence

from saratoga_engine._core.cards import Card
from saratoga_engine._core.errors import IllegalMoveError
from saratoga_engine._core.foundation_table import FoundationTable
from saratoga_engine._core.notation import FINISH, TURN
from saratoga_engine._core.targets import FOUNDATION, written
from saratoga_engine._search.numbering import EMPTY_CELL, HOME, NUMBERINGS, SPACE
from saratoga_engine._search.space import Step


def locate(table: FoundationTable, step: Step) -> tuple[Card, int]:
    """The step's card and its target on this table."""
    cards = NUMBERINGS[table.base].cards
    card, host = step
    if host == HOME:
        return cards[card], FOUNDATION
    if host == EMPTY_CELL:
        return cards[card], table.empty_cell()
    top = [] if host == SPACE else [cards[host]]
    for target, column in enumerate(table.columns):
        if column[-1:] == top:
            return cards[card], target
    raise IllegalMoveError("No column fits the step")


def play_step(table: FoundationTable, step: Step) -> list[str]:
    """Play a step and return its moves. If it is illegal, the stock may have been turned."""
    card, target = locate(table, step)
    turns = table.turn_to(card)
    table.move((card, target))
    return [TURN] * turns + [written(card, target)]


def winning_moves(table: FoundationTable, steps: Sequence[Step]) -> list[str] | None:
    """The steps as moves, ending with FINISH at the first chance. None if they do not win.

    The table is left as it was.
    """
    mark = table.depth
    moves: list[str] = []
    try:
        for step in steps:
            if table.can_finish():
                break
            moves += play_step(table, step)
        if table.can_finish():
            return [*moves, FINISH]
        # The last card can come from the waste, with FINISH never legal.
        return moves if table.home == 52 else None
    except IllegalMoveError:
        return None
    finally:
        table.rewind(mark)


def _shortcuts(steps: list[Step]) -> Iterator[list[Step]]:
    """Ways to do without the first step, or to merge it with its card's next one."""
    card = steps[0][0]
    again = next((index for index in range(1, len(steps)) if steps[index][0] == card), None)
    if again is not None:
        others = steps[1:again] + steps[again + 1 :]
        yield others
        yield [steps[again], *others]
    yield steps[1:]


def tidied(table: FoundationTable, steps: list[Step]) -> list[Step]:
    """A winning line with its needless steps removed. The table is left as it was."""
    while True:
        shorter = _tidied_once(table, steps)
        if len(shorter) == len(steps):
            return shorter
        steps = shorter


def _tidied_once(table: FoundationTable, steps: list[Step]) -> list[Step]:
    mark = table.depth
    length = len(winning_moves(table, steps) or ())
    kept: list[Step] = []
    while steps and not table.can_finish():
        for shortcut in _shortcuts(steps):
            moves = winning_moves(table, shortcut)
            if moves and len(moves) <= length:
                steps, length = shortcut, len(moves)
                break
        else:
            length -= len(play_step(table, steps[0]))
            kept.append(steps[0])
            steps = steps[1:]
    table.rewind(mark)
    return kept
