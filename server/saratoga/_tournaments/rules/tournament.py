"""What is known about a tournament. These structs are the stored format."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec import Struct, field

from saratoga._platform.days import DAY_MS
from saratoga._platform.errors import BadMessage, NotRunning
from saratoga._players.rules import Player
from saratoga._races.rules.places import counted_ms
from saratoga._races.rules.seat import Seat
from saratoga._tournaments.rules.terms import Terms
from saratoga_engine import Difficulty

TournamentState = Literal["waiting", "running", "over"]
Ending = Literal["finished", "cancelled", "too_few", "abandoned", "overdue"]

MAX_ENTRANTS = 1024
MAX_ORGANISERS = 8
MAX_NAME_LENGTH = 60
MAX_WAIT_MS = 7 * DAY_MS
MAX_PAUSE_MS = DAY_MS
_MAX_NOTICE_MS = 366 * DAY_MS
_CLOCK_ERROR_MS = 60_000
_DRAW_AHEAD_MS = 60_000
_SWEEP_AFTER_MS = 1000  # Another process takes over a step that is not finished by then.


class Entrant(Struct, omit_defaults=True):
    number: int  # In order of arrival.
    left: bool = False
    back_after: int = 0  # Rounds up to this one do not count as missed.
    team: int | None = None  # Its place in the tournament's `teams`.


class Outcome(Struct, omit_defaults=True, gc=False):
    """One player's round. What they did is not known until it is over."""

    id: str
    heat: int = 0
    moved: bool = False
    home: int = 0
    time_ms: int | None = None
    held: bool = False
    rulings: int = 0
    cut: Literal["through", "out", "withdrawn"] | None = None  # In a knockout.
    extra: bool = False  # An earlier win was held when the cut was made, so it added no place.
    team: int | None = None  # Theirs when the round was scored.
    handicap: int | None = None  # The percentage of their time that counts.
    came: bool = False  # They took their seat, and made no move.
    played_by: str | None = None  # Whose seat it was, if the result has been handed to `id` since.

    @property
    def seat(self) -> str:
        return self.played_by or self.id

    def copy_result(self, seat: Seat) -> None:
        self.moved, self.home, self.time_ms = seat.move_count > 0, seat.home, seat.time_ms
        self.held, self.rulings = seat.held, seat.rulings

    @property
    def struck(self) -> bool:
        return self.held and self.rulings > 0

    @property
    def placed(self) -> bool:
        return self.moved and not self.held

    @property
    def merit(self) -> tuple[int, int]:
        """Lowest first."""
        return (2, 0) if self.held else self.feat

    @property
    def feat(self) -> tuple[int, int]:
        """Its merit if it counts."""
        if not self.moved:
            return 2, 0
        if self.time_ms is None:
            return 1, -self.home
        return 0, counted_ms(self.time_ms, self.handicap)


class Field(NamedTuple):
    """Everyone in a tournament, and what they have done. It is stored in parts."""

    entrants: dict[str, Entrant]
    players: dict[str, Player]  # The entrants whose accounts are neither banned nor deleted.
    outcomes: dict[int, list[Outcome]]  # By round.

    def before(self, number: int) -> list[Outcome]:
        return [each for id_, round_ in self.outcomes.items() if id_ < number for each in round_]

    def including(self, player_ids: Sequence[str]) -> "Field":
        """With stand-ins for any of these players who are banned or deleted."""
        entrants = {id_: Entrant(0) for id_ in player_ids} | self.entrants
        players = {id_: Player(id_, "", "", False) for id_ in player_ids} | self.players
        return Field(entrants, players, self.outcomes)


class Round(Struct, omit_defaults=True):
    id: int  # Counts from 1.
    game: str
    deal: int
    heats: list[str]
    starts_at: int
    ends_at: int
    time_limit_s: int
    grace_s: int | None
    spectator_delay_s: float
    dealt: bool = False  # Its heats exist. Until then nobody is told of it.
    over: bool = False
    scored: bool = False  # False if it was cancelled or interrupted.
    interrupted: bool = False  # By an outage or a void. It stays only until its replay is dealt.
    replay: bool = False
    hints: bool = False
    difficulty: Difficulty | None = None
    scores_only: bool = False
    added_s: int = 0  # By an organiser. The limit, the grace and the end above include it.
    extending: bool = False  # Some heat may not have been given that time yet.
    voided: bool = False  # By an organiser, while it was being played.


class Void(Struct):
    round: int
    reason: str
    at: int
    replayed: bool  # It was stopped and dealt again, so the round of this number still counts.


class Correction(Struct):
    """The points that an organiser has given a player for one round, in place of those earned."""

    round: int
    player: str
    points: int
    reason: str
    at: int


