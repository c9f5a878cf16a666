"""Stopping the clock of a game alone.

Resuming moves the start and the end later by the length of the pause, so whatever times a move,
a replay or a limit from `starts_at` leaves the pause out without knowing of it.
"""

from saratoga._platform.errors import Forbidden, NotRunning
from saratoga._races.rules.policies import policy_of
from saratoga._races.rules.race import Race
from saratoga._races.rules.seat import Seat


def pause(race: Race, seat: Seat, since: int | None, now: int) -> None:
    """A phone that locked may say so only when it wakes, hence `since`."""
    _check_pausable(race)
    if race.starts_at is not None and seat.playing and race.paused_at is None:
        last_active_at = race.starts_at + max(seat.last_move_ms, race.resumed_ms)
        race.paused_at, seat.paused = _clamp(since, last_active_at, now), True


def resume(race: Race, seat: Seat, since: int | None, now: int) -> None:
    _check_pausable(race)
    if race.starts_at is None or race.paused_at is None:
        return
    # A move can slip in while its process has yet to hear that the pause was stored.
    stopped_at = max(race.paused_at, race.starts_at + seat.last_move_ms)
    resumed_at = _clamp(since, stopped_at, now)
    length_ms = resumed_at - stopped_at
    race.paused_at, race.resumed_ms = None, stopped_at - race.starts_at
    race.paused_ms += length_ms
    race.starts_at += length_ms
    race.ends_at = race.ends_at and race.ends_at + length_ms
    race.outages_until = max(race.outages_until, resumed_at)


def _check_pausable(race: Race) -> None:
    if not policy_of(race).may_be_paused(race):
        raise Forbidden("Only practice can be paused.")
    if not race.started:
        raise NotRunning


def _clamp(since: int | None, earliest: int, now: int) -> int:
    return max(earliest, now if since is None else min(since, now))
