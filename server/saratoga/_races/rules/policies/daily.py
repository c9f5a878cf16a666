"""A day's deal. Everyone plays it at a time of their own, so it is secret until the day closes."""

from saratoga._races.rules.policies.base import RacePolicy, Remedy
from saratoga._races.rules.race import Race, Seat


class DailyRetry(RacePolicy):
    """An unranked second go."""

    kind = "retry"

    def may_be_watched(self, race: Race, now: int) -> bool:
        return now >= race.secret_until


class Daily(DailyRetry):
    kind = "daily"
    ranked = True
    on_leaderboard = True

    def lobby_expires_at(self, race: Race) -> int:
        return race.secret_until

    def latest_end(self, race: Race) -> int:
        # The number becomes public then.
        return race.secret_until

    def remedy_for_outage(self, lost_ms: int) -> Remedy:
        return "extend"

    def ranked_seats(self, race: Race) -> list[Seat]:
        return [seat for seat in race.seats if seat.status == "won"]
