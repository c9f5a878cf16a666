"""A socket on one race, with what it has heard so far."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import aclosing
from typing import Any

from saratoga._client_link import RETRY_S, TEMPORARY_CODES, Hello, Link, Message, ServerError

_REMEMBERED_MESSAGES = 10_000


class Connection:
    """A seat or a spectator's place, from `Client.join` or `Client.watch`.

    It reconnects by itself for up to a minute, and resends the moves not yet acknowledged.
    `race` is the latest race. For a player, `board` is the latest acknowledged board, or None
    before the start, and `seq` is the number of moves that led to it.
    """

    def __init__(self, url: str, hello: Hello, *, has_seat: bool) -> None:
        self.race: Message = {}
        self.board: Message | None = None
        self.seq = 0
        self._link = Link(url, hello, self._reopened)
        self._has_seat = has_seat
        self._inbox: deque[Message] = deque(maxlen=_REMEMBERED_MESSAGES)
        self._changed = asyncio.Event()
        self._unacknowledged: dict[int, str] = {}
        self._refusal: ServerError | None = None
        self._must_resend = False
        self._player_id: str | None = None
        self._ponged = False
        self._ending: ServerError | None = None

    async def send(self, kind: str, **fields: Any) -> None:
        """Sends any message once, as in `send("kick", player=id)`."""
        await self.until(lambda: self._link.is_open)
        if kind == "resign" and self.board is None:
            self._link.reconnects = False  # The server hangs up, and rejoining would undo it.
        await self._link.send({"type": kind, **fields})

    async def receive(self, *kinds: str) -> Message:
        """The next message of one of these types, or of any. Others before it are dropped."""
        while True:
            await self.until(lambda: bool(self._inbox))
            message = self._inbox.popleft()
            if not kinds or message["type"] in kinds:
                return message

    async def until(self, condition: Callable[[], bool]) -> None:
        """Waits for `condition`, which is checked after every message."""
        while not condition():
            if self._ending is not None:
                raise self._ending
            self._changed.clear()
            await self._changed.wait()

    async def ready(self) -> Message:
        """Says ready, waits for the start, and returns the opening board."""
        return await self._begin("ready")

    async def play_first(self) -> Message:
        """Like `ready`, but starts a challenge without waiting for the other player."""
        return await self._begin("start")

    async def _begin(self, kind: str) -> Message:
        await self._insist(kind, lambda: self.board is not None or self.race["state"] == "over")
        if self.board is None:
            await self._await_pong()  # The board of a game that was played follows its race.
        if self.board is None:
            raise ServerError("not_running", "This race is over.")
        return self.board

    async def react(self, reaction: str) -> None:
        """Such as `good_luck` or `good_game`. The others' come by `receive("reaction")`."""
        await self.send("react", reaction=reaction)

    async def play(self, *moves: str) -> Message:
        """Sends the moves together, and returns the board once all are stored.

        Raises ServerError for a refused move; those before it stand.
        """
        await self.until(lambda: self.board is not None)
        self._unacknowledged = dict(enumerate(moves, self.seq + 1))
        self._refusal = None
        while True:
            self._must_resend = False
            for seq, move in list(self._unacknowledged.items()):
                await self._link.send({"type": "move", "seq": seq, "move": move})
            await self.until(lambda: self._must_resend or not self._unacknowledged)
            if not self._unacknowledged:
                break
            await asyncio.sleep(RETRY_S)
        if self._refusal is not None:
            await self._await_pong()  # Lets the refusals of the later moves arrive first.
            raise self._refusal
        assert self.board is not None
        return self.board

    async def hint(self) -> Message:
        """Returns `{seq, move, reason}`. Messages not yet received are dropped."""
        self._inbox.clear()
        await self.send("hint")
        message = await self.receive("hint", "error")
        if message["type"] == "error":
            raise ServerError(message["code"], message["message"])
        return message

    async def pause(self) -> None:
        """Stops the clock of a practice game, which then sets no record."""
        await self._set_clock("pause")

    async def resume(self) -> None:
        await self._set_clock("resume")

    async def _set_clock(self, kind: str) -> None:
        def done() -> bool:
            return self.race["state"] == "over" or bool(self.race["paused_at"]) == (kind == "pause")

        if not self.race["pausable"]:
            raise ServerError("forbidden", "Only practice can be paused.")
        await self.until(lambda: self.board is not None)
        await self._insist(kind, done)

    async def resign(self) -> None:
        """Gives up a game that has started, and waits until that is stored."""
        await self.until(lambda: self.board is not None)
        await self._insist("resign", lambda: self.me["status"] != "playing")

    @property
    def me(self) -> Message:
        """A player's own entry in `race`, once the game has started."""
        players: list[Message] = self.race["players"]
        return next(player for player in players if player["id"] == self._player_id)

    async def finished(self) -> Message:
        """Waits until the race is over, and returns it."""
        await self.until(lambda: self.race["state"] == "over")
        return self.race

    async def _insist(self, kind: str, done: Callable[[], bool]) -> None:
        while not done():
            self._must_resend = False
            await self.send(kind)
            await self.until(lambda: done() or self._must_resend)
            if not done():
                await asyncio.sleep(RETRY_S)

    async def _await_pong(self) -> None:
        self._must_resend = self._ponged = False
        await self._link.send({"type": "ping"})
        await self.until(lambda: self._ponged or self._must_resend)

    async def _read(self) -> None:
        try:
            async with aclosing(self._link.messages()) as messages:
                async for message in messages:
                    self._note(message)
        except ServerError as error:
            self._ending = error
        finally:
            self._ending = self._ending or ServerError("unavailable", "The connection is closed.")
            self._changed.set()

    def _reopened(self) -> None:
        self._must_resend = True

    def _note(self, message: Message) -> None:
        kind, waiting = message["type"], self._unacknowledged
        if kind == "race":
            self.race = message["race"]
        elif kind == "pong":
            self._ponged = True
        elif kind == "board" and self._has_seat:
            self.board, self.seq = message["board"], message["seq"]
            self._player_id = message["player"]
            self._unacknowledged = {seq: move for seq, move in waiting.items() if seq > self.seq}
        elif kind == "error" and message["code"] in TEMPORARY_CODES:
            self._must_resend = True
        elif kind == "error" and message.get("seq") in waiting:
            self._refusal = ServerError(message["code"], message["message"])
            self._unacknowledged = {}
        self._inbox.append(message)
        self._changed.set()
