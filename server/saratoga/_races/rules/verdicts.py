"""A ranked result's way through the fair-play check. It counts until a verdict holds it."""

from collections.abc import Sequence

from saratoga._races.rules.move_speed import is_humanly_possible
from saratoga._races.rules.seat import Entry, Finding, Seat

CHECK_MS = 30_000  # How long a cut or a rating waits for a verdict.


def open_check(seat: Seat, log: list[Entry], now: int, *, help_allowed: bool = False) -> None:
    """Speed is judged at once. An impossible win is still examined, but nothing waits for that.

    Where help costs nothing, nobody is examined: a neighbour's hint is as good as one's own.
    """
    if not is_humanly_possible(log):
        seat.held, seat.findings = True, (Finding("speed", moves=len(log)),)
    if log and not (seat.assisted or help_allowed):
        seat.checking, seat.check_by = not seat.held, now + CHECK_MS


def give_verdict(seat: Seat, findings: Sequence[Finding]) -> None:
    """Only the first counts. After a ruling, or too late, its findings hold nothing."""
    if seat.check_by is not None:
        seat.held |= seat.checking and any(finding.holds for finding in findings)
        seat.findings += tuple(findings)
        seat.checking, seat.check_by = False, None


def begins_countdown(seat: Seat) -> bool:
    """Whether its win does. One that a verdict holds had counted until then."""
    reasons = {finding.reason for finding in seat.findings}
    return not seat.held or bool(reasons and "speed" not in reasons)
