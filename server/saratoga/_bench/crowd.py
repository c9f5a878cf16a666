"""Pairs of simulated players, and the record of every move that they make."""

import asyncio
import random
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import cycle
from time import perf_counter
from typing import Any

import aiohttp

from saratoga._bench.rig import Target
from saratoga._bench.sockets import BareSocket, Heard
from saratoga._platform.errors import OperatorError
from saratoga._platform.ids import new_id
from saratoga_engine import shipped_deals, solve

_GAMES = ("canfield-1", "canfield-3", "canister")
_AT_ONCE = 50
_PATIENCE_S = 120


@cache
def script(number: int) -> tuple[str, int, list[str]]:
    """A game, a deal, and moves that can repeat for ever: all but the winning one, then undos."""
    game = _GAMES[number % len(_GAMES)]
    deal = shipped_deals(game)[number]
    line = solve(game, deal).moves[:-1]
    return game, deal, line + ["U"] * len(line)


@dataclass
class Record:
    sent: int = 0
    to_ack_s: list[float] = field(default_factory=list)
    to_opponent_s: list[float] = field(default_factory=list)
    eager: bool = False  # Whether an acknowledgement is answered at once by the next move.


class Racer(BareSocket):
    opponent: "Racer"

    def __init__(
        self, crowd: "Crowd", race_id: str, account: dict[str, Any], moves: list[str]
    ) -> None:
        super().__init__()
        self.race_id = race_id
        self.id, self.token = account["id"], account["token"]
        self.sent_at = [0.0]
        self._crowd = crowd
        self._moves = cycle(moves)

    def move(self) -> None:
        self._crowd.record.sent += 1
        self.sent_at.append(perf_counter())
        self.send({"type": "move", "seq": len(self.sent_at) - 1, "move": next(self._moves)})

    def heard(self, message: Heard) -> None:
        record = self._crowd.record
        if message.type == "board":
            record.to_ack_s.append(perf_counter() - self.sent_at[message.seq])
            if record.eager:
                self.move()
        elif message.type == "progress":
            record.to_opponent_s.append(perf_counter() - self.opponent.sent_at[message.seq])


class Crowd:
    def __init__(self) -> None:
        self.racers: list[Racer] = []
        self.record = Record()

    async def seat(self, players: int, targets: Sequence[Target], *, relay: bool = False) -> None:
        """Starts races of two. With two targets, opponents are on different ones."""

        async def start_race(number: int) -> None:
            game, deal, moves = script(number % 12)
            if relay:
                race_id, people = new_id(), [{"id": new_id(), "token": ""}] * 2
            else:
                people = [await post(http, "/api/players", {"name": "Bench"}) for _ in range(2)]
                wish = {"game": game, "deal": deal, "time_limit_s": 7200}
                race_id = (await post(http, "/api/races", wish, people[0]["token"]))["id"]
            pair = [Racer(self, race_id, person, moves) for person in people]
            pair[0].opponent, pair[1].opponent = pair[1], pair[0]
            self.racers += pair
            for racer, person, target in zip(pair, people, cycle(targets)):
                join = {"type": "join", "token": person["token"]}
                await racer.open(target.port, race_id, join, {"type": "ready"})
            for racer in pair:
                await racer.started.wait()

        async with aiohttp.ClientSession(targets[0].url) as http:
            await in_parallel(start_race, range(players // 2))
        await asyncio.sleep(0.5)  # Until the last rooms have subscribed.

    async def saturate(self, seconds: float) -> Record:
        """Each player moves again as soon as the last move is acknowledged."""
        self.record = Record(eager=True)
        for racer in self.racers:
            racer.move()
        await asyncio.sleep(seconds)
        self.record.eager = False
        return await self._settle()

    async def pace(self, seconds: float, moves_per_s: float) -> Record:
        """Each player moves on a timetable of their own, whether or not the server keeps up."""
        self.record, dice = Record(), random.Random(1)
        timetable = sorted(
            ((turn + dice.random()) / moves_per_s, index)
            for index in range(len(self.racers))
            for turn in range(max(1, round(seconds * moves_per_s)))
        )
        began = perf_counter()
        for due, index in timetable:
            if began + due > perf_counter():
                await asyncio.sleep(max(0.001, began + due - perf_counter()))
            self.racers[index].move()
        return await self._settle()

    async def _settle(self) -> Record:
        record, give_up_at = self.record, perf_counter() + 10
        while min(len(record.to_ack_s), len(record.to_opponent_s)) < record.sent:
            if perf_counter() > give_up_at:
                break  # The counts in the report will show what is missing.
            await asyncio.sleep(0.005)
        for racer in self.racers:
            if racer.failure:
                raise OperatorError(f"The benchmark was cut short: {racer.failure}")
        return record

    def close(self) -> None:
        for racer in self.racers:
            racer.close()


async def post(
    http: aiohttp.ClientSession, path: str, body: dict[str, Any] | None, token: str = ""
) -> dict[str, Any]:
    """Without a body, it is a GET."""
    method, headers = "GET" if body is None else "POST", {"Authorization": f"Bearer {token}"}
    async with http.request(method, path, json=body, headers=headers) as reply:
        answer: dict[str, Any] = await reply.json()
    if not reply.ok:
        raise OperatorError(f"The benchmark was refused at {path}: {answer['message']}")
    return answer


async def get(http: aiohttp.ClientSession, path: str, token: str = "") -> dict[str, Any]:
    return await post(http, path, None, token)


async def in_parallel(step: Callable[[int], Awaitable[None]], numbers: Iterable[int]) -> None:
    async def lane() -> None:
        for number in remaining:
            try:
                await asyncio.wait_for(step(number), _PATIENCE_S)
            except (OSError, aiohttp.ClientError) as error:
                raise OperatorError(
                    f"The benchmark could not seat everyone ({error!r}). Try a smaller --scale."
                ) from None

    remaining = iter(numbers)
    await asyncio.gather(*(lane() for _ in range(_AT_ONCE)))
