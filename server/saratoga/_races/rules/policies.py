"""The kinds of race. Each is a `RacePolicy`, which holds the rules that differ between kinds."""

from typing import ClassVar, Literal

from saratoga._platform.days import HOUR_MS
from saratoga._platform.errors import NeedsNewerServer
from saratoga._races.rules.places import places
from saratoga._races.rules.race import UNDEALT, Race
from saratoga._races.rules.seat import Seat

EMPTY_LOBBY_MS = 30 * 60_000
# After an outage: add the lost time, play on with no result counted, or end with none counted.
Remedy = Literal["extend", "void", "stop"]
NO_SHOW_MS = 20_000
_DEAL_WAIT_MS = 300_000


class RacePolicy:
    """The rules on which kinds of race differ, with their defaults. Each kind overrides a few."""

    kind: ClassVar[str]

    # Who may sit and watch.

    hosted = True  # Its first player is named as the host.
    open_lobby = False  # Anyone with the link may sit or queue, and the host arranges and ends it.
    has_lobby = True  # Resigning before the start frees the seat.
    starts_without_absentees = True  # If not, a lost connection stops the countdown.
    in_turns = False  # Either player may start alone, and the other then plays later.

    def is_listed(self, race: Race) -> bool:
        return race.public

    def is_findable(self, race: Race) -> bool:
        """Whether strangers can come by its id, so that having the link proves nothing."""
        return self.ranked or self.is_listed(race)

    def may_be_watched(self, race: Race, now: int) -> bool:
        return True

    def may_be_paused(self, race: Race) -> bool:
        return False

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
        return race.goal

    # What it counts for.

    ranked = False  # Results pass the fair-play check, and a moderator can rule on them.
    rated = False
    on_leaderboard = False

    def ranked_seats(self, race: Race) -> list[Seat]:
        """Whose results are at stake when the fair-play check runs, or a moderator rules."""
        if not self.ranked:
            return []
        placed = zip(race.seats, places(race), strict=True)
        return [seat for seat, place in placed if place == 1]


class Casual(RacePolicy):
    """Practice, friends, bots, ghosts and rematches: open to all, and played on trust."""

    kind = "casual"
    open_lobby = True

    def may_be_paused(self, race: Race) -> bool:
        return (race.lobby_capacity or race.capacity) == 1


class _SecretUntilOver(RacePolicy):
    def number_is_public(self, race: Race, now: int) -> bool:
        return race.over

    def delays_boards(self, race: Race) -> bool:
        return not race.over

    def may_be_retried(self, race: Race) -> bool:
        return race.over


class QuickMatch(_SecretUntilOver):
    """A rated game between two strangers."""

    kind = "match"
    hosted = False
    starts_without_absentees = False
    forfeit_after_ms = 60_000
    ends_at_first_win = True
    ranked = True
    rated = True

    def is_listed(self, race: Race) -> bool:
        return True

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
            return race.goal
        return 0 if opponent.forfeited else min(race.goal, opponent.home + 1)


class InterruptedMatch(QuickMatch):
    ranked = False
    rated = False


class DailyRetry(RacePolicy):
    """An unranked second go."""

    kind = "retry"

    def may_be_paused(self, race: Race) -> bool:
        return not self.ranked

    def may_be_watched(self, race: Race, now: int) -> bool:
        return now >= race.secret_until


class Daily(DailyRetry):
    """A day's deal. People play it at different times, so it is secret until the day closes."""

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


class Heat(RacePolicy):
    """Part of a tournament's round. It starts by the clock, and is sealed until the round ends."""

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


class ArenaHeat(Heat):
    """Part of the arena's round. People take seats during its countdown, and bots fill it."""

    kind = "arena"
    forfeit_after_ms = 60_000

    def ranked_seats(self, race: Race) -> list[Seat]:
        return [seat for seat in super().ranked_seats(race) if not seat.bot]


class Ladder(RacePolicy):
    """One player against a bot or a recording that suits their level."""

    kind = "ladder"
    hosted = False
    starts_without_absentees = False

    def remedy_for_outage(self, lost_ms: int) -> Remedy:
        return "void"  # The opponent has played on meanwhile.


class Challenge(_SecretUntilOver):
    """Two named players, together or days apart."""

    kind = "challenge"
    hosted = False
    in_turns = True

    def may_be_watched(self, race: Race, now: int) -> bool:
        return race.over or (race.started and not race.staggered)

    def lobby_expires_at(self, race: Race) -> int | None:
        return race.open_until


_KINDS = (Casual, QuickMatch, Daily, DailyRetry, Heat, ArenaHeat, Ladder, Challenge)
POLICIES: dict[str, RacePolicy] = {kind.kind: kind() for kind in _KINDS}
_ONCE_INTERRUPTED = POLICIES | {QuickMatch.kind: InterruptedMatch()}


def policy_of(race: Race) -> RacePolicy:
    try:
        return (_ONCE_INTERRUPTED if race.interrupted else POLICIES)[race.kind]
    except KeyError:
        raise NeedsNewerServer from None
