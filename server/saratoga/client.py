"""An asyncio client for a Saratoga server. docs/programs/client.md shows it in use.

Messages and answers are plain dicts, as docs/programs/ describes them.
"""

import asyncio
import secrets
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import aclosing, asynccontextmanager
from functools import partial
from typing import Any

import aiohttp

from saratoga._client_link import RETRY_S, TEMPORARY_CODES, Hello, Link, ServerError

__all__ = ["Client", "Connection", "ServerError"]

_Message = dict[str, Any]
_REMEMBERED_MESSAGES = 10_000


class Client:
    """One player on the server at `url`. Pass a `token` to be someone who signed up before."""

    def __init__(self, url: str, token: str | None = None) -> None:
        # A link may have come in capitals, and the scheme is read below.
        scheme, slashes, rest = url.rstrip("/").partition("://")
        self.url = scheme.lower() + slashes + rest
        self.token = token
        self._next_token: str | None = None
        self._changing_token = asyncio.Lock()

    async def request(self, method: str, path: str, body: _Message | None = None) -> _Message:
        """Calls any HTTP route, and raises ServerError for a failure."""
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        try:
            async with aiohttp.request(
                method, self.url + path, json=body, headers=headers
            ) as reply:
                answer: _Message = await reply.json()
        except (aiohttp.ClientError, TimeoutError, ValueError) as error:
            raise ServerError("unavailable", f"No Saratoga answers at {self.url}.") from error
        if not reply.ok:
            raise ServerError(answer.get("code", "unavailable"), answer.get("message", ""))
        return answer

    async def sign_up(self, name: str, *, bot: bool = False) -> _Message:
        """Makes a player, keeps its token, and returns `{id, name, tag, token}`."""
        player = await self.request("POST", "/api/players", {"name": name, "bot": bot})
        self.token = player["token"]
        return player

    async def sign_out_elsewhere(self, keep: Iterable[str] = ()) -> str:
        """Changes `token` for a new one, which it returns, and ends every other.

        Passkeys and the recovery code go too, but for the ids in `keep`. This client's connections
        carry on. After `unavailable`, call it again: the old token may have ended already.
        """
        async with self._changing_token:
            player_id = (self.token or "").partition(".")[0]
            self._next_token = self._next_token or f"{player_id}.{secrets.token_urlsafe(24)}"
            body = {"token": self._next_token, "keep": list(keep)}
            token: str = (await self.request("POST", "/api/me/token", body))["token"]
            self.token, self._next_token = token, None
            return token

    async def _hello(self, kind: str) -> _Message:
        async with self._changing_token:
            return {"type": kind, "token": self.token}

    async def create_race(self, game: str, **options: Any) -> str:
        """Returns the id of a new race. The options are those of `POST /api/races`."""
        return str((await self.request("POST", "/api/races", {"game": game, **options}))["id"])

    async def create_tournament(self, name: str, games: list[str], **options: Any) -> str:
        """Returns its id. The options are those of `POST /api/tournaments`."""
        body = {"name": name, "games": games, **options}
        return str((await self.request("POST", "/api/tournaments", body))["id"])

    async def join_tournament(self, tournament_id: str) -> None:
        await self.request("POST", f"/api/tournaments/{tournament_id}/join")

    async def follow_tournament(self, tournament_id: str) -> AsyncIterator[_Message]:
        """The tournament at each change, until it is over. `["you"]["race"]` is a heat to join."""
        hello, you = partial(self._hello, "watch"), None
        link = Link(self._socket_url(f"tournaments/{tournament_id}"), hello)
        async with aclosing(link.messages()) as messages:
            async for message in messages:
                if message["type"] == "you":
                    you = message["you"]
                elif message["type"] == "tournament":
                    yield message["tournament"] | {"you": you}
                    if message["tournament"]["state"] == "over":
                        return

    async def create_club(self, name: str, game: str, **options: Any) -> _Message:
        """Founds a club, and returns `{id, invite}`. The options are those of `POST /api/clubs`."""
        return await self.request("POST", "/api/clubs", {"name": name, "game": game, **options})

    async def join_club(self, club_id: str, invite: str) -> None:
        await self.request("POST", f"/api/clubs/{club_id}/join", {"invite": invite})

    async def club_daily(self, club_id: str) -> str:
        """Returns the id of this player's one attempt at the club's deal of the day."""
        return str((await self.request("POST", f"/api/clubs/{club_id}/daily"))["id"])

    @asynccontextmanager
    async def join(self, race_id: str) -> AsyncIterator["Connection"]:
        """Takes a seat, or returns to one."""
        async with self._connect(race_id, "join") as connection:
            yield connection

    @asynccontextmanager
    async def watch(self, race_id: str) -> AsyncIterator["Connection"]:
        """In a ranked race, a board has `*` for each card that a racer has yet to see, and comes
        again, with the same `seq`, once they have.
        """
        async with self._connect(race_id, "watch") as connection:
            yield connection

    @asynccontextmanager
    async def _connect(self, race_id: str, kind: str) -> AsyncIterator["Connection"]:
        url, hello = self._socket_url(f"races/{race_id}"), partial(self._hello, kind)
        connection = Connection(url, hello, has_seat=kind == "join")
        reader = asyncio.create_task(connection._read())
        try:
            await connection.until(lambda: bool(connection.race))
            yield connection
        finally:
            await connection._link.close()
            reader.cancel()
            await asyncio.wait([reader])

    def _socket_url(self, path: str) -> str:
        return f"ws{self.url.removeprefix('http')}/ws/{path}"


class Connection:
    """A seat or a spectator's place, from `Client.join` or `Client.watch`.

    It reconnects by itself for up to a minute, and resends the moves not yet acknowledged.
    `race` is the latest race. For a player, `board` is the latest acknowledged board, or None
    before the start, and `seq` is the number of moves that led to it.
    """

    def __init__(self, url: str, hello: Hello, *, has_seat: bool) -> None:
        self.race: _Message = {}
        self.board: _Message | None = None
        self.seq = 0
        self._link = Link(url, hello, self._reopened)
        self._has_seat = has_seat
        self._inbox: deque[_Message] = deque(maxlen=_REMEMBERED_MESSAGES)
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

    async def receive(self, *kinds: str) -> _Message:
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

    async def ready(self) -> _Message:
        """Says ready, waits for the start, and returns the opening board."""
        await self._insist("ready", lambda: self.board is not None)
        assert self.board is not None
        return self.board

    async def play(self, *moves: str) -> _Message:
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

    async def hint(self) -> _Message:
        """Returns `{seq, move, reason}`. Messages not yet received are dropped."""
        self._inbox.clear()
        await self.send("hint")
        message = await self.receive("hint", "error")
        if message["type"] == "error":
            raise ServerError(message["code"], message["message"])
        return message

    async def resign(self) -> None:
        """Gives up a game that has started, and waits until that is stored."""
        await self.until(lambda: self.board is not None)
        await self._insist("resign", lambda: self.me["status"] != "playing")

    @property
    def me(self) -> _Message:
        """A player's own entry in `race`, once the game has started."""
        players: list[_Message] = self.race["players"]
        return next(player for player in players if player["id"] == self._player_id)

    async def finished(self) -> _Message:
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

    def _note(self, message: _Message) -> None:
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
