"""What is kept of a player's games once their races are gone. These structs are stored."""

from collections.abc import Iterable
from math import inf
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from saratoga._races.rules.places import places
from saratoga._races.rules.policies import policy_of
from saratoga._races.rules.race import Race
from saratoga._races.rules.recordings import bot_seat
from saratoga._races.rules.seat import Seat, Status

Outcome = Literal["won", "drawn", "lost"]

MAX_GAMES = 10_000
TREND_WINS = 50
RATING_POINTS = 100
# In a crowd nobody races anyone in particular, and each rival costs an entry for good.
MAX_RIVALS = 7
# Among a game's opponents, in place of a player's id. A bot is there by its pace, if that names it.
GHOST, BOT, DELETED = "ghost", "bot", ""


class PastGame(Struct, frozen=True, array_like=True):
    """Stored as an array, to be small: add fields at the end, with defaults."""

    race: str
    game: str
    deal: int
    kind: str
    day: str | None
    started_at: int
    ended_ms: int
    seats: int
    status: Status
    place: int | None  # None until it is known.
    over: bool
    draw: bool
    won: bool
    home: int
    move_count: int
    assisted: bool
    held: bool
    repeated: bool
    public: bool  # Others may be told of it, once its deal is no longer secret.
    secret_until: int
    rating: tuple[int, int] | None
    rulings: int
    club: bool
    opponents: tuple[str, ...]  # Once the race is over, unless it was a crowd.
    checking: bool = False  # Its verdict, or in a match its rating, is still to come.
    struck: bool = False
    held_seats: int = 0  # A bit for each seat that the head to head leaves out.
    paused: bool = False
    offline: bool = False  # Played with no race, so its times are the device's word.

    @classmethod
    def of(cls, race: Race, seat: Seat, repeated: bool) -> "PastGame":
        assert seat.ended_ms is not None
        policy, placed = policy_of(race), list(zip(race.seats, places(race), strict=True))
        place = None if race.interrupted else placed[race.seats.index(seat)][1]
        level = [other for other, rank in placed if place == rank == 1 and other is not seat]
        draw = not race.relaxed and any(_both_moved(seat, other) for other in level)
        if level and not seat.move_count:
            place = None
        won = seat.status == "won" or (policy.rated and place == 1 and not level)
        public = race.club is None and (policy.is_listed(race) or policy.on_leaderboard)
        names_rivals = race.over and len(race.seats) <= 1 + MAX_RIVALS
        return cls(
            race.id,
            race.game,
            race.deal,
            race.kind,
            race.day,
            race.began_at,
            seat.ended_ms,
            len(race.seats),
            seat.status,
            place,
            race.over,
            draw,
            won and not seat.held,
            seat.home,
            seat.move_count,
            seat.assisted,
            seat.held,
            repeated,
            public,
            race.secret_until,
            (seat.rating.before, seat.rating.after) if seat.rating else None,
            sum(each.rulings for each in race.seats),
            race.club is not None,
            tuple(map(_mention, opponents(race, seat))) if names_rivals else (),
            race.checking if policy.rated else seat.checking,
            seat.struck,
            sum(each.held << index for index, each in enumerate(race.seats)),
            seat.paused,
        )

    @property
    def version(self) -> tuple[bool, int, bool, int]:
        """Grows with each later account of the same game."""
        # Between rulings, results can only become held.
        return self.over, self.rulings, not self.checking, self.held_seats

    @property
    def time_ms(self) -> int | None:
        return self.ended_ms if self.status == "won" else None

    @property
    def record_ms(self) -> int | None:
        """The time, if it may stand as a record."""
        return None if self.assisted or self.held or self.paused or self.offline else self.time_ms


def counts_as_played(race: Race, seat: Seat) -> bool:
    """Not a deal unseen or only looked at, a rehearsal, or a game that an outage cut short."""
    if seat.playing or seat.later or race.rehearsal:
        return False
    if race.interrupted:
        return seat.status == "won"
    policy = policy_of(race)
    if seat.move_count or policy.rated or policy.on_leaderboard:
        return True
    return seat.came and len(race.seats) > 1


