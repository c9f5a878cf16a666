"""When a race may be watched, replayed or played again, and how long it is kept."""

from dataclasses import dataclass

from saratoga._platform.errors import Forbidden
from saratoga._races.rules.policies import policy_of
from saratoga._races.rules.race import Race

_NOT_OVER = "This race is not over yet."
_SEALED = "This deal stays secret until every heat of its round is over."


def check_watchable(race: Race, now: int) -> None:
    if not policy_of(race).may_be_watched(race, now):
        if policy_of(race).in_turns:
            raise Forbidden("A challenge cannot be watched until both players have played.")
        raise Forbidden("A daily deal cannot be watched until its day closes.")


def check_over(race: Race) -> None:
    if not race.over:
        raise Forbidden(_NOT_OVER)


def check_replayable(race: Race, now: int) -> None:
    check_over(race)
    if not policy_of(race).number_is_public(race, now):
        raise Forbidden(_SEALED if race.sealed else "This deal stays secret until its day closes.")


def check_retryable(race: Race, player_id: str) -> None:
    if race.seat_of(player_id).playing:
        raise Forbidden("Finish or resign this game before trying it again.")
    if not policy_of(race).may_be_retried(race):
        raise Forbidden(_SEALED if race.sealed else _NOT_OVER)


@dataclass(frozen=True)
class Retention:
    usual_ms: int

    def of_race(self, race: Race, now: int) -> int:
        # A daily replay opens only when its day closes, so its time is counted from then.
        return max(0, race.secret_until - now) + self.usual_ms
