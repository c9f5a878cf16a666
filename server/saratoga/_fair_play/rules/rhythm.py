"""Notices moves that come more evenly than a person makes them."""

from collections.abc import Sequence
from math import log
from statistics import median

from saratoga._races.rules.seat import Finding

_FEWEST_GAPS = 25
# Moves closer than this were made by the page, or arrived together after a reconnect.
_BURST_MS = 250
# A gap is even if it is within this factor of the usual one.
_EVEN = 1.5
_EVEN_SHARE = 0.95


def machine_rhythm(moves: Sequence[str], times_ms: Sequence[int]) -> Finding | None:
    """Only card moves count, since people turn the stock and undo to an even beat."""
    gaps = [
        now - before
        for move, before, now in zip(moves[1:], times_ms, times_ms[1:], strict=False)
        if "-" in move and now - before >= _BURST_MS
    ]
    if len(gaps) < _FEWEST_GAPS:
        return None
    usual = median(gaps)
    share = sum(abs(log(gap / usual)) <= log(_EVEN) for gap in gaps) / len(gaps)
    return Finding("rhythm", round(100 * share), len(gaps)) if share >= _EVEN_SHARE else None
