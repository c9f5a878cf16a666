"""Part of a tournament's round. It starts by the clock, and is sealed until the round is over."""

from saratoga._races.rules.policies.base import RacePolicy, Remedy
from saratoga._races.rules.race import Race, Seat


class Heat(RacePolicy):
    kind = "heat"
    hosted = False
    has_lobby = False
    ranked = True

    def number_is_public(self, race: Race, now: int) -> bool:
        # Other heats are playing the same cards.
        return race.over and not race.sealed

    def delays_boards(self, race: Race) -> bool:
        return race.sealed

    def may_be_retried(self, race: Race) -> bool:
        return not race.sealed

    def remedy_for_outage(self, lost_ms: int) -> Remedy:
        return "stop"  # Its tournament then replays the round.

    def ranked_seats(self, race: Race) -> list[Seat]:
        return [seat for seat in race.seats if seat.status == "won"]
