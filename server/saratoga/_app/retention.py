"""How long things are kept. Tables, and the accounts in them, are kept for good."""

from dataclasses import dataclass

from saratoga._domain.days import DAY_MS
from saratoga._domain.race import Race

IDLE_ACCOUNT_MS = 365 * DAY_MS


@dataclass(frozen=True)
class Retention:
    usual_ms: int

    def of_race(self, race: Race, now: int) -> int:
        # A daily replay opens only when its day closes, so its time is counted from then.
        return max(0, race.secret_until - now) + self.usual_ms