class Tournament(Struct, omit_defaults=True):
    id: str
    terms: Terms
    organisers: list[str]
    attended_at: int  # When an organiser last arranged it.
    cup: bool = False  # A daily cup, which has no organiser.
    listed: bool = False  # It has been put in the public index under its present start.
    arrivals: int = 0
    removed: list[str] = field(default_factory=list)
    banned_organisers: list[str] = field(default_factory=list)
    banned_entrants: list[str] = field(default_factory=list)  # So that counting reads no account.
    rounds: list[Round] = field(default_factory=list)
    next_round_at: int | None = None
    next_deal: int | None = None
    next_difficulty: Difficulty | None = None  # The grade that `next_deal` was drawn in.
    paused: bool = False
    ending: Ending | None = None
    ended_at: int | None = None
    champions: list[str] | None = None  # None unless it was played to its end.
    spoiled_deals: list[int] = field(default_factory=list)  # Of interrupted rounds.
    reprieved_until: int = 0  # An expiry that outages have put off.
    revision: int = 0  # Of its terms.
    told: str = ""  # The `headline` that its club has been told of.
    winning_teams: list[str] = field(default_factory=list)
    voids: list[Void] = field(default_factory=list)
    corrections: list[Correction] = field(default_factory=list)

    @property
    def headline(self) -> str:
        """Differs whenever its club would list it otherwise."""
        round_ = self.latest_round
        return f"{self.revision} {round_ and round_.id} {self.ending}" if self.terms.club else ""

    @property
    def is_knockout(self) -> bool:
        return self.terms.format == "knockout"

    @property
    def is_relaxed(self) -> bool:
        return self.terms.format == "relaxed"

    @property
    def awaits_handicaps(self) -> bool:
        """They are fixed as a round is dealt."""
        return self.terms.handicaps and not (self.over or self.open_round)

    def is_void(self, number: int) -> bool:
        return any(void.round == number and not void.replayed for void in self.voids)

    @property
    def over(self) -> bool:
        return self.ending is not None

    @property
    def state(self) -> TournamentState:
        return "over" if self.over else "running" if self.latest_round else "waiting"

    @property
    def latest_round(self) -> Round | None:
        return next((round_ for round_ in reversed(self.rounds) if round_.dealt), None)

    @property
    def open_round(self) -> Round | None:
        return self.rounds[-1] if self.rounds and not self.rounds[-1].over else None

    @property
    def scored_rounds(self) -> list[Round]:
        return [round_ for round_ in self.rounds if round_.scored]

    @property
    def rounds_spent(self) -> int:
        """Those that have been dealt, but for one that is to be replayed."""
        return sum(not round_.interrupted for round_ in self.rounds)

    @property
    def next_game(self) -> str:
        return self.terms.games[self.rounds_spent % len(self.terms.games)]

    @property
    def is_run(self) -> bool:
        """Whether an organiser who is not banned, a club or the server itself runs it."""
        active = set(self.organisers) - set(self.banned_organisers)
        return bool(active or self.cup or self.terms.club)

    @property
    def is_public(self) -> bool:
        return self.terms.public and self.is_run and not self.over

    @property
    def due_at(self) -> int | None:
        """When the next countdown begins, if nobody has to act first."""
        return None if self.over or self.paused or self.open_round else self.next_round_at

    @property
    def expires_at(self) -> int | None:
        """When it gives up waiting for an organiser."""
        if self.over or self.open_round or self.due_at is not None:
            return None
        if not self.is_run:
            return self.attended_at
        return max(self.patience_ends_at, self.reprieved_until)

    @property
    def patience_ends_at(self) -> int:
        if self.paused:
            return max(self.attended_at, self.next_round_at or 0) + MAX_PAUSE_MS
        return self.attended_at + MAX_WAIT_MS

    def needs_deal(self, now: int) -> bool:
        due_at = self.due_at
        return self.next_deal is None and due_at is not None and due_at - _DRAW_AHEAD_MS <= now

    def next_deadline(self, now: int) -> int | None:
        """When it next needs attention, even if nobody does anything."""
        if (self.is_public and not self.listed) or self.told != self.headline:
            return now + _SWEEP_AFTER_MS
        if round_ := self.open_round:
            busy = not round_.dealt or round_.extending or round_.ends_at <= now
            return now + _SWEEP_AFTER_MS if busy else round_.ends_at
        if self.due_at is not None and self.next_deal is None:
            return self.due_at - _DRAW_AHEAD_MS
        return self.expires_at if self.due_at is None else self.due_at

    def has_step_due(self, now: int) -> bool:
        deadline = self.next_deadline(now)
        return deadline is not None and deadline <= now + _SWEEP_AFTER_MS

    def end(self, ending: Ending, now: int) -> None:
        if not self.over:
            self.ending, self.ended_at, self.paused = ending, now, False
        if round_ := self.open_round:
            round_.ends_at = min(round_.ends_at, now)


def check_start(starts_at: int | None, now: int) -> None:
    if starts_at is not None and starts_at < now - _CLOCK_ERROR_MS:
        raise BadMessage("That start is in the past. starts_at is in milliseconds since 1970.")
    if starts_at is not None and starts_at > now + _MAX_NOTICE_MS:
        raise BadMessage("A tournament can be scheduled at most a year ahead.")


def check_not_over(tournament: Tournament) -> None:
    if tournament.over:
        raise NotRunning("This tournament is over.")
