"""Games with foundations, whose steps are each a card and where it goes."""

from collections.abc import Collection
from typing import TypeVar

from saratoga_engine._core.foundation_table import FoundationTable
from saratoga_engine._core.notation import FINISH, TURN
from saratoga_engine._families.common.variant import Variant
from saratoga_engine._search.lines import tidied, winning_moves
from saratoga_engine._search.safety import safe_moves
from saratoga_engine._search.space import Step

BuiltTable = TypeVar("BuiltTable", bound=FoundationTable)


class FoundationVariant(Variant[BuiltTable]):
    def moves_of(self, table: BuiltTable, steps: list[Step], *, tidy: bool) -> list[str] | None:
        return winning_moves(table, tidied(table, steps) if tidy else steps)

    def routine_moves(self, table: BuiltTable) -> Collection[str]:
        return TURN, FINISH, *safe_moves(table)
