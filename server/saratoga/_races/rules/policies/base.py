"""The rules on which kinds of race differ, with their defaults. Each kind overrides a few."""

from typing import ClassVar, Literal

from saratoga._platform.days import HOUR_MS
from saratoga._races.rules.places import places
from saratoga._races.rules.race import CARDS, Race, Seat

EMPTY_LOBBY_MS = 30 * 60_000
# After an outage: add the lost time, play on with no result counted, or end with none counted.
Remedy = Literal["extend", "void", "stop"]


class RacePolicy:
    kind: ClassVar[str]

    # Who may sit and watch.

    hosted = True  # Its first player is named as the host.
    open_lobby = False  # Anyone with the link may sit or queue, and the host arranges and ends it.
    has_lobby = True  # Resigning before the start frees the seat.
    starts_without_absentees = True  # If not, a lost connection stops the countdown.

    def is_listed(self, race: Race) -> bool:
        return race.public

    def is_findable(self, race: Race) -> bool:
        """Whether strangers can come by its id, so that having the link proves nothing."""
        return self.ranked or self.is_listed(race)

    def may_be_watched(self, race: Race, now: int) -> bool:
        return True

    # What is secret, and until when.

    def number_is_public(self, race: Race, now: int) -> bool:
        return race.started and now >= race.secret_until

    def delays_boards(self, race: Race) -> bool:
        """Whether spectators see cards late, so that they cannot pass them to a player."""
        return False

    def may_be_retried(self, race: Race) -> bool:
        """Whether someone who has finished may play the same cards again, with hints."""
        return True

    # How it ends.

    forfeit_after_ms: ClassVar[int | None] = None
    ends_at_first_win = False

    def lobby_expires_at(self, race: Race) -> int | None:
        if any(seat.connected for seat in race.people):
            return None
        return race.attended_at + EMPTY_LOBBY_MS

    def latest_end(self, race: Race) -> int | None:
        """An instant that cuts the time limit short."""
        return None

    def remedy_for_outage(self, lost_ms: int) -> Remedy:
        return "extend" if lost_ms <= HOUR_MS else "stop"

    def is_decided(self, race: Race) -> bool:
        """Whether it should end although somebody is still playing."""
        return False

    def deciding_home(self, race: Race, seat: Seat) -> int:
        """How many cards home win the race for this seat, or at least end its game."""
        return CARDS

    # What it counts for.

    ranked = False  # Results pass the speed check, and the operator can rule on them.
    rated = False
    on_leaderboard = False

    def ranked_seats(self, race: Race) -> list[Seat]:
        """Whose results are at stake when the speed check runs, or the operator rules."""
        if not self.ranked:
            return []
        placed = zip(race.seats, places(race), strict=True)
        return [seat for seat, place in placed if place == 1]
