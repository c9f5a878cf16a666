"""The arena's keys. They have one owner, so a round and its points are written together."""

from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass, field

from saratoga._platform import deadlines
from saratoga._platform.days import day_closes_at
from saratoga._platform.deadlines import Deadlines
from saratoga._platform.redis import codec
from saratoga._platform.redis.database import Command, Database, Transaction, pairs
from saratoga._platform.redis.keys import bucket_of, in_bucket, owned_by
from saratoga._platform.tasks import Locks, until_committed
from saratoga._tournaments.arena.rules import RoundResult, Schedule

OWNER = DEADLINE_KIND = "arena"
SCHEDULE = owned_by(OWNER, "arena")  # string: the schedule (JSON). Also the channel of its changes.
_FIELDS_AT_ONCE = 1000  # Lua can pass only so many arguments to one call.


def _key(kind: str, part: int | str) -> str:
    return in_bucket(bucket_of(OWNER), f"arena-{kind}:{part}")


def _seats(number: int) -> str:
    """Hash: player id to their heat, until the round is scored."""
    return _key("seats", number)


def _result(number: int) -> str:
    """String: a scored round (JSON), until its day closes."""
    return _key("result", number)


def _table(day: str, *, shown: bool = True) -> str:
    """Sorted set: players by points, until the day closes. The banned are kept apart."""
    return _key("table" if shown else "hidden", day)


@dataclass
class ArenaEdit:
    """The schedule as of `now`, and the writes that go with changing it."""

    schedule: Schedule
    now: int
    text: str | None
    transaction: Transaction = field(default_factory=Transaction)

    def set_seat(self, number: int, player_id: str, heat_id: str) -> None:
        self.transaction.add("HSET", _seats(number), player_id, heat_id)

    def drop_seat(self, number: int, player_id: str) -> None:
        self.transaction.add("HDEL", _seats(number), player_id)

    def forget_seats(self, number: int) -> None:
        self.transaction.add("DEL", _seats(number))

    def set_result(self, result: RoundResult) -> None:
        self.transaction.add("SET", _result(result.id), codec.encode(result))
        self._expire(result.day, _result(result.id))

    def add_points(self, day: str, points: dict[str, int], *, shown: bool) -> None:
        for player_id, more in points.items():
            self.transaction.add("ZINCRBY", _table(day, shown=shown), more, player_id)
        self._expire(day, _table(day, shown=shown))

    def drop_row(self, day: str, player_id: str, *, shown: bool) -> None:
        self.transaction.add("ZREM", _table(day, shown=shown), player_id)

    def _expire(self, day: str, key: str) -> None:
        self.transaction.add("PEXPIRE", key, max(1, day_closes_at(day) - self.now))


@dataclass
class ArenaStore:
    _database: Database
    _deadlines: Deadlines

    def __post_init__(self) -> None:
        # It only saves retries. A race's consumers take it under the race's lock, so taking a
        # race's lock under it would deadlock.
        self._writing = Locks()

    async def read(self) -> ArenaEdit:
        now, text = await self._database.calls([("NOW", SCHEDULE), ("GET", SCHEDULE)])
        schedule = codec.decode(text, Schedule) if text else Schedule()
        return ArenaEdit(schedule, self._database.note_time(now), text)

    async def update(
        self, change: Callable[[ArenaEdit], Awaitable[None] | None], *, attended: bool = False
    ) -> ArenaEdit:
        """Applies `change` to a fresh read, and again after each conflict.

        Only the step that has `attended` to the deadline puts it off.
        """
        attempts: list[ArenaEdit] = []

        async def attempt() -> bool:
            attempts.append(edit := await self.read())
            if (pending := change(edit)) is not None:
                await pending
            return await self._write(edit, attended)

        async with self._writing[OWNER]:
            await until_committed(attempt)
        return attempts[-1]

    async def _write(self, edit: ArenaEdit, attended: bool) -> bool:
        transaction, text = edit.transaction, codec.encode(edit.schedule, over=edit.text)
        changed = text != (edit.text or codec.encode(Schedule())) or bool(transaction.writes)
        if not (changed or attended):
            return True
        transaction.expect(edit.text, "GET", SCHEDULE)
        if changed:
            transaction.add_first("SET", SCHEDULE, text)
            transaction.announce(SCHEDULE, "")
        deadline = edit.schedule.next_deadline(edit.now)
        if attended:
            self._deadlines.set(transaction, DEADLINE_KIND, OWNER, deadline)
        elif deadline is not None:
            member = deadlines.member(DEADLINE_KIND, OWNER)
            transaction.add("ZADD", deadlines.key_for(OWNER), "LT", deadline, member)
        return await self._database.commit(transaction)

    async def announce(self) -> None:
        transaction = Transaction()
        transaction.announce(SCHEDULE, "")
        await self._database.commit(transaction)

    async def _look_up(self, verb: str, key: str, ids: Collection[str]) -> dict[str, str]:
        names = list(ids)
        reads: list[Command] = [
            (verb, key, *names[first : first + _FIELDS_AT_ONCE])
            for first in range(0, len(names), _FIELDS_AT_ONCE)
        ]
        found = [each for reply in await self._database.calls(reads) for each in reply]
        return {name: each for name, each in zip(names, found, strict=True) if each is not None}

    async def heats_of(self, number: int, player_ids: Collection[str]) -> dict[str, str]:
        """Of those who have a seat in the round."""
        return await self._look_up("HMGET", _seats(number), player_ids)

    async def seats(self, number: int) -> dict[str, str]:
        return pairs(await self._database.call("HGETALL", _seats(number)))

    async def result(self, number: int) -> RoundResult | None:
        text = await self._database.call("GET", _result(number))
        return codec.decode(text, RoundResult) if text else None

    async def points_of(
        self, day: str, player_ids: Collection[str], *, shown: bool = True
    ) -> dict[str, int]:
        """Of those who are in the table."""
        found = await self._look_up("ZMSCORE", _table(day, shown=shown), player_ids)
        return {player_id: int(points) for player_id, points in found.items()}

    async def leaders(self, day: str, limit: int) -> tuple[list[str], int]:
        """The first of the table, and the number of its rows."""
        reads: list[Command] = [("ZREVRANGE", _table(day), 0, limit - 1), ("ZCARD", _table(day))]
        leaders, total = await self._database.calls(reads)
        return leaders, total

    async def ranks_of(self, day: str, points: set[int]) -> dict[int, int]:
        reads: list[Command] = [("ZCOUNT", _table(day), f"({each}", "+inf") for each in points]
        ahead = await self._database.calls(reads)
        return {each: count + 1 for each, count in zip(points, ahead, strict=True)}
