"""How long a finished race is kept."""

from dataclasses import dataclass

from saratoga._races.rules.race import Race


@dataclass(frozen=True)
class Retention:
    usual_ms: int

    def of_race(self, race: Race, now: int) -> int:
        # A daily replay opens only when its day closes, so its time is counted from then.
        return max(0, race.secret_until - now) + self.usual_ms