def opponents(race: Race, seat: Seat) -> list[Seat]:
    """The others who took part, best placed first."""
    placed = sorted(zip(race.seats, places(race), strict=True), key=lambda pair: pair[1] or inf)
    return [
        other
        for other, _ in placed
        if other is not seat and (other.recorded or other.playing or counts_as_played(race, other))
    ]


def _mention(seat: Seat) -> str:
    """Only a person is named by id: deleting their account finds the row by their own games."""
    if seat.ghost_of:
        return GHOST
    if seat.pace and seat.name != bot_seat(seat.pace).name:
        return BOT
    return seat.pace or (seat.id if seat.tag else DELETED)


def _both_moved(seat: Seat, other: Seat) -> bool:
    return bool(seat.move_count and other.move_count)


def outcomes(race: Race, seat: Seat, held_seats: int = 0) -> dict[str, Outcome]:
    """How a player did against each other person in a finished race.

    Two who are level have drawn only if both moved, or both gave up behind somebody else. A held
    result neither beats nor loses to anyone.
    """
    held = {each.id for index, each in enumerate(race.seats) if held_seats >> index & 1}
    if race.interrupted or len(race.people) > 1 + MAX_RIVALS or seat.id in held:
        return {}
    place = {each.id: rank or 0 for each, rank in zip(race.seats, places(race), strict=True)}
    own = place[seat.id]
    return {
        rival.id: "drawn" if own == place[rival.id] else "won" if own < place[rival.id] else "lost"
        for rival in opponents(race, seat)
        if rival.tag and not rival.recorded  # A deleted account has no tag.
        if rival.id not in held
        if own != place[rival.id]
        or _both_moved(seat, rival)
        or (own > 1 and seat.status == rival.status == "resigned")
    }


class Totals(Struct, omit_defaults=True):
    """One player's figures for one game."""

    played: int = 0
    won: int = 0
    unchecked: int = 0  # Of those played: paused or offline, and so no measure of the player.
    timed: int = 0  # Wins that may stand as records, and their sum.
    total_ms: int = 0
    best_new_ms: int | None = None
    best_repeated_ms: int | None = None
    recent: list[tuple[int, int]] = []  # The start and the time of wins on new cards.
    ratings: list[tuple[int, int, int]] = []  # The start, and the rating before and after.
    outside_clubs: "Totals | None" = None  # What others may see, from a club's first game on.
    withdrawn: str | None = None  # The latest race to be taken out, which must not come back.

    def _counting(self, game: PastGame) -> list["Totals"]:
        return [self] if game.club or self.outside_clubs is None else [self, self.outside_clubs]

    def add(self, game: PastGame) -> None:
        if game.club and self.outside_clubs is None:
            self.outside_clubs = replace(self, ratings=[], withdrawn=None)
        for totals in self._counting(game):
            totals._count(game, 1)
            totals._offer_as_best(game)
            if game.record_ms is not None and not game.repeated:
                win = (game.started_at, game.record_ms)
                totals.recent = sorted([*totals.recent, win])[-TREND_WINS:]
        if game.rating:
            self.ratings = sorted([*self.ratings, (game.started_at, *game.rating)])[-RATING_POINTS:]

    def remove(self, game: PastGame) -> None:
        """Undoes `add`, but for the best times: see `find_bests`."""
        for totals in self._counting(game):
            totals._count(game, -1)
            win = (game.started_at, game.record_ms)
            totals.recent = [other for other in totals.recent if other != win]
        if game.rating:
            point = (game.started_at, *game.rating)
            self.ratings = [other for other in self.ratings if other != point]

    def find_bests(self, games: Iterable[PastGame]) -> None:
        for totals in filter(None, (self, self.outside_clubs)):
            totals.best_new_ms = totals.best_repeated_ms = None
        for game in games:
            for totals in self._counting(game):
                totals._offer_as_best(game)

    def _count(self, game: PastGame, sign: int) -> None:
        self.played += sign
        self.won += sign * game.won
        self.unchecked += sign * (game.paused or game.offline)
        if game.record_ms is not None:
            self.timed += sign
            self.total_ms += sign * game.record_ms

    def _offer_as_best(self, game: PastGame) -> None:
        if (ms := game.record_ms) is None:
            return
        if game.repeated:
            self.best_repeated_ms = min(ms, self.best_repeated_ms or ms)
        else:
            self.best_new_ms = min(ms, self.best_new_ms or ms)
