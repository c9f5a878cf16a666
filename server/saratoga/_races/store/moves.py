"""The hot path: the moves waiting in this process go to Redis together, in one script call."""

import asyncio
import time
from dataclasses import dataclass, field
from functools import partial
from itertools import repeat
from typing import Literal, Protocol

import msgspec

from saratoga._platform import deadlines
from saratoga._platform.metrics import ACK_SECONDS, MOVES
from saratoga._platform.redis.database import Database
from saratoga._races.rules.seat import Entry
from saratoga._races.store import keys
from saratoga._races.store.move_logs import untimed_line
from saratoga._races.store.races import DEADLINE_KIND

Failure = Literal["closed", "replaced", "unsure"]

# By the script's letter; `?` is a lost reply. After an unsure failure the log must be read again.
_FAILURES: dict[str, Failure] = {"C": "closed", "R": "replaced", "M": "unsure", "?": "unsure"}
# Most of a move's cost is its call to Redis, so on a busy server it waits this long to share one.
_GATHER_S = 0.005
_CROWD = 200  # Seats that have moved within a second.
_TALLY_S = 0.5
_encode = msgspec.msgpack.Encoder().encode


class Mover(Protocol):
    def stored(self, moves_before: int, entries: list[Entry], acks: bytes) -> None:
        """The oldest moves are in the log, and their entries have their times."""

    def dropped(self, failure: Failure, count: int) -> None:
        """The queue has given up all the moves that it held."""


@dataclass(slots=True, eq=False)
class MoveQueue:
    """One seat's moves on their way to Redis, and the acknowledgements that wait for them."""

    _writer: "MoveWriter"
    _race_id: str
    _player_id: str
    _socket_id: str
    _mover: Mover | None
    starts_at: int = 0  # The race's, which never changes once moves can be made.
    stored: int = 0
    waiting: list[Entry] | None = None
    _in_flight: list[Entry] | None = None
    _acks: list[bytes] = field(default_factory=list)
    _acks_in_flight: bytes = b""
    _backdate_ms: int = 0
    _decisive: tuple[str, bool] | Literal[False] = False
    _drained: asyncio.Future[None] | None = None
    _keys: tuple[str, str] = field(init=False)
    partition: int = field(init=False)

    def __post_init__(self) -> None:
        self._keys = keys.race(self._race_id), keys.log(self._race_id, self._player_id)
        self.partition = self._writer.partition(self._keys[0])

    def append(self, entry: Entry, ack: bytes) -> None:
        if self.waiting is None:
            self.waiting = [entry]
            self._writer.enqueue(self)
        else:
            self.waiting.append(entry)
        self._acks.append(ack)

    def mark_decisive(self, *, closes_race: bool) -> None:
        """The move just appended changes the race, which must then be read to settle it."""
        self._decisive = deadlines.member(DEADLINE_KIND, self._race_id), closes_race
        self._writer.hurry()  # Its time decides places.

    async def drain(self) -> None:
        """Returns once every move so far is either stored or dropped."""
        if self.waiting or self._in_flight:
            self._drained = self._drained or asyncio.get_running_loop().create_future()
            await asyncio.shield(self._drained)

    def close(self) -> None:
        """Call it once drained. It breaks the reference cycle with its owner."""
        self._mover = None

    def load(self, script_keys: list[str], batch: list[object], backdate_ms: int) -> None:
        entries, decisive = self.waiting, self._decisive
        assert entries is not None
        self._in_flight, self.waiting = entries, None
        self._acks_in_flight = b"".join(self._acks)
        self._acks.clear()
        script_keys += self._keys
        if decisive:
            script_keys.append(deadlines.key_for(self._race_id))
            self._decisive, backdate_ms = False, 0
        self._backdate_ms = backdate_ms
        batch += (self._player_id, self._socket_id, self.starts_at, backdate_ms)
        batch += (self.stored, decisive, len(entries))
        for entry in entries:
            batch.append(untimed_line(entry))

    def settle(self, letter: str, at: int) -> int:
        entries, acks, mover = self._in_flight, self._acks_in_flight, self._mover
        self._in_flight, self._acks_in_flight = None, b""
        if entries is None or mover is None:
            return 0
        count = len(entries)
        if letter == "S":
            moves_before, ms = self.stored, at - self.starts_at - self._backdate_ms
            for entry in entries:
                entry.ms = ms if ms > 0 else 0
            self.stored += count
            mover.stored(moves_before, entries, acks)
        else:
            dropped, count = count + len(self.waiting or ()), 0
            self.waiting, self._acks, self._decisive = None, [], False
            mover.dropped(_FAILURES[letter], dropped)
        if self._drained is not None and not self.waiting:
            self._drained.set_result(None)
            self._drained = None
        return count


