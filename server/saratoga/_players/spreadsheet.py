"""A table of players as a spreadsheet. Every such table begins and ends with the same columns."""

from collections.abc import Callable, Iterable, Mapping
from typing import Protocol, TypeVar

from saratoga._platform.http.parameters import Spreadsheet, spreadsheet


class Placed(Protocol):
    @property
    def rank(self) -> int | None: ...

    player: str
    name: str
    tag: str


Row = TypeVar("Row", bound=Placed)
Columns = Mapping[str, Callable[[Row], object]]  # Each heading, and what a row has under it.


def standings_sheet(name: str, columns: Columns[Row], rows: Iterable[Row]) -> Spreadsheet:
    cells = (
        [row.rank, row.name, *(cell(row) for cell in columns.values()), row.tag, row.player]
        for row in rows
    )
    return spreadsheet(name, ["Place", "Name", *columns, "Tag", "Player ID"], cells)


def nth(values: Callable[[Row], list[int | None]], index: int) -> Callable[[Row], object]:
    """The column of one round."""
    return lambda row: values(row)[index]


def cut_title(title: str, most: int, total: int) -> str:
    """A file that holds only the top of its table says so in its name."""
    return f"{title}, first {most}" if total > most else title
