"""CSV that a spreadsheet opens as written."""

import calendar
import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

_MONTH = "|".join(f"{name}|{name[:3]}" for name in calendar.month_name[1:])
_NOT_TEXT = re.compile(
    r"[=+\-@\t\r].*"  # A formula.
    r"|(?!\d{4}-\d\d-\d\d$)[\d.,:/%$£€() -]+(?:e[+-]?\d+|[ap]m)?"  # A number, but for a day.
    rf"|(?:{_MONTH})[ -]?\d+|\d+[ -]?(?:{_MONTH})|true|false",  # A second Jan is no date.
    re.DOTALL | re.IGNORECASE,
)
# Where a comma is the decimal sign, a spreadsheet splits at these instead, and heeds no quotes.
_OTHER_CELL_STARTS = re.compile(r"(?<=[;\t\r\n])")
_BYTE_ORDER_MARK = "\ufeff"  # Without it Excel reads UTF-8 as the local code page.


@dataclass(frozen=True)
class Duration:
    """A cell such as 0:03:25. A spreadsheet would take 3:25 for hours, and hides the hours of a
    time with a fraction."""

    ms: int

    def __str__(self) -> str:
        minutes, seconds = divmod(self.ms // 1000, 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"


def readable(cell: object) -> object:
    if isinstance(cell, bool):
        return "Yes" if cell else "No"
    if isinstance(cell, float):
        return int(cell) if cell.is_integer() else round(cell, 2)
    return cell


def to_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    return _BYTE_ORDER_MARK.encode() + csv_rows([header]) + csv_rows(rows)


def csv_rows(rows: Iterable[Sequence[object]]) -> bytes:
    out = io.StringIO()
    csv.writer(out).writerows([_as_text(cell) for cell in row] for row in rows)
    return out.getvalue().encode()


def _as_text(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    return "".join(map(_defused, _OTHER_CELL_STARTS.split(cell)))


def _defused(text: str) -> str:
    # Spreadsheets also accept the full-width signs, which NFKC folds to the plain ones.
    as_read = unicodedata.normalize("NFKC", text).lstrip(' "')
    return "'" + text if _NOT_TEXT.fullmatch(as_read) else text
