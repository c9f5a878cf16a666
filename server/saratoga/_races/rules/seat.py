"""One player's part in a race. These structs are the stored format: add fields with defaults."""

from functools import cache
from typing import Literal

from msgspec import Struct

from saratoga_engine import Game

Status = Literal["playing", "won", "resigned", "timed_out"]
Pace = Literal["easy", "medium", "hard"]
Limit = Literal["new", "related", "deleted"]  # What an opponent is, if a match counts for little.


class Entry(Struct, gc=False):
    """One line of a move log, with the counts that the move left behind."""

    ms: int
    move: str
    home: int
    reserve_count: int
    percent: int

    @classmethod
    def after_move(cls, game: Game, ms: int) -> "Entry":
        return cls(ms, game.moves[-1], game.home, game.reserve_count, game.percent)


@cache
def counts_at_deal(game: str) -> Entry:
    dealt = Game(game, 1)
    return Entry(0, "", dealt.home, dealt.reserve_count, 0)


class RatingChange(Struct, omit_defaults=True):
    before: int
    after: int
    # Kept so that striking the result can take the change back.
    mu_gain: float
    provisional: bool = True
    limited: Limit | None = None
    refunded: bool = False  # Taken back, since the opponent is banned.


class Finding(Struct, frozen=True, omit_defaults=True):
    """What the fair-play check saw in a game. Only moderators are shown it."""

    reason: Literal["speed", "hint", "solver", "attempt", "foresight", "rhythm"]
    percent: int = 0  # How much of the game bears it out, of so many `moves`.
    moves: int = 0
    race: str | None = None  # The earlier attempt, unless its account has been deleted.

    @property
    def holds(self) -> bool:
        """The others only flag the result."""
        return self.reason not in ("foresight", "rhythm")


class Seat(Struct, omit_defaults=True):
    id: str
    bot: bool = False
    ready: bool = False

    socket: str | None = None  # The only socket that may move. None until the player joins.
    tab: str | None = None  # The client's own name for the window that has the socket.
    gone_since: int | None = None  # None while connected.
    hidden: bool = False  # Held at the wish of someone whom its player has blocked. None is told.

    # See `turns.py`.
    later: bool = False  # The race has begun without it, and it has seen no cards.
    offset_ms: int = 0  # From the race's start to its own.

    handicap: int | None = None  # The percentage of its time that counts, if there are handicaps.

    status: Status = "playing"
    ended_ms: int | None = None
    forfeited: bool = False
    assisted: bool = False
    paused: bool = False  # At any time in the game, so its time sets no record.
    checking: bool = False  # The fair-play check has yet to give its verdict.
    check_by: int | None = None  # When `checking` ends at the latest. None once it is examined.
    findings: tuple[Finding, ...] = ()
    held: bool = False  # For review, by the fair-play check or a moderator.
    appealed: bool = False
    rulings: int = 0
    rating: RatingChange | None = None
    personal_best: bool = False

    # A bot of the server's or a ghost plays from a recording.
    pace: Pace | None = None
    ghost_of: str | None = None
    ghost_from: str | None = None  # The race in which the recording was made.
    next_recorded_ms: int = 0

    # Filled in from the player's account on every read.
    name: str = ""
    tag: str = ""
    established: bool = False
    # Filled in from the move log on every read, until the game ends.
    move_count: int = 0
    home: int = 0
    reserve_count: int = 0
    percent: int = 0
    last_move_ms: int = 0

    @property
    def recorded(self) -> bool:
        return self.pace is not None or self.ghost_of is not None

    @property
    def account(self) -> str:
        """The player whose name the seat shows."""
        return self.ghost_of or self.id

    @property
    def connected(self) -> bool:
        return self.gone_since is None

    @property
    def came(self) -> bool:
        """Whether its player has ever taken it."""
        return self.socket is not None

    @property
    def playing(self) -> bool:
        return self.status == "playing"

    @property
    def time_ms(self) -> int | None:
        return self.ended_ms if self.status == "won" else None

    @property
    def may_set_records(self) -> bool:
        return not (self.assisted or self.paused or self.held or self.checking)

    @property
    def struck(self) -> bool:
        return self.held and self.rulings > 0

    def last_entry(self) -> Entry:
        """The counts after the latest move, without the move itself."""
        return Entry(self.last_move_ms, "", self.home, self.reserve_count, self.percent)

    def count_move(self, move_count: int, entry: Entry) -> None:
        self.move_count = move_count
        self.last_move_ms, self.home = entry.ms, entry.home
        self.reserve_count, self.percent = entry.reserve_count, entry.percent

    def finish(self, status: Status, ms: int) -> None:
        self.status, self.ended_ms = status, max(ms, self.last_move_ms)
