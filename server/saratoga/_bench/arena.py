"""A crowd in the arena on one process, with the limits and the fair-play check on."""

import asyncio
import math
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import cache
from typing import Any

import aiohttp

from saratoga._bench.crowd import in_parallel
from saratoga._bench.measuring import Plan, Row, percentile_ms
from saratoga._bench.people import session_with
from saratoga._bench.rig import Rig, Target, cpu_seconds, open_rig
from saratoga._bench.sockets import BareSocket, Heard
from saratoga._bench.tournament import take_seat
from saratoga._platform.errors import OperatorError
from saratoga._races.rules.race import Race
from saratoga_engine import solve

_GAME = "canfield-1"
_PLAYERS = 2000
_ROUNDS = 3
_ONE_WINS_IN = 20
_SECONDS_A_MOVE = 2
_SHORTEST_ROUND_S = 3
_WINS_WITH_S_LEFT = 6, 1
_PATIENCE_S = 180


@cache
def _line(deal: int) -> list[str]:
    return solve(_GAME, deal).moves


class _Player(BareSocket):
    """Does what the page does: follows the arena, and asks for a seat again after each round."""

    def __init__(self, number: int, rig: Rig, server: Target, http: aiohttp.ClientSession) -> None:
        # Of the range that is set aside for benchmarks. It is only ever named in a header.
        super().__init__(f"198.18.{number // 250}.{number % 250 + 1}")
        self.heats: list[str] = []
        self.cards_at: list[float] = []
        self.table_at: dict[int, float] = {}  # By the round that has ended.
        self.turned_away = 0
        self._number, self._rig, self._server, self._http = number, rig, server, http
        self._token = ""
        self._round_over = asyncio.Event()

    async def _post(self, path: str, body: dict[str, Any]) -> dict[str, Any]:
        headers = {"Authorization": f"Bearer {self._token}", "X-Forwarded-For": self._address}
        async with self._http.post(path, json=body, headers=headers) as reply:
            answer: dict[str, Any] = await reply.json()
        if not reply.ok:
            raise OperatorError(f"The benchmark was refused at {path}: {answer['message']}")
        return answer

    async def arrive(self) -> None:
        self._token = (await self._post("/api/players", {"name": f"Bench {self._number}"}))["token"]
        hello = {"type": "watch", "token": self._token, "live": True}
        await self.connect(self._server.port, "arena", hello)

    def heard(self, message: Heard) -> None:
        # It comes in one write with the table, behind it.
        if message.type == "arena" and message.round > len(self.table_at) + 1:
            self.table_at[message.round - 1] = time.time()
            self._round_over.set()

    async def play(self, share: float) -> None:
        """`share` places it within the crowd, so that moves and wins are spread out."""
        for _ in range(_ROUNDS):
            self.heats.append(heat := (await self._post("/api/arena", {}))["id"])
            seat, retries = await take_seat(self._server.port, heat, self._token, self._address)
            self.cards_at.append(time.time())
            self.turned_away += retries
            wins = self._number % _ONE_WINS_IN == 1
            moving = asyncio.create_task((self._win if wins else self._turn)(seat, share))
            await self._round_over.wait()
            self._round_over.clear()
            moving.cancel()
            seat.close()

    async def _turn(self, seat: BareSocket, share: float) -> None:
        await asyncio.sleep(_SECONDS_A_MOVE * share)
        for seq in range(1, _PATIENCE_S):
            seat.send({"type": "move", "seq": seq, "move": "S"})
            await asyncio.sleep(_SECONDS_A_MOVE)

    async def _win(self, seat: BareSocket, share: float) -> None:
        """With the solver's line, so that the check holds it and the table has to follow."""
        [heat] = await _read(self._rig, [self.heats[-1]])
        first, last = _WINS_WITH_S_LEFT
        await asyncio.sleep(
            (heat.ends_at or 0) / 1000 - first + (first - last) * share - time.time()
        )
        for seq, move in enumerate(_line(heat.deal), 1):
            seat.send({"type": "move", "seq": seq, "move": move})


async def _read(rig: Rig, heat_ids: list[str]) -> list[Race]:
    return [reading.race for reading in await rig.races.read(heat_ids) if reading.race]


async def arena(plan: Plan) -> AsyncIterator[Row]:
    """All ask for a seat at once, and play three rounds. They move every 2 s, but for one in
    twenty, who wins in the last seconds. Delays are from a heat's start until a player has their
    cards, and from the round's end until they have the table."""
    count = plan.scaled(_PLAYERS)
    round_s = max(_SHORTEST_ROUND_S, math.ceil(10 * plan.seconds))
    flags = "--arena", _GAME, "--arena-round", str(round_s), "--countdown", "3"
    async with open_rig(plan.folder, "always") as rig:
        server = await rig.server(*flags, limits=True)
        async with session_with(server) as http:
            players = [_Player(number, rig, server, http) for number in range(count)]
            await in_parallel(lambda number: players[number].arrive(), range(count))
            asked_at, cpu_s = time.time(), cpu_seconds(server.process)
            playing = asyncio.gather(*(p.play(n / count) for n, p in enumerate(players)))
            with suppress(TimeoutError):
                await asyncio.wait_for(playing, _PATIENCE_S + _ROUNDS * round_s)
            cpu_s = cpu_seconds(server.process) - cpu_s
        for player in players:
            player.close()
        for index in range(_ROUNDS):
            played = [player.heats[index] for player in players if index + 1 in player.table_at]
            heats = {heat.id: heat for heat in await _read(rig, list(set(played)))}
            if len(played) < count or {heat.arena_round for heat in heats.values()} != {index + 1}:
                raise OperatorError("Some players missed a whole round. Try a smaller --scale.")
            ends_at = max(heat.ended_at or 0 for heat in heats.values()) / 1000
            starts = [(heats[player.heats[index]].starts_at or 0) / 1000 for player in players]
            cards = [p.cards_at[index] - start for p, start in zip(players, starts, strict=True)]
            tables = [player.table_at[index + 1] - ends_at for player in players]
            seats = [seat for heat in heats.values() for seat in heat.people]
            yield {
                "round": index + 1,
                "players": count,
                "heats": len(heats),
                "moves": sum(seat.move_count for seat in seats),
                "wins": sum(seat.status == "won" for seat in seats),
                "held": sum(seat.held for seat in seats),
                "retries_in_all": sum(player.turned_away for player in players),
                "first_cards_last_s": round(max(p.cards_at[0] for p in players) - asked_at, 1),
                "server_cpu_s_in_all": round(cpu_s, 1),
                "cards_p50_ms": percentile_ms(cards, 0.5),
                "cards_last_ms": round(1000 * max(cards), 1),
                "table_p50_ms": percentile_ms(tables, 0.5),
                "table_last_ms": round(1000 * max(tables), 1),
            }
