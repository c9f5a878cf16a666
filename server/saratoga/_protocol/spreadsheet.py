"""CSV that a spreadsheet opens as written."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence

_FORMULA_OR_NUMBER = re.compile(r"[=+\-@\t\r].*|[\d.,:/% ]+(?:[eE][+-]?\d+)?", re.DOTALL)
_BYTE_ORDER_MARK = "\ufeff"  # Without it Excel reads UTF-8 as the local code page.


def to_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(header)
    writer.writerows([_as_text(cell) for cell in row] for row in rows)
    return (_BYTE_ORDER_MARK + out.getvalue()).encode()


def _as_text(cell: object) -> object:
    # Spreadsheets also accept the full-width signs, which NFKC folds to the plain ones.
    if isinstance(cell, str) and _FORMULA_OR_NUMBER.fullmatch(unicodedata.normalize("NFKC", cell)):
        return "'" + cell
    return cell
