"""A large tournament on one process."""

import asyncio
import json
import math
import random
import time
from collections.abc import AsyncIterator
from typing import Any

import aiohttp

from saratoga._bench.crowd import in_parallel, post
from saratoga._bench.measuring import Plan, Row, percentile_ms
from saratoga._bench.people import session_with
from saratoga._bench.rig import open_rig
from saratoga._bench.sockets import BareSocket
from saratoga._platform.errors import OperatorError

_PLAYERS = 1000
_ROUNDS = 2
_SECONDS_A_MOVE = 2
_SHORTEST_ROUND_S = 3
_PATIENCE_S = 60
_ATTEMPTS = 20


async def take_seat(port: int, heat: str, token: str, address: str) -> tuple[BareSocket, int]:
    """Once it has the cards, with the number of times that it was turned away first."""
    for attempt in range(_ATTEMPTS):
        seat = BareSocket(address)
        await seat.open(port, heat, {"type": "join", "token": token, "patches": True})
        await seat.started.wait()
        if not seat.failure:
            return seat, attempt
        await asyncio.sleep(min(3, 0.25 * 2**attempt) * random.uniform(0.5, 1))
    raise OperatorError("Some players missed a whole round. Try a smaller --scale.")


class _Player:
    """Does what the page does: follows the tournament, and joins each heat that it is told of."""

    def __init__(self, port: int, token: str, socket: aiohttp.ClientWebSocketResponse) -> None:
        self.cards_at: list[float] = []
        self.standings_at: list[float] = []
        self.heats: list[str] = []
        self.turned_away = 0
        self._port, self._token, self._socket = port, token, socket

    async def follow(self, first_move_after_s: float, round_s: int) -> None:
        async with asyncio.TaskGroup() as group:
            async for frame in self._socket:
                if not frame.data.startswith('{"type":"you"'):
                    continue
                you = json.loads(frame.data)["you"]
                await self._socket.receive()  # The standings, which follow the player's own row.
                while len(you["rounds"]) > len(self.standings_at):
                    self.standings_at.append(time.time())
                if len(self.standings_at) == _ROUNDS:
                    return
                if you["race"] and you["race"] not in self.heats:
                    self.heats.append(you["race"])
                    group.create_task(self._play(you["race"], first_move_after_s, round_s))

    async def _play(self, heat: str, first_move_after_s: float, round_s: int) -> None:
        seat, retries = await take_seat(self._port, heat, self._token, "127.0.0.1")
        self.turned_away += retries
        self.cards_at.append(time.time())
        await asyncio.sleep(first_move_after_s)
        for seq in range(1, math.ceil(round_s / _SECONDS_A_MOVE) + 2):
            seat.send({"type": "move", "seq": seq, "move": "S"})
            await asyncio.sleep(_SECONDS_A_MOVE)
        seat.close()


async def tournament(plan: Plan) -> AsyncIterator[Row]:
    """Two rounds in which everyone moves every 2 s until the time limit. Delays are from the
    round's start until a player has their cards, and from its end until they have the standings."""
    count, round_s = (
        min(1024, plan.scaled(_PLAYERS)),
        max(_SHORTEST_ROUND_S, round(3 * plan.seconds)),
    )
    terms = {"name": "Bench", "games": ["canfield-1"], "rounds": _ROUNDS, "time_limit_s": round_s}
    players: list[_Player] = []

    async def arrive(number: int) -> None:
        token = (await post(http, "/api/players", {"name": f"Bench {number}"}))["token"]
        await post(http, f"{route}/join", {}, token)
        socket = await http.ws_connect(route.replace("/api/", "/ws/"))
        await socket.send_json({"type": "watch", "token": token, "live": True})
        players.append(player := _Player(target.port, token, socket))
        following = player.follow(_SECONDS_A_MOVE * number / count, round_s)
        tasks.append(asyncio.create_task(following))

    async with open_rig(plan.folder, "always") as rig:
        target = await rig.server()
        async with session_with(target) as http:
            organiser = (await post(http, "/api/players", {"name": "Bench"}))["token"]
            pause: dict[str, Any] = {"pause_s": math.ceil(6 * min(1, plan.scale))}
            made = await post(http, "/api/tournaments", terms | pause, organiser)
            route, began = f"/api/tournaments/{made['id']}", time.perf_counter()
            tasks: list[asyncio.Task[None]] = []
            await in_parallel(arrive, range(count))
            joining_s = time.perf_counter() - began
            await post(http, f"{route}/start", {}, organiser)
            _, unfinished = await asyncio.wait(tasks, timeout=_PATIENCE_S + _ROUNDS * round_s)
            if unfinished or any(len(player.cards_at) < _ROUNDS for player in players):
                raise OperatorError("Some players missed a whole round. Try a smaller --scale.")
        for index in range(_ROUNDS):
            readings = await rig.races.read(list({player.heats[index] for player in players}))
            heats = [reading.race for reading in readings if reading.race]
            start = (heats[0].starts_at or 0) / 1000
            cards = [player.cards_at[index] - start for player in players]
            standings = [player.standings_at[index] - start - round_s for player in players]
            yield {
                "round": index + 1,
                "players": count,
                "heats": len(heats),
                "all_joined_s": round(joining_s, 1),
                "retries_in_all": sum(player.turned_away for player in players),
                "moves": sum(heat.move_count for heat in heats),
                "cards_p50_ms": percentile_ms(cards, 0.5),
                "cards_last_ms": round(1000 * max(cards), 1),
                "standings_p50_ms": percentile_ms(standings, 0.5),
                "standings_last_ms": round(1000 * max(standings), 1),
            }
