"""The one pub/sub connection on which a process hears about the races that it serves.

A message is a race as JSON, `#` and a spectator count, or `player,moves before,entry,entry…`.
"""

import asyncio
from typing import Protocol

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import RedisError

from saratoga._logs import log
from saratoga._race.model import Entry, Race
from saratoga._store import keys
from saratoga._store.database import Database
from saratoga._store.entries import parse_entry
from saratoga._store.races import decode_race
from saratoga._tasks import RETRY_S, wait_for_event

_PING_AFTER_S = 1.5


class Listener(Protocol):
    def resync(self) -> None:
        """The subscription is new, so anything published until now was missed."""

    def race_changed(self, race: Race) -> None: ...

    def moved(self, player_id: str, moves_before: int, entries: list[Entry]) -> None: ...

    def audience_changed(self, count: int) -> None: ...


class News:
    """Drives a bare connection, as redis-py's PubSub would hide a reconnect and its gap."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._listeners: dict[str, Listener] = {}
        self._unsent: list[tuple[str, ...]] = []
        self._wake = asyncio.Event()
        self._heard = False

    def subscribe(self, race_id: str, listener: Listener) -> None:
        self._listeners[keys.news(race_id)] = listener
        self._send("SUBSCRIBE", keys.news(race_id))

    def unsubscribe(self, race_id: str) -> None:
        del self._listeners[keys.news(race_id)]
        self._send("UNSUBSCRIBE", keys.news(race_id))

    def _send(self, *command: str) -> None:
        self._unsent.append(command)
        self._wake.set()

    async def run(self) -> None:
        while True:
            self._unsent = [("SUBSCRIBE", channel) for channel in self._listeners]
            connection = self._database.pool.make_connection()  # type: ignore[no-untyped-call]
            try:
                async with asyncio.timeout(self._database.timeout_s):
                    await connection.connect()
                async with asyncio.TaskGroup() as group:
                    group.create_task(self._read(connection))
                    group.create_task(self._write(connection))
            except* (RedisError, OSError) as errors:
                self._database.note_failure(errors.exceptions[0])
            finally:
                await connection.disconnect(nowait=True)
            await asyncio.sleep(RETRY_S)

    async def _write(self, connection: AbstractConnection) -> None:
        loop = asyncio.get_running_loop()
        check_at, pinged = loop.time() + _PING_AFTER_S, False
        while True:
            if loop.time() >= check_at:
                if pinged and not self._heard:
                    raise TimeoutError("pub/sub went silent")
                pinged, self._heard = not self._heard, False
                check_at = loop.time() + _PING_AFTER_S
                if pinged:
                    self._unsent.append(("PING",))
            if self._unsent:
                commands, self._unsent = self._unsent, []
                await connection.send_packed_command(connection.pack_commands(commands))
            await wait_for_event(self._wake, check_at - loop.time())

    async def _read(self, connection: AbstractConnection) -> None:
        while True:
            reply = await connection.read_response()
            self._heard = True
            listener = self._listeners.get(reply[1])
            if listener is None:
                continue
            try:
                if reply[0] == "message":
                    _deliver(listener, reply[2])
                elif reply[0] == "subscribe":
                    listener.resync()
            except Exception:  # noqa: BLE001 - One race's trouble must not silence the others.
                log.exception("news could not be delivered", extra={"channel": reply[1]})


def _deliver(listener: Listener, message: str) -> None:
    if message[0] == "{":
        listener.race_changed(decode_race(message))
    elif message[0] == "#":
        listener.audience_changed(int(message[1:]))
    else:
        player_id, moves_before, *entries = message.split(",")
        listener.moved(player_id, int(moves_before), list(map(parse_entry, entries)))
