"""Notices moves that come more evenly than a person makes them."""

from collections.abc import Sequence
from math import log
from statistics import median

from saratoga._races.rules.race import Finding

_FEWEST_GAPS = 20
# Moves closer than this came in one burst, as after a reconnect, so their times say nothing.
_BURST_MS = 150
# A gap is even if it is within this factor of the usual one.
_EVEN = 1.4
_EVEN_SHARE = 0.95


def machine_rhythm(moves: Sequence[str], times_ms: Sequence[int]) -> Finding | None:
    """Only moves to a column or a cell count: the page and a held key make the others evenly."""
    gaps = [
        now - before
        for move, before, now in zip(moves[1:], times_ms, times_ms[1:], strict=False)
        if move[3:] not in ("", "F", "ISH") and now - before >= _BURST_MS
    ]
    if len(gaps) < _FEWEST_GAPS:
        return None
    usual = median(gaps)
    share = sum(abs(log(gap / usual)) <= log(_EVEN) for gap in gaps) / len(gaps)
    return Finding("rhythm", round(100 * share), len(gaps)) if share >= _EVEN_SHARE else None
