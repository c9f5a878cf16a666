"""What a tournament does about time in which no server could be reached."""

from collections.abc import Sequence

from saratoga._platform.days import HOUR_MS
from saratoga._races.rules.outages import Outage
from saratoga._tournaments.rules.tournament import Round, Tournament

_COMEBACK_MS = 60_000  # For pages to reconnect, and for people to notice.
_OVERDUE_MS = HOUR_MS


def is_overdue(due_at: int | None, now: int) -> bool:
    """So late that nobody can be expected to be waiting for it still."""
    return due_at is not None and now - due_at > _OVERDUE_MS


def close(tournament: Tournament, round_: Round, wait_ms: int, now: int) -> None:
    """Ends the round and schedules the next, in the past if this one is already overdue."""
    tournament.next_round_at = round_.ends_at if is_overdue(round_.ends_at, now) else now + wait_ms
    round_.over, round_.ends_at = True, min(round_.ends_at, now)


def set_aside(tournament: Tournament, round_: Round, now: int) -> None:
    """The round scores nothing, and the next deal takes its place."""
    tournament.spoiled_deals.append(round_.deal)
    if round_.dealt:
        round_.interrupted = True
        close(tournament, round_, _COMEBACK_MS, now)
    else:  # No player has seen the round, so it can simply be dropped.
        tournament.rounds.remove(round_)


def allow_for(tournament: Tournament, outages: Sequence[Outage]) -> None:
    """Puts off its next deal or its expiry, for the outages since an organiser last acted."""
    since = tournament.attended_at
    missed = [outage for outage in outages if outage.end > since]
    if not missed:
        return
    back_at = max(outage.end for outage in missed)
    if (due_at := tournament.due_at) is not None:
        tournament.next_round_at = max(due_at, back_at + _COMEBACK_MS)
    elif tournament.is_run:
        lost_ms = sum(outage.end - max(outage.start, since) for outage in missed)
        tournament.reprieved_until = max(tournament.patience_ends_at + lost_ms, back_at + HOUR_MS)
