"""What is kept of a player's games once their races are gone. These structs are stored."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from saratoga._domain.policies import policy_of
from saratoga._domain.race import Race, Seat, Status
from saratoga._domain.standings import places

Outcome = Literal["won", "drawn", "lost"]

MAX_GAMES = 10_000
TREND_WINS = 50
RATING_POINTS = 100
# In a crowd nobody races anyone in particular, and each rival costs an entry for good.
MAX_RIVALS = 7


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

    @classmethod
    def of(cls, race: Race, seat: Seat, repeated: bool) -> "PastGame":
        assert race.starts_at is not None and seat.ended_ms is not None
        policy, every_place = policy_of(race), places(race)
        place = every_place[race.seats.index(seat)]
        draw = place == 1 and every_place.count(1) > 1
        won = seat.status == "won" or (policy.rated and place == 1 and not draw)
        public = race.club is None and (policy.is_listed(race) or policy.on_leaderboard)
        return cls(
            race.id,
            race.game,
            race.deal,
            race.kind,
            race.day,
            race.starts_at,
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
        )

    @property
    def version(self) -> tuple[bool, int]:
        """Grows with each later account of the same game."""
        return self.over, self.rulings

    @property
    def time_ms(self) -> int | None:
        return self.ended_ms if self.status == "won" else None

    @property
    def record_ms(self) -> int | None:
        """The time, if it may stand as a record."""
        return None if self.assisted or self.held else self.time_ms


def counts_as_played(race: Race, seat: Seat) -> bool:
    """Not a deal that was only looked at, nor practice from the middle of a game."""
    untouched = len(race.seats) == 1 and not seat.move_count and not policy_of(race).ranked
    return not seat.playing and not race.rehearsal and not untouched


def outcomes(race: Race, seat: Seat) -> dict[str, Outcome]:
    """How a player did against each other person in a finished race."""
    if len(race.people) > 1 + MAX_RIVALS:
        return {}
    place = {each.id: rank or 0 for each, rank in zip(race.seats, places(race), strict=True)}
    own = place[seat.id]
    return {
        rival.id: "drawn" if own == place[rival.id] else "won" if own < place[rival.id] else "lost"
        for rival in race.people
        if rival.id != seat.id and rival.tag  # A deleted account has no tag.
    }


class Totals(Struct, omit_defaults=True):
    """One player's figures for one game."""

    writes: int = 0  # So that no two versions look alike to an optimistic write.
    played: int = 0
    won: int = 0
    timed: int = 0  # Wins that may stand as records, and their sum.
    total_ms: int = 0
    best_new_ms: int | None = None
    best_repeated_ms: int | None = None
    recent: list[tuple[int, int]] = []  # The start and the time of wins on new cards.
    ratings: list[tuple[int, int, int]] = []  # The start, and the rating before and after.

    def add(self, game: PastGame) -> None:
        self.writes += 1
        self._count(game, 1)
        self._offer_as_best(game)
        if game.record_ms is not None and not game.repeated:
            self.recent = sorted([*self.recent, (game.started_at, game.record_ms)])[-TREND_WINS:]
        if game.rating:
            self.ratings = sorted([*self.ratings, (game.started_at, *game.rating)])[-RATING_POINTS:]

    def remove(self, game: PastGame) -> None:
        """Undoes `add`, but for the best times: see `find_bests`."""
        self._count(game, -1)
        self.recent = [win for win in self.recent if win != (game.started_at, game.record_ms)]
        if game.rating:
            point = (game.started_at, *game.rating)
            self.ratings = [other for other in self.ratings if other != point]

    def find_bests(self, games: Iterable[PastGame]) -> None:
        self.best_new_ms = self.best_repeated_ms = None
        for game in games:
            self._offer_as_best(game)

    def _count(self, game: PastGame, sign: int) -> None:
        self.played += sign
        self.won += sign * game.won
        if game.record_ms is not None:
            self.timed += sign
            self.total_ms += sign * game.record_ms

    def _offer_as_best(self, game: PastGame) -> None:
        if (ms := game.record_ms) is None:
            return
        if game.repeated:
            self.best_repeated_ms = _least(ms, self.best_repeated_ms)
        else:
            self.best_new_ms = _least(ms, self.best_new_ms)


def _least(ms: int, best: int | None) -> int:
    return ms if best is None else min(ms, best)
