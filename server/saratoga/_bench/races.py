"""Scenarios about whole races: their cost, their finish, and looking back over them."""

import asyncio
from collections.abc import AsyncIterator, Awaitable
from contextlib import suppress
from itertools import cycle, islice
from time import perf_counter

import aiohttp

from saratoga._bench.crowd import get, post
from saratoga._bench.measuring import Plan, Row, combine
from saratoga._bench.people import open_site, racing, session_with, sign_up
from saratoga._bench.rig import Target, cpu_seconds, open_rig
from saratoga._platform.limits import MAX_MOVES
from saratoga._races.rules.race import MAX_SEATS
from saratoga_engine import shipped_deals, solve

_GAME = "canfield-3"


def _deal_and_line() -> tuple[dict[str, object], list[str]]:
    deal = shipped_deals(_GAME)[0]
    return {"game": _GAME, "deal": deal}, solve(_GAME, deal).moves


async def run_whole_races(server: Target, count: int, at_once: int) -> None:
    wish, line = _deal_and_line()

    async def lane(http: aiohttp.ClientSession) -> None:
        for _ in remaining:
            async with racing(http, server, await sign_up(http, 2), wish) as (race_id, people):
                await asyncio.gather(*(person.play(line) for person in people))
                assert (await get(http, f"/api/races/{race_id}"))["state"] == "over"

    remaining = iter(range(count))
    async with session_with(server) as http:
        await asyncio.gather(*(lane(http) for _ in range(at_once)))
    await asyncio.sleep(0.2)  # Until the server has stored the last disconnections.


async def whole_race(plan: Plan) -> AsyncIterator[Row]:
    """Two people sign up, race to two wins, read the result and leave."""
    count = plan.scaled(100)
    async with open_rig(plan.folder, "everysec") as rig:
        server = await rig.server()

        def cpu_ms() -> tuple[float, float]:
            return 1e3 * cpu_seconds(server.process), 1e3 * cpu_seconds(*rig.redis)

        await run_whole_races(server, 4, 4)
        for at_once in (4, 50):
            rounds = []
            for _ in range(plan.rounds):
                before = cpu_ms()
                await run_whole_races(server, count, at_once)
                ours, redis = ((b - a) / count for a, b in zip(before, cpu_ms(), strict=True))
                rounds.append({"server_cpu_ms": ours, "redis_cpu_ms": redis})
            yield {"at_once": at_once, "moves": 2 * len(_deal_and_line()[1])} | combine(rounds)


async def full_table(plan: Plan) -> AsyncIterator[Row]:
    """32 players, from the lobby to 32 winning moves sent together."""
    wish, line = _deal_and_line()
    async with open_site(plan, "always") as (_, server, http):
        accounts = await sign_up(http, MAX_SEATS)
        for name, patches in (("whole races", False), ("patches", True)):
            rounds = []
            for _ in range(plan.rounds):
                async with racing(http, server, accounts, wish, patches=patches) as race:
                    race_id, people = race
                    await asyncio.gather(*(person.play(line[:-1]) for person in people))
                    began = perf_counter()
                    for person in people:
                        person.send_move(line[-1])
                    sending_ms = 1000 * (perf_counter() - began)
                    await asyncio.gather(*(person.caught_up() for person in people))
                players = (await get(http, f"/api/races/{race_id}"))["players"]
                times = [player["time_ms"] for player in players]
                # The worst case for traffic: wins that come one by one are each announced.
                async with racing(http, server, accounts, wish, patches=patches) as (_, people):
                    for person in people:
                        await person.play(line)
                    await asyncio.sleep(0.1)
                rounds.append(
                    {
                        "wins_sent_within_ms": sending_ms,
                        "recorded_within_ms": max(times) - min(times),
                        "race_news_kb_each": sum(p.race_bytes for p in people) / MAX_SEATS / 1e3,
                    }
                )
            yield {"sent_as": name} | combine(rounds)


async def long_games(plan: Plan) -> AsyncIterator[Row]:
    """The longest wait of another request while 32 games of 10,000 moves are read."""
    wish, line = _deal_and_line()
    moves = list(islice(cycle([line[0], "U"]), min(MAX_MOVES, plan.scaled(MAX_MOVES))))
    async with open_site(plan, "everysec") as (_, server, http):
        accounts = await sign_up(http, MAX_SEATS)
        async with racing(http, server, accounts, wish) as (race_id, people):
            for person in people:
                await person.play(moves)
            people[0].send({"type": "end"})
            path, host = f"/api/races/{race_id}", accounts[0]
            yield {"request": "ending it"} | await _stalls(http, _until_over(http, path))

        async def download(what: str) -> None:
            async with http.get(f"{path}/{what}") as reply:
                reply.raise_for_status()
                await reply.read()

        for what in ("replay", "chart"):
            yield {"request": what} | await _stalls(http, download(what))
        ghost = post(http, f"{path}/ghost", {"player": host["id"]}, host["token"])
        yield {"request": "ghost"} | await _stalls(http, ghost)


async def _until_over(http: aiohttp.ClientSession, path: str) -> None:
    while (await get(http, path))["state"] != "over":
        await asyncio.sleep(0.01)


async def _stalls(http: aiohttp.ClientSession, request: Awaitable[object]) -> Row:
    waits = [0.0]

    async def probe() -> None:
        while True:
            asked_at = perf_counter()
            # Answered without Redis, so that only the event loop is timed.
            await get(http, "/api/site")
            waits.append(perf_counter() - asked_at)
            await asyncio.sleep(0.001)

    prober, began = asyncio.create_task(probe()), perf_counter()
    await request
    took_s = perf_counter() - began
    await asyncio.sleep(0.05)
    prober.cancel()
    with suppress(asyncio.CancelledError):
        await prober
    return {"took_ms": round(1000 * took_s), "longest_stall_ms": round(1000 * max(waits), 1)}
