"""An asyncio client for a Saratoga server. docs/programs/client.md shows it in use.

Messages and answers are plain dicts, as docs/programs/ describes them.
"""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator, Iterable
from contextlib import aclosing, asynccontextmanager
from functools import partial
from typing import Any

import aiohttp

from saratoga._client_link import Link, Message, ServerError
from saratoga.client._connection import Connection

__all__ = ["Client", "Connection", "ServerError"]


class Client:
    """One player on the server at `url`. Pass a `token` to be someone who signed up before."""

    def __init__(self, url: str, token: str | None = None) -> None:
        # A link may have come in capitals, and the scheme is read below.
        scheme, slashes, rest = url.rstrip("/").partition("://")
        self.url = scheme.lower() + slashes + rest
        self.token = token
        self._next_token: str | None = None
        self._changing_token = asyncio.Lock()

    async def request(self, method: str, path: str, body: Message | None = None) -> Message:
        """Calls any HTTP route, and raises ServerError for a failure."""
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        try:
            async with aiohttp.request(
                method, self.url + path, json=body, headers=headers
            ) as reply:
                answer: Message = await reply.json()
        except (aiohttp.ClientError, TimeoutError, ValueError) as error:
            raise ServerError("unavailable", f"No Saratoga answers at {self.url}.") from error
        if not reply.ok:
            raise ServerError(answer.get("code", "unavailable"), answer.get("message", ""))
        return answer

    async def sign_up(self, name: str, *, bot: bool = False) -> Message:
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

    async def _hello(self, kind: str) -> Message:
        async with self._changing_token:
            return {"type": kind, "token": self.token}

    async def create_race(self, game: str, **options: Any) -> str:
        """Returns the id of a new race. The options are those of `POST /api/races`."""
        return str((await self.request("POST", "/api/races", {"game": game, **options}))["id"])

    async def send_offline_games(self, games: list[Message]) -> list[Message]:
        """Enters up to 20 finished games in the history, and returns a result for each.

        Each is as `POST /api/me/offline-games` takes it. Sending one again is harmless.
        """
        body = {"sent_at": round(time.time() * 1000), "games": games}
        return list((await self.request("POST", "/api/me/offline-games", body))["results"])

    async def create_tournament(self, name: str, games: list[str], **options: Any) -> str:
        """Returns its id. The options are those of `POST /api/tournaments`."""
        body = {"name": name, "games": games, **options}
        return str((await self.request("POST", "/api/tournaments", body))["id"])

    async def join_tournament(self, tournament_id: str, team: str | None = None) -> None:
        """In a team tournament, naming no `team` joins the smallest."""
        body = None if team is None else {"team": team}
        await self.request("POST", f"/api/tournaments/{tournament_id}/join", body)

    async def follow_tournament(self, tournament_id: str) -> AsyncIterator[Message]:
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

    async def create_club(self, name: str, game: str, **options: Any) -> Message:
        """Founds a club, and returns `{id, invite}`. The options are those of `POST /api/clubs`."""
        return await self.request("POST", "/api/clubs", {"name": name, "game": game, **options})

    async def join_club(self, club_id: str, invite: str) -> None:
        await self.request("POST", f"/api/clubs/{club_id}/join", {"invite": invite})

    async def club_daily(self, club_id: str) -> str:
        """Returns the id of this player's one attempt at the club's deal of the day."""
        return str((await self.request("POST", f"/api/clubs/{club_id}/daily"))["id"])

    async def arena(self) -> Message:
        """The round being played, and today's table."""
        return await self.request("GET", "/api/arena")

    async def enter_arena(self) -> str:
        """Returns the id of this player's heat, which starts by the clock. Ask again each round."""
        return str((await self.request("POST", "/api/arena"))["id"])

    async def challenge(self, player_id: str, game: str) -> str:
        """Returns the id of a race for both to `join`: see `Connection.ready` and `play_first`."""
        body = {"player": player_id, "game": game}
        return str((await self.request("POST", "/api/challenges", body))["id"])

    async def call_off(self, challenge_id: str) -> None:
        """Declines a challenge, or withdraws one that has not been answered."""
        await self.request("DELETE", f"/api/challenges/{challenge_id}")

    async def here_now(self) -> list[Message]:
        """Recent opponents and clubmates who are here."""
        return list((await self.request("GET", "/api/me/here"))["players"])

    async def inbox(self) -> list[Message]:
        """The notices, newest first."""
        return list((await self.request("GET", "/api/me/inbox"))["notices"])

    async def mark_inbox_read(self) -> None:
        await self.request("POST", "/api/me/inbox/read")

    async def follow_inbox(self) -> AsyncIterator[Message]:
        """Each unread notice once, oldest first, and then new ones as they come."""
        link, seen = Link(self._socket_url("inbox"), partial(self._hello, "listen")), set[str]()
        async with aclosing(link.messages()) as messages:
            async for message in messages:
                if message["type"] != "inbox":
                    continue
                notices = await self.inbox()
                for notice in reversed(notices):
                    if not notice["read"] and notice["id"] not in seen:
                        yield notice
                seen = {notice["id"] for notice in notices}

    async def block(self, player_id: str) -> None:
        await self.request("PUT", f"/api/me/blocked/{player_id}")

    async def unblock(self, player_id: str) -> None:
        await self.request("DELETE", f"/api/me/blocked/{player_id}")

    async def blocked(self) -> list[Message]:
        return list((await self.request("GET", "/api/me/blocked"))["blocked"])

    @asynccontextmanager
    async def join(self, race_id: str) -> AsyncIterator[Connection]:
        """Takes a seat, or returns to one."""
        async with self._connect(race_id, "join") as connection:
            yield connection

    @asynccontextmanager
    async def watch(self, race_id: str) -> AsyncIterator[Connection]:
        """In a ranked race, a board has `*` for each card that a racer has yet to see, and comes
        again, with the same `seq`, once they have.
        """
        async with self._connect(race_id, "watch") as connection:
            yield connection

    @asynccontextmanager
    async def _connect(self, race_id: str, kind: str) -> AsyncIterator[Connection]:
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
