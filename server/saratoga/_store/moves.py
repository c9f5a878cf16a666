"""The hot path: all the moves waiting in this process go to Redis in one script call."""

import asyncio
import time
from typing import Literal, Protocol

import msgspec

from saratoga._base.errors import Unavailable
from saratoga._base.metrics import ACK_SECONDS, MOVES
from saratoga._store.driver.database import Database
from saratoga._store.gate import Gate

Failure = Literal["closed", "replaced", "unsure"]

# A log of another length than expected is as unsure as a lost reply: it must be read again.
_FAILURES: dict[str, Failure] = {"C": "closed", "R": "replaced", "M": "unsure", "?": "unsure"}


class Mover(Protocol):
    def moves_stored(self, count: int) -> None:
        """The oldest `count` unacknowledged moves are in Redis."""

    def moves_failed(self, failure: Failure) -> None:
        """Every unacknowledged move has been dropped."""


class MoveWriter:
    """Keeps one call in flight, so batches grow with the load and stay in order."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._queued: list[MoveQueue] = []
        self._oldest_at = 0.0
        self._wake = asyncio.Event()

    def enqueue(self, queue: "MoveQueue") -> None:
        if not self._queued:
            self._oldest_at = time.perf_counter()
            self._wake.set()
        self._queued.append(queue)

    async def run(self) -> None:
        while True:
            await self._wake.wait()
            self._wake.clear()
            queued, self._queued = self._queued, []
            await self._write(queued, self._oldest_at)

    async def _write(self, queued: list["MoveQueue"], oldest_at: float) -> None:
        queues = []
        batch: list[object] = []  # Flat, to spare Lua a table for each seat.
        for queue in queued:
            if queue.waiting:  # A failure may have emptied it since.
                queues.append(queue)
                batch += queue.address
                batch += queue.stored, queue.waiting
                queue.in_flight, queue.waiting = len(queue.waiting), []
        try:
            outcomes = await self._database.script(
                "append_moves", [], msgspec.msgpack.encode(batch)
            )
        except Unavailable:
            outcomes = "?" * len(queues)
        MOVES.inc(sum(map(MoveQueue.settle, queues, outcomes)))
        ACK_SECONDS.observe(time.perf_counter() - oldest_at)


class MoveQueue:
    """One seat's moves on their way to Redis."""

    __slots__ = ("_drained", "_mover", "_writer", "address", "in_flight", "stored", "waiting")

    def __init__(self, writer: MoveWriter, mover: Mover) -> None:
        self.address: tuple[object, ...] = ()
        self.stored = 0
        self.in_flight = 0
        self.waiting: list[str] = []
        self._writer = writer
        self._mover = mover
        self._drained: asyncio.Future[None] | None = None

    def open(self, race_id: str, player_id: str, gate: Gate, stored: int) -> None:
        self.address, self.stored = (race_id, player_id, *gate), stored

    def append(self, move: str, home: int, reserve_count: int) -> None:
        if not self.waiting:
            self._writer.enqueue(self)
        self.waiting.append(f"{move} {home} {reserve_count}")

    async def drain(self) -> None:
        """Returns once every move so far is either stored or dropped."""
        if self.waiting or self.in_flight:
            self._drained = asyncio.get_running_loop().create_future()
            await self._drained

    def settle(self, outcome: str) -> int:
        count, self.in_flight = self.in_flight, 0
        if outcome == "S":
            self.stored += count
            self._mover.moves_stored(count)
        else:
            count, self.waiting = 0, []
            self._mover.moves_failed(_FAILURES[outcome])
        if self._drained is not None and not self.waiting:
            if not self._drained.done():
                self._drained.set_result(None)
            self._drained = None
        return count
