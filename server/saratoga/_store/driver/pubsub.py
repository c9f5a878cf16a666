"""The one pub/sub connection on which a process hears about what it serves."""

import asyncio
from typing import Protocol

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import RedisError

from saratoga._base.logs import log
from saratoga._base.tasks import RETRY_S, wait_for_event
from saratoga._store.driver.database import Database

_PING_AFTER_S = 1.5


class Listener(Protocol):
    def resync(self) -> None:
        """The subscription is new, so anything published until now was missed."""

    def heard(self, message: str) -> None: ...


class Subscriber:
    """Drives a bare connection, as redis-py's PubSub would hide a reconnect and its gap."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._listeners: dict[str, Listener] = {}
        self._unsent: list[tuple[str, ...]] = []
        self._wake = asyncio.Event()
        self._heard = False

    def subscribe(self, channel: str, listener: Listener) -> None:
        self._listeners[channel] = listener
        self._send("SUBSCRIBE", channel)

    def unsubscribe(self, channel: str) -> None:
        del self._listeners[channel]
        self._send("UNSUBSCRIBE", channel)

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
                    listener.heard(reply[2])
                elif reply[0] == "subscribe":
                    listener.resync()
            except Exception:  # noqa: BLE001 - One race's trouble must not silence the others.
                log.exception("news could not be delivered", extra={"channel": reply[1]})