class MoveWriter:
    """Keeps one call in flight, so batches grow with the load and stay in order.

    That is one for each partition, so a cluster's failed node stalls no other.
    """

    def __init__(self, database: Database) -> None:
        self.partition = database.partition
        self._database = database
        self._loop = asyncio.get_running_loop()
        self._queued: list[MoveQueue] = []
        self._queued_at = 0.0
        self._answered_at = 0.0
        self._busy: dict[int, list[MoveQueue]] = {}  # Those held up by each call in flight.
        self._sender: asyncio.Handle | None = None
        self._movers: set[MoveQueue] = set()
        self._count_movers_at = 0.0
        self._crowded = False
        self._untallied: list[tuple[int, float]] = []

    def enqueue(self, queue: MoveQueue) -> None:
        self._queued.append(queue)
        if self._sender is None:
            self._queued_at = time.perf_counter()
            if self._queued_at > self._count_movers_at:
                self._count_movers()
            if self._crowded:
                self._sender = self._loop.call_later(_GATHER_S, self._send)
            else:
                self.hurry()

    def hurry(self) -> None:
        """Sends the waiting moves on the next turn of the loop, without waiting for more."""
        if self._sender is None:
            self._queued_at = time.perf_counter()
        else:
            self._sender.cancel()
        self._sender = self._loop.call_soon(self._send)

    def _count_movers(self) -> None:
        now = self._queued_at
        self._crowded = len(self._movers) >= _CROWD and now < self._count_movers_at + 1
        self._movers, self._count_movers_at = set(), now + 1

    def _send(self) -> None:
        queued, self._queued, self._sender = self._queued, [], None
        if len(self._movers) < _CROWD:
            self._movers.update(queued)
        backdate_ms = self._half_the_gathering_ms() if self._crowded else 0
        calls: dict[int, tuple[list[MoveQueue], list[str], list[object]]] = {}
        for queue in queued:
            if queue.partition in self._busy:
                self._busy[queue.partition].append(queue)
            elif queue.waiting:  # A failure may have emptied it since.
                if queue.partition not in calls:
                    calls[queue.partition] = [], [], []
                queues, script_keys, batch = calls[queue.partition]
                queues.append(queue)
                queue.load(script_keys, batch, backdate_ms)
        for partition, (queues, script_keys, batch) in calls.items():
            self._busy[partition] = []
            on_reply = partial(self._settle, partition, queues, self._queued_at)
            self._database.start_script("append_moves", script_keys, (_encode(batch),), on_reply)
        self._database.pool.flush()

    def _half_the_gathering_ms(self) -> int:
        """Half the time that the batch has waited. Its moves are dated back by this, which halves
        the greatest error. It counts from the last reply at most, so that a log's times never fall.
        """
        return round(500 * (time.perf_counter() - max(self._queued_at, self._answered_at)))

    def _settle(self, partition: int, queues: list[MoveQueue], since: float, reply: object) -> None:
        self._answered_at = time.perf_counter()
        if held_up := self._busy.pop(partition):
            self._queued += held_up
            self.hurry()
        at, outcomes = reply if isinstance(reply, list) else (0, "?" * len(queues))
        count = sum(map(MoveQueue.settle, queues, outcomes, repeat(at)))
        self._untallied.append((count, self._answered_at - since))
        if not self._crowded:
            self._tally()
        elif len(self._untallied) == 1:  # Metrics cost far less in bulk.
            self._loop.call_later(_TALLY_S, self._tally)

    def _tally(self) -> None:
        for count, waited_s in self._untallied:
            MOVES.inc(count)
            ACK_SECONDS.observe(waited_s)
        self._untallied.clear()
