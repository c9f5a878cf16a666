"""CSV that a spreadsheet opens as written."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence

_FORMULA_OR_NUMBER = re.compile(r"[=+\-@\t\r].*|[\d.,:/% ]+(?:[eE][+-]?\d+)?", re.DOTALL)
# Where a comma is the decimal sign, a spreadsheet splits at these instead, and heeds no quotes.
_OTHER_CELL_STARTS = re.compile(r"(?<=[;\t\r\n])")
_BYTE_ORDER_MARK = "\ufeff"  # Without it Excel reads UTF-8 as the local code page.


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
    return "'" + text if _FORMULA_OR_NUMBER.fullmatch(as_read) else text
