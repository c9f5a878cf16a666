"""What is known about a race. These structs are the stored format: add fields with defaults."""

from functools import cache
from typing import Literal, NamedTuple

from msgspec import Struct, field

from saratoga._base.errors import Refusal
from saratoga_engine import Game

State = Literal["waiting", "countdown", "running", "over"]
Kind = Literal["casual", "match", "daily", "retry"]
Status = Literal["playing", "won", "resigned", "timed_out"]
Pace = Literal["easy", "medium", "hard"]

MAX_SEATS = 32
DEFAULT_TIME_LIMIT_S = 900
MAX_TIME_LIMIT_S = 7200


class Player(NamedTuple):
    id: str
    name: str
    tag: str
    bot: bool = False


class Entry(Struct, frozen=True, gc=False):
    """One line of a move log, with the counts that the move left behind."""

    ms: int
    move: str
    home: int
    reserve_count: int


@cache
def opening_of(game: str) -> Entry:
    dealt = Game(game, 1)
    return Entry(0, "", dealt.home, dealt.reserve_count)


class RatingChange(Struct):
    before: int
    after: int
    # Kept so that striking the result can take the change back.
    mu_gain: float


class Seat(Struct, omit_defaults=True):
    id: str
    bot: bool = False
    ready: bool = False

    socket: str | None = None  # The only one that may move for this seat.
    claimed_at: int | None = None
    gone_since: int | None = None  # None while connected.

    status: Status = "playing"
    forfeited: bool = False
    assisted: bool = False
    held: bool = False
    time_ms: int | None = None
    rating: RatingChange | None = None

    # A bot of the server's or a ghost plays from a recording.
    pace: Pace | None = None
    ghost_of: str | None = None
    next_recorded_ms: int = 0

    # Filled in from the player's record and move log on every read.
    name: str = ""
    tag: str = ""
    move_count: int = 0
    home: int = 0
    reserve_count: int = 0
    last_move_ms: int = 0

    @property
    def recorded(self) -> bool:
        return self.pace is not None or self.ghost_of is not None

    @property
    def connected(self) -> bool:
        return self.gone_since is None

    def last_entry(self) -> Entry:
        """The counts after the latest move, without the move itself."""
        return Entry(self.last_move_ms, "", self.home, self.reserve_count)

    def count_move(self, move_count: int, entry: Entry) -> None:
        self.move_count = move_count
        self.last_move_ms, self.home, self.reserve_count = entry.ms, entry.home, entry.reserve_count


class Race(Struct, omit_defaults=True):
    id: str
    game: str
    deal: int
    kind: Kind
    capacity: int
    countdown_ms: int
    seats: list[Seat]
    attended_at: int  # When somebody last sat down or left.
    version: int = 0
    state: State = "waiting"
    deleted: bool = False
    host: str | None = None
    public: bool = False
    hints: bool = False
    verdict: str = "won"
    from_list: bool = False  # A shipped number, which a newcomer may have met before.
    day: str | None = None
    secret_until: int = 0
    time_limit_s: int | None = None
    paired_at: int | None = None
    starts_at: int | None = None
    ends_at: int | None = None
    barred: list[str] = field(default_factory=list)
    rematch: str | None = None
    series: str | None = None
    round: int = 1

    @property
    def ranked(self) -> bool:
        return self.kind in ("match", "daily")

    @property
    def started(self) -> bool:
        return self.state in ("running", "over")

    @property
    def move_count(self) -> int:
        return sum(seat.move_count for seat in self.seats)

    @property
    def people(self) -> list[Seat]:
        """The seats played through a socket, outside bots included."""
        return [seat for seat in self.seats if not seat.recorded]

    def count_openings(self) -> None:
        """Gives those who have not moved the counts of the deal: Canfield starts with one home."""
        for seat in self.seats:
            if self.started and not seat.move_count:
                seat.count_move(0, opening_of(self.game))

    def find_seat(self, player_id: str | None) -> Seat | None:
        return next((seat for seat in self.seats if seat.id == player_id), None)

    def seat_asked_for(self, player_id: str) -> Seat:
        """Somebody else's seat, named in a request."""
        seat = self.find_seat(player_id)
        if seat is None:
            raise Refusal("not_found", "That player was not in this race.")
        return seat

    def seat_of(self, player_id: str) -> Seat:
        seat = self.find_seat(player_id)
        if seat is None:
            raise Refusal("forbidden", "You have no seat in this race.")
        return seat
