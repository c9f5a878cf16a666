"""A rated game between two strangers."""

from saratoga._races.rules.policies.base import RacePolicy, Remedy
from saratoga._races.rules.race import CARDS, UNDEALT, Race, Seat

NO_SHOW_MS = 20_000
_DEAL_WAIT_MS = 300_000


class QuickMatch(RacePolicy):
    kind = "match"
    hosted = False
    starts_without_absentees = False
    forfeit_after_ms = 60_000
    ends_at_first_win = True
    ranked = True
    rated = True

    def is_listed(self, race: Race) -> bool:
        return True

    def number_is_public(self, race: Race, now: int) -> bool:
        return race.over

    def delays_boards(self, race: Race) -> bool:
        return not race.over

    def may_be_retried(self, race: Race) -> bool:
        return race.over

    def lobby_expires_at(self, race: Race) -> int | None:
        if race.paired_at is None:
            return super().lobby_expires_at(race)
        only_lacks_cards = race.deal == UNDEALT and all(seat.ready for seat in race.seats)
        return race.paired_at + (_DEAL_WAIT_MS if only_lacks_cards else NO_SHOW_MS)

    def remedy_for_outage(self, lost_ms: int) -> Remedy:
        return "void"

    def is_decided(self, race: Race) -> bool:
        # A leader who is away is not handed the win: they may be about to forfeit.
        return any(
            seat.playing and seat.connected and seat.home >= self.deciding_home(race, seat)
            for seat in race.seats
        )

    def deciding_home(self, race: Race, seat: Seat) -> int:
        opponent = next((other for other in race.seats if other.id != seat.id), None)
        if opponent is None or opponent.playing:
            return CARDS
        return 0 if opponent.forfeited else min(CARDS, opponent.home + 1)


class InterruptedMatch(QuickMatch):
    ranked = False
    rated = False
