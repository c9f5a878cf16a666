"""What is known about a race. These structs are the stored format: add fields with defaults."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from saratoga._platform.errors import Forbidden, NotFound, Refusal
from saratoga._races.rules.games import goal_of, tempo_of
from saratoga._races.rules.seat import Seat, counts_at_deal
from saratoga_engine import GAMES, Difficulty, phrase

State = Literal["waiting", "countdown", "running", "over"]
Verdict = Literal["won", "lost", "unknown"]

MAX_SEATS = 32
MAX_TIME_LIMIT_S = 7200
UNDEALT = 0  # In place of a deal number, while a quick match waits for one.


def known_game(name: str, refusal: type[Refusal] = NotFound) -> str:
    if name not in GAMES:
        games = ", ".join(GAMES)
        raise refusal(phrase("There is no such game. The games are {games}.", games=games))
    return name


class EventType(StrEnum):
    SEATED = "seated"
    UNSEATED = "unseated"
    STARTED = "started"
    FINISHED = "finished"  # One person's game: won, resigned or timed out.
    ENDED = "ended"
    LINKED = "linked"  # A finished race became the first round of a series.
    CHECKED = "checked"  # The fair-play check gave its verdict on a result.
    RULED = "ruled"  # A moderator struck or reinstated a result.


class Event(Struct, frozen=True, omit_defaults=True):
    type: str  # An EventType, or one that a later release has added.
    at: int
    player: str = ""


class Rung(Struct, frozen=True):
    """The player's level as a ladder race opens, and what is at stake."""

    level: int
    if_won: int
    if_lost: int
    after: int | None = None  # Once the race is over.


