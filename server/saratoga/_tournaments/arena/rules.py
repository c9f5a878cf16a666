"""The arena's schedule, and who sits where. These structs are the stored format."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from msgspec import Struct, field

from saratoga._platform.days import day_of
from saratoga._players.rules import Player
from saratoga._races.rules.race import MAX_SEATS, Race
from saratoga._races.rules.seating import AWAY_MS
from saratoga._races.rules.withholding import heat_id
from saratoga._tournaments.heats import COUNTDOWN_MS_A_HEAT
from saratoga._tournaments.rules.tournament import Outcome, Round

USUAL_GAMES = ("klondike-1", "canfield-1", "freecell", "tripeaks", "pyramid")
_LOOK_EVERY_MS = 1000
_LEAST_COUNTDOWN_MS, _MOST_COUNTDOWN_MS = 1000, 2000
_JOINING_MS = 400  # A heat that starts sooner than this takes nobody more.
# Between the heats of a sudden crowd, so that no clock runs while its player queues for a socket.
_STAGGER_MS = 150
_BREAK_MS = 10_000
_COME_BACK_MS = 2000  # Those who play on have asked for the next round by then.
_WIND_UP_MS = 4000  # For the last to finish to see how their heat ended.
_MOST_CLOSED_MS = 60_000
_IDLE_MS = 90_000


class ArenaTerms(NamedTuple):
    games: tuple[str, ...]  # None of them if the arena is off.
    round_ms: int
    countdown_ms: int
    spectator_delay_s: float

    def game_of(self, number: int) -> str:
        return self.games[(number - 1) % len(self.games)]

    def start_for(self, asked_at: int, now: int) -> int:
        """Time spent on finding a deal comes off the countdown."""
        countdown_ms = min(self.countdown_ms, _MOST_COUNTDOWN_MS, self.round_ms // 4)
        return max(asked_at + countdown_ms, now + _LEAST_COUNTDOWN_MS)


class ArenaRound(Round, kw_only=True):
    """Its heats all end at `ends_at`, so nobody plays on once the deal is public."""

    salt: str
    length_ms: int
    starts: list[int] = field(default_factory=list)  # Of each heat.
    in_last_heat: int = 0
    players: int = 0  # Not counting bots' accounts.
    created: int = 0  # So many heats are known to exist, and to start on time.

    @property
    def closes_at(self) -> int:
        """From then on it is nearly over, and whoever comes plays the next."""
        return self.starts_at + self.length_ms - min(self.length_ms // 5, _MOST_CLOSED_MS)

    def start_of(self, heat: str) -> int:
        return self.starts[self.heats.index(heat)]

    def admits(self, starts_at: int) -> bool:
        return starts_at <= self.closes_at and starts_at < self.ends_at

    @property
    def break_ends_at(self) -> int:
        for_a_crowd = self.players // MAX_SEATS * COUNTDOWN_MS_A_HEAT
        return self.ends_at + max(min(_BREAK_MS, self.length_ms // 4), for_a_crowd)

    def seat(self, player: Player, starts_at: int, now: int) -> str:
        """In the last heat if there is still time and room, so that neighbours play together."""
        if not self.heats or self.in_last_heat >= MAX_SEATS or self.starts[-1] < now + _JOINING_MS:
            backlog_ms = sum(now < start for start in self.starts) * _STAGGER_MS
            self.heats.append(heat_id(self.salt, len(self.heats)))
            self.starts.append(max(self.starts_at, min(starts_at + backlog_ms, self.closes_at)))
            self.in_last_heat = 0
        self.in_last_heat += 1
        self.players += not player.bot
        return self.heats[-1]


class RoundResult(Struct, omit_defaults=True):
    id: int
    game: str
    ended_at: int
    heats: list[str]
    outcomes: list[Outcome]
    interrupted: bool = False

    @property
    def day(self) -> str:
        """The table that it counts for: a round that runs over midnight opens the new one."""
        return day_of(self.ended_at)


class Schedule(Struct, omit_defaults=True):
    rounds: list[ArenaRound] = field(default_factory=list)  # Not yet scored, in order.
    scored: int = 0  # The number of the last that was.
    scored_at: int = 0
    break_ends_at: int = 0
    revision: int = 0  # Of the table.
    # Counted so that a write which rests on an earlier read of a heat or an account fails.
    rulings: int = 0
    account_changes: int = 0

    @property
    def next_number(self) -> int:
        return self.rounds[-1].id + 1 if self.rounds else self.scored + 1

    def find(self, number: int) -> ArenaRound | None:
        return next((round_ for round_ in self.rounds if round_.id == number), None)

    def unfinished(self, now: int) -> list[ArenaRound]:
        return [round_ for round_ in self.rounds if now < round_.ends_at]

    def admitting(self, starts_at: int) -> ArenaRound | None:
        """Only the last, so that nobody is put in one round while they wait for another."""
        return self.rounds[-1] if self.rounds and self.rounds[-1].admits(starts_at) else None

    def add_round(
        self, terms: ArenaTerms, deal: int, salt: str, starts_at: int, now: int
    ) -> ArenaRound:
        if self.rounds:
            starts_at = max(starts_at, self.rounds[-1].break_ends_at)
        elif now < self.scored_at + _COME_BACK_MS:
            starts_at = max(starts_at, self.break_ends_at)
        round_ = ArenaRound(
            id=self.next_number,
            game=terms.game_of(self.next_number),
            deal=deal,
            heats=[],
            starts_at=starts_at,
            ends_at=starts_at + terms.round_ms,
            time_limit_s=ceil(terms.round_ms / 1000),
            grace_s=None,
            spectator_delay_s=terms.spectator_delay_s,
            salt=salt,
            length_ms=terms.round_ms,
        )
        self.rounds.append(round_)
        return round_

    def end_early(self, round_: ArenaRound, now: int) -> None:
        """Brings the next round forward with it."""
        round_.ends_at = min(round_.ends_at, now)
        following = self.find(round_.id + 1)
        if following and (at := round_.break_ends_at) < following.starts_at:
            following.starts_at, following.ends_at = at, at + following.length_ms
            following.starts, following.created = [at] * len(following.heats), 0

    def close(self, round_: ArenaRound, now: int) -> None:
        self.rounds.remove(round_)
        self.scored, self.scored_at, self.break_ends_at = round_.id, now, round_.break_ends_at

    def next_deadline(self, now: int) -> int | None:
        """None when nobody is there."""
        if not self.rounds:
            return None
        return min([now + _LOOK_EVERY_MS, *(round_.ends_at for round_ in self.unfinished(now))])


def is_in_play(heat: Race, now: int) -> bool:
    """Whether somebody in it is there, and has moved lately."""
    return any(now < instant for instant in _attended_until(heat))


def _attended_until(heat: Race) -> Iterator[int]:
    starts_at = heat.starts_at or 0
    for seat in heat.people:
        idle_at = starts_at + seat.last_move_ms + _IDLE_MS
        if seat.playing and seat.gone_since is None:
            yield idle_at
        elif seat.playing:
            yield min(idle_at, max(seat.gone_since or 0, starts_at) + AWAY_MS)


def is_played_out(round_: ArenaRound, heats: list[Race], now: int, *, awaited: bool) -> bool:
    """Whether it should end before its time. `awaited` if somebody has a seat in the next."""
    quarter_ms = round_.length_ms // 4
    # Or two accounts could trade a point every few seconds.
    if round_.players > 1 and now < round_.starts_at + quarter_ms:
        return False
    stops = [
        (heat.starts_at or 0) + seat.ended_ms
        for heat in heats
        for seat in heat.people
        if seat.ended_ms is not None
    ]
    if stops and now < max(stops) + min(_WIND_UP_MS, quarter_ms):
        return False
    return bool(stops or awaited) and not any(is_in_play(heat, now) for heat in heats)
