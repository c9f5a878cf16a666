"""What becomes of a race that was being played while no server could be reached."""

from collections.abc import Iterable
from typing import NamedTuple

from saratoga._races.rules import timeline
from saratoga._races.rules.policies import policy_of
from saratoga._races.rules.race import Race

SHORTEST_MS = 5000  # A shorter gap is no outage: pages keep their moves and resend them.
_SPOILS_AFTER_MS = 15_000
_RECONNECT_MS = 3000


class Outage(NamedTuple):
    start: int
    end: int


def allow_for(race: Race, outages: Iterable[Outage]) -> None:
    """Extends, voids or stops the race for each outage that fell on it, as its policy says.

    Call it before `timeline.advance`. Passing the same outage again changes nothing.
    """
    for outage in outages:
        if race.over or race.paused_at or race.starts_at is None or race.ends_at is None:
            return
        since = max(outage.start, race.starts_at, race.outages_until)
        if since < min(outage.end, race.ends_at) and not _was_decided_before(race, outage):
            race.outages_until = outage.end
            _remedy(race, Outage(since, outage.end))


def _was_decided_before(race: Race, outage: Outage) -> bool:
    """A winning move stored just before an outage counts, even if it is first read afterwards."""
    ended_at = _as_of(race, outage.start).ended_at
    return ended_at is not None and ended_at < outage.start + SHORTEST_MS


def _remedy(race: Race, lost: Outage) -> None:
    assert race.ends_at is not None
    policy, lost_ms = policy_of(race), lost.end - lost.start
    remedy = policy.remedy_for_outage(lost_ms)
    if remedy == "extend":
        race.ends_at += lost_ms
        timeline.end_by(race, policy.latest_end(race) or race.ends_at)
    elif lost_ms >= _SPOILS_AFTER_MS or _as_of(race, lost.end + _RECONNECT_MS).over:
        race.interrupted = True
        if remedy == "stop":
            timeline.end(race, lost.start)


def _as_of(race: Race, instant: int) -> Race:
    trial = race.copy()
    timeline.advance(trial, instant)
    return trial
