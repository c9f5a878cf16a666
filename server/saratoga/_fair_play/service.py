"""Has a worker examine each ranked result, and stores the verdict in its race.

A race with unexamined results has a deadline. The process that fires it keeps putting it off while
it works, and clears it with the verdict. If that process dies, the deadline comes due for another.
"""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from saratoga._fair_play import jobs
from saratoga._fair_play.attempts import Attempts
from saratoga._platform import deadlines
from saratoga._platform.deadlines import Deadlines
from saratoga._platform.errors import NoSuchRace, Unavailable
from saratoga._platform.jobs.workers import Workers
from saratoga._platform.logs import log
from saratoga._platform.redis.database import Database, Transaction
from saratoga._platform.tasks import Locks, Tasks, run_all
from saratoga._races.rules.policies import policy_of
from saratoga._races.rules.race import Event, Race
from saratoga._races.rules.seat import Finding, Seat
from saratoga._races.rules.verdicts import give_verdict
from saratoga._races.service import Races
from saratoga._races.store.races import Edit

DEADLINE_KIND = "check"
LEASE_MS = 4000
# A thorough check takes some fifty times as long, so it is made only of so many results at once,
# and with this much time to spare.
_MOST_THOROUGH, _THOROUGH_MS = 15, 18_000
_LATE = "late"
_MOST_LATE = 100  # In one process at once. The rest wait in Redis, for this long at a time.
_BACKLOG_MS = 30_000


def unexamined(race: Race) -> list[Seat]:
    return [seat for seat in race.seats if seat.check_by is not None]


def _lane_of(race: Race) -> str:
    return f"{race.game}:{race.deal}" if race.checking else _LATE


@dataclass
class Checks:
    _database: Database
    _deadlines: Deadlines
    _tasks: Tasks
    _races: Races
    _attempts: Attempts
    _workers: Workers

    def __post_init__(self) -> None:
        # Deals take turns, so a round's thousand winners delay a match by one heat. Checks that
        # are already too late to hold anything share one turn.
        self._lanes = Locks()
        self._claimed: set[str] = set()
        self._late: set[str] = set()

    async def request(self, race: Race, event: Event) -> None:
        await self._set_deadline(race.id, 0, Transaction())

    async def _set_deadline(self, race_id: str, after_ms: int | None, to: Transaction) -> bool:
        instant = None if after_ms is None else self._database.estimated_now() + after_ms
        self._deadlines.set(to, DEADLINE_KIND, race_id, instant)
        return await self._database.commit(to)

    async def claim(self, race_id: str) -> None:
        """Every process fires the deadline, and the one that moves it does the work."""
        entry = deadlines.key_for(race_id), deadlines.member(DEADLINE_KIND, race_id)
        due, transaction = await self._database.call("ZSCORE", *entry), Transaction()
        if due is None or float(due) > self._database.estimated_now():
            return
        transaction.expect(due, "ZSCORE", *entry)
        if (
            await self._set_deadline(race_id, LEASE_MS, transaction)
            and race_id not in self._claimed
        ):
            self._claimed.add(race_id)
            self._tasks.start(self._work_on(race_id))

    async def keep_claims(self) -> None:
        while True:
            await asyncio.sleep(LEASE_MS / 3000)
            until, member = self._database.estimated_now() + LEASE_MS, deadlines.member
            with suppress(Unavailable):
                await self._database.calls(
                    [
                        ("ZADD", deadlines.key_for(id_), "XX", until, member(DEADLINE_KIND, id_))
                        for id_ in self._claimed
                    ]
                )

    async def _work_on(self, race_id: str) -> None:
        with suppress(Unavailable):  # The lease runs out, and the check is begun again.
            try:
                again_ms = await self._check(race_id)
            except NoSuchRace:
                await self._set_deadline(race_id, None, Transaction())
                return
            finally:
                self._claimed.discard(race_id)
                self._late.discard(race_id)
            if again_ms:
                await self._set_deadline(race_id, again_ms, Transaction())

    async def _check(self, race_id: str) -> int:
        """Goes on while a heat gains winners. Returns the ms after which to try again, or 0."""
        race = await self._races.get(race_id)
        while True:
            if (lane := _lane_of(race)) == _LATE and unexamined(race):
                if len(self._late - {race_id}) >= _MOST_LATE:
                    return _BACKLOG_MS
                self._late.add(race_id)
            async with self._lanes[lane]:
                race = await self._races.get(race_id)
                if _lane_of(race) != lane:
                    continue
                seats, thorough = unexamined(race), self._has_time_for(race)
                found = await run_all(self._examine(race, seat, thorough) for seat in seats)
            verdicts = {seat.id: findings for seat, findings in zip(seats, found, strict=True)}
            race = await self._races.update(race_id, partial(self._store_verdicts, verdicts))
            if not unexamined(race):
                return 0

    def _has_time_for(self, race: Race) -> bool:
        rivals = len(self._claimed) - (len(self._late) if race.checking else 0)
        needs_until = self._database.estimated_now() + _THOROUGH_MS
        hurried = any(seat.checking and (seat.check_by or 0) < needs_until for seat in race.seats)
        return rivals * len(unexamined(race)) <= _MOST_THOROUGH and not hurried

    async def _examine(self, race: Race, seat: Seat, thorough: bool) -> list[Finding]:
        entries = await self._races.log(race.id, seat.id)
        daily = policy_of(race).on_leaderboard
        earlier = await self._attempts.before(race, entries) if daily else []
        # Where time counts for nothing, an even pace is only someone who is in no hurry.
        times = [] if race.relaxed else [entry.ms for entry in entries]
        moves = [entry.move for entry in entries]
        try:
            return await self._workers.run(
                jobs.examine, race.game, race.deal, moves, times, earlier, thorough
            )
        except Exception:
            if seat.checking:
                raise
            # Or a game that breaks the worker would be tried for as long as its race is kept.
            log.exception("a result could not be checked", extra={"race": race.id})
            return []

    def _store_verdicts(self, verdicts: dict[str, list[Finding]], edit: Edit) -> None:
        for seat_id, findings in verdicts.items():
            give_verdict(edit.race.seat_of(seat_id), findings)
        if not unexamined(edit.race):
            self._deadlines.set(edit.transaction, DEADLINE_KIND, edit.race.id, None)