class Race(Struct, omit_defaults=True):
    id: str
    game: str
    deal: int
    kind: str  # Names a policy.
    capacity: int
    countdown_ms: int
    seats: list[Seat]
    attended_at: int  # When somebody last sat down or left.
    version: int = 0
    outbox: list[Event] = field(default_factory=list)  # Committed, and maybe not yet delivered.
    state: State = "waiting"
    deleted: bool = False

    # The lobby.
    host: str | None = None
    series_host: str | None = None  # Keeps a seat while away, and is host again on coming back.
    quorum: int | None = None  # This many ready players start the race, even with free seats.
    lobby_capacity: int | None = None  # `capacity` before the start removed the empty seats.
    barred: list[str] = field(default_factory=list)
    dropped: tuple[str, ...] = ()  # Players who lately lost their seats by being away.
    queue: list[Seat] = field(default_factory=list)
    paired_at: int | None = None
    open_until: int | None = None  # A challenge's seats are held until then.

    # The terms.
    public: bool = False
    hints: bool = False
    relaxed: bool = False  # Every clear scores alike, whatever its time.
    verdict: Verdict = "won"
    difficulty: Difficulty | None = None  # The deal's grade, if it has one.
    graded: bool = False  # Its difficulty was asked for, so a rematch keeps it.
    from_list: bool = False  # The deal is from a shipped list, so a player may know it.
    opening: int = 0  # Moves that were in the log before the player's first.
    from_review: bool = False  # Practice from a position of an earlier game, even its first.
    time_limit_s: int | None = None
    grace_s: int | None = None
    starts_at: int | None = None
    ends_at: int | None = None
    ended_by: str | None = None  # The player who cut it short.
    interrupted: bool = False  # An outage spoiled it, so it counts for nothing.
    outages_until: int = 0  # Outages up to this instant have already been made up for.

    # See `pauses.py`.
    paused_at: int | None = None
    paused_ms: int = 0  # How far its pauses have moved `starts_at`.
    resumed_ms: int = 0  # What the clock read in the latest pause that is over.

    # What is secret.
    secret_until: int = 0
    sealed: bool = False  # Secret until something else, such as a round, is over.
    sealed_with: tuple[str, ...] = ()  # While sealed: all the races on these cards, itself too.
    round_salt: str = ""  # Instead, if more may be added: their ids follow from it. See `heat_id`.
    spectator_delay_ms: int | None = None  # None for the server's setting.
    scores_only: bool = False  # While it is sealed, spectators are sent no board.

    # What it is part of.
    day: str | None = None
    rematch: str | None = None
    rematch_salt: str = ""  # Keeps the rematch's id from being worked out from this one.
    series: str | None = None
    public_series: bool = False  # Every earlier round was public.
    round: int = 1
    tournament: str | None = None
    arena_round: int | None = None
    rung: Rung | None = None
    club: str | None = None
    generated_names: bool = False  # Filled in on every read: nobody is shown under a typed name.
    inherits_generated_names: bool = False  # From the race of which it is a rematch or a ghost.

    @property
    def goal(self) -> int:
        return goal_of(self.game)

    @property
    def usual_limit_s(self) -> int:
        return tempo_of(self.game).race_s

    @property
    def started(self) -> bool:
        return self.state in ("running", "over")

    @property
    def over(self) -> bool:
        return self.state == "over"

    @property
    def checking(self) -> bool:
        return any(seat.checking for seat in self.seats)

    @property
    def rehearsal(self) -> bool:
        """Practice from a position of an earlier game, which counts for no record."""
        return self.from_review or self.opening > 0

    @property
    def began_at(self) -> int:
        """The start as it was before any pause."""
        assert self.starts_at is not None
        return self.starts_at - self.paused_ms

    @property
    def ended_at(self) -> int | None:
        if not self.over or self.starts_at is None:
            return None
        ends = (seat.offset_ms + (seat.ended_ms or 0) for seat in self.seats)
        return self.starts_at + max(ends, default=0)

    @property
    def shuffling(self) -> bool:
        """Whether it needs a deal now. A challenge takes none from the pool until it starts."""
        if self.deal != UNDEALT:
            return False
        return self.paired_at is not None or bool(self.open_until and self.all_ready)

    @property
    def all_ready(self) -> bool:
        return all(seat.ready or seat.later for seat in self.seats)

    @property
    def staggered(self) -> bool:
        """Whether its seats have clocks of their own."""
        return bool(self.open_until) and any(s.later or s.offset_ms for s in self.seats)

    def awaits(self, seat: Seat) -> bool:
        """Whether the seat's countdown has yet to begin."""
        return self.state == "waiting" or (seat.later and seat.playing and not seat.offset_ms)

    def has_dealt(self, player_id: str) -> bool:
        return self.started and not (self.staggered and self.seat_of(player_id).later)

    def seen_by(self, player_id: str | None) -> "Race":
        """With the state and the times of that player's own game. For reading only."""
        seat = self.find_seat(player_id) if self.staggered else None
        if seat is None or self.starts_at is None:
            return self
        if self.awaits(seat):
            return replace(self, state="waiting", starts_at=None, ends_at=None)
        head_start_ms = max(each.offset_ms for each in self.seats) - seat.offset_ms
        return replace(
            self,
            state="countdown" if seat.later and seat.playing else self.state,
            starts_at=self.starts_at + seat.offset_ms,
            ends_at=self.ends_at and self.ends_at - head_start_ms,
            seats=[replace(s, offset_ms=s.offset_ms - seat.offset_ms) for s in self.seats],
        )

    @property
    def move_count(self) -> int:
        return sum(seat.move_count for seat in self.seats)

    @property
    def people(self) -> list[Seat]:
        """The seats played through a socket, outside bots included."""
        return [seat for seat in self.seats if not seat.recorded]

    @property
    def named_seats(self) -> list[Seat]:
        """The seats and places in the queue that show an account's name: all but the bots'."""
        return [seat for seat in self.seats + self.queue if seat.pace is None]

    def copy(self) -> "Race":
        return replace(
            self,
            seats=list(map(replace, self.seats)),
            queue=list(map(replace, self.queue)),
            barred=list(self.barred),
            outbox=list(self.outbox),
        )

    def elapsed_ms(self, now: int) -> int:
        return 0 if self.starts_at is None else max(0, (self.paused_at or now) - self.starts_at)

    def count_deal(self) -> None:
        """Gives those who have not moved the counts of the deal: Canfield starts with one home."""
        for seat in self.seats if self.started and self.game in GAMES else ():
            if not seat.move_count:
                seat.count_move(0, counts_at_deal(self.game))

    def find_seat(self, player_id: str | None) -> Seat | None:
        for seat in self.seats:
            if seat.id == player_id:
                return seat
        return None

    def includes(self, player_id: str | None) -> bool:
        """Whether the player has a seat, or queues for one."""
        return any(seat.id == player_id for seat in self.seats + self.queue)

    def seat_asked_for(self, player_id: str) -> Seat:
        """Somebody else's seat, named in a request."""
        seat = self.find_seat(player_id)
        if seat is None:
            raise NotFound("That player was not in this race.")
        return seat

    def seat_of(self, player_id: str) -> Seat:
        seat = self.find_seat(player_id)
        if seat is None:
            raise Forbidden("You have no seat in this race.")
        return seat
