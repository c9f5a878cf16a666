"""The attempts at a day's deal that came from each device and network.

A mark leads only to race ids, until the day closes. The moves are read from the races, which
outlive their players' accounts, so an attempt is found whether it ended or still runs.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cachetools import TTLCache

from saratoga._fair_play import jobs
from saratoga._platform.days import HOUR_MS
from saratoga._platform.jobs.workers import Workers
from saratoga._platform.redis.database import Database, Transaction, pairs
from saratoga._platform.redis.keys import owned_by
from saratoga._platform.tasks import run_all
from saratoga._players.relations import Relations
from saratoga._races.rules.race import Event, Race
from saratoga._races.rules.seat import Entry
from saratoga._races.rules.verdicts import CHECK_MS
from saratoga._races.store.races import RaceStore

KEPT_FOR_A_MARK = 200
_SLACK = 50  # So that one trimming serves many attempts.
_CANDIDATES = 500
_MOVES_TRACED = 50_000  # For one check, so that padded attempts cannot make it late.
_REMEMBERED_TRACES = 5000


def _key(mark: str, race: Race) -> str:
    """Sorted set: the races on one day's deal, by the furthest percent that each is known at."""
    return owned_by(mark, "attempts-by", race.club or race.game, race.day or "")


class Milestone(NamedTuple):
    """Most of the way to an attempt's furthest point.

    Of two alike games that were played side by side, the one that got there first was copied.
    """

    percent: int
    at: int

    @classmethod
    def of(cls, race: Race, log: Sequence[Entry]) -> "Milestone":
        percent = _furthest(log) * 3 // 4
        return cls(percent, _reached_at(race, log, percent))


def _furthest(log: Sequence[Entry]) -> int:
    return max((entry.percent for entry in log), default=0)


def _reached_at(race: Race, log: Sequence[Entry], percent: int) -> int:
    return (race.starts_at or 0) + next(
        (each for each in log if each.percent >= percent), log[-1]
    ).ms


@dataclass
class Attempts:
    _database: Database
    # Not the service, whose reads take each race's lock: a consumer holds one already.
    _races: RaceStore
    _relations: Relations
    _workers: Workers

    def __post_init__(self) -> None:
        self._traces: TTLCache[tuple[str, int], tuple[Milestone, bytes]] = TTLCache(
            _REMEMBERED_TRACES, HOUR_MS / 1000
        )

    async def file(self, race: Race, event: Event) -> None:
        """As it starts, since the account may not last, and again with how far it got."""
        [seat], keep_ms = race.seats, race.secret_until + CHECK_MS - self._database.estimated_now()
        if keep_ms <= 0 or not (marks := await self._relations.marks_of(seat.id)):
            return
        percent = _furthest(await self._races.log(race.id, seat.id)) if seat.move_count else 0

        async def add(key: str) -> None:
            transaction = Transaction()
            transaction.add("ZADD", key, "GT", percent, race.id)
            transaction.add("PEXPIRE", key, keep_ms)
            await self._database.commit(transaction)
            if await self._database.call("ZCARD", key) > KEPT_FOR_A_MARK + _SLACK:
                await self._trim(key)

        await run_all(add(_key(mark, race)) for mark in marks)

    async def _trim(self, key: str) -> None:
        """Keeps those that got furthest, so that empty attempts wash out only each other."""
        ranked = await self._furthest_first([key])
        if dropped := [race.id for race in ranked[KEPT_FOR_A_MARK:]]:
            await self._database.call("ZREM", key, *dropped)

    async def _furthest_first(self, keys: list[str]) -> list[Race]:
        known: dict[str, int] = {}
        for flat in await self._database.calls([("ZRANGE", k, 0, -1, "WITHSCORES") for k in keys]):
            known |= {race_id: int(percent) for race_id, percent in pairs(flat).items()}
        readings = await self._races.read(list(known)[:_CANDIDATES])
        return sorted(
            (reading.race for reading in readings if reading.race and reading.race.started),
            key=lambda race: (max(known[race.id], race.seats[0].percent), race.starts_at),
            reverse=True,
        )

    async def before(self, race: Race, log: list[Entry]) -> list[tuple[str | None, bytes]]:
        """The traces of related accounts' attempts that were ahead of this win, with their races.

        The race of a deleted account is not named.
        """
        winner, moves_left, chosen = race.seats[0].id, _MOVES_TRACED, []
        marks = sorted(await self._relations.marks_of(winner))  # Devices come first.
        for other in await self._furthest_first([_key(mark, race) for mark in marks]):
            [seat] = other.seats
            cost = 0 if (other.id, seat.move_count) in self._traces else seat.move_count
            if seat.id != winner and seat.move_count and cost <= moves_left:
                moves_left -= cost
                chosen.append(other)
        del chosen[KEPT_FOR_A_MARK:]
        return [
            (other.id if other.seats[0].tag else None, trace)
            for other, (milestone, trace) in zip(
                chosen, await run_all(map(self._trace, chosen)), strict=True
            )
            if trace and milestone.at <= _reached_at(race, log, milestone.percent)
        ]

    async def _trace(self, race: Race) -> tuple[Milestone, bytes]:
        [seat] = race.seats
        if known := self._traces.get((race.id, seat.move_count)):
            return known
        if not (log := await self._races.log(race.id, seat.id)):
            return Milestone(0, 0), b""
        moves = [entry.move for entry in log]
        trace = await self._workers.run(jobs.trace_of, race.game, race.deal, moves)
        self._traces[race.id, len(log)] = traced = Milestone.of(race, log), trace
        return traced
