"""Scenarios in which many people want the same thing at once."""

import asyncio
import random
from collections.abc import AsyncIterator
from contextlib import closing, suppress
from time import perf_counter

import aiohttp

from saratoga._bench.crowd import Crowd, Racer, post
from saratoga._bench.measuring import Plan, Row, measure, percentile_ms
from saratoga._bench.people import Person, open_site, session_with, sign_up
from saratoga._bench.rig import Target, open_rig
from saratoga._bench.sockets import BareSocket
from saratoga._daily.rules import DailyResult
from saratoga._daily.store.leaderboards import set_row
from saratoga._platform.days import day_of
from saratoga._platform.errors import OperatorError
from saratoga._platform.ids import new_id
from saratoga._platform.redis.database import Transaction

_GIVE_UP_S = 120
_ATTEMPT_S = 10  # As long as the page waits for a socket to open, and then for its first answer.
_POLL_S = 3


async def match_rush(plan: Plan) -> AsyncIterator[Row]:
    """Everyone asks for a quick match at once, with an almost empty pool of deals."""
    for game in ("canfield-3", "bucket", "tripeaks", "pyramid", "spider-1", "spider-2"):
        async with open_site(plan, "always") as (_, server, http):
            people = list(map(Person, await sign_up(http, plan.scaled(500))))
            began = perf_counter()
            arrivals = (_queue_and_start(http, server, game, person) for person in people)
            waits = [at - began for at in await asyncio.gather(*arrivals) if at]
        yield {
            "game": game,
            "asked": len(people),
            "playing": len(waits),
            "wait_p50_ms": percentile_ms(waits, 0.5),
            "longest_wait_ms": round(1000 * max(waits, default=0)),
        }


async def _queue_and_start(
    http: aiohttp.ClientSession, server: Target, game: str, person: Person
) -> float | None:
    """When their cards came. None if they were refused, or the cards never came."""
    with suppress(OperatorError, TimeoutError):
        match = await post(http, f"/api/match/{game}", {}, person.account["token"])
        await person.sit(server, match["id"])
        await asyncio.wait_for(person.started.wait(), _GIVE_UP_S)
        return None if person.failure else perf_counter()
    return None


async def readers(plan: Plan) -> AsyncIterator[Row]:
    """200 people play, alone and then beside 1,000 open leaderboard pages."""
    async with open_rig(plan.folder, "everysec") as rig:
        server, seconds = await rig.server(), plan.seconds * plan.rounds
        day, rows = day_of(await rig.database.now()), Transaction()
        for ms in range(60_000, 1_060_000, 1000):
            result = DailyResult(new_id(), "canister", day, new_id(), ms, 150, 0, False, "listed")
            set_row(rows, result, shown=True)
        await rig.database.commit(rows)
        path = f"/api/leaderboard/canister/{day}"
        with closing(Crowd()) as crowd:
            await crowd.seat(plan.scaled(200), [server])
            for pages in (0, plan.scaled(1000)):
                # Commands are counted while nobody plays. They include an idle server's own.
                before = await rig.commands_run()
                reads = await _open_pages(server, path, pages, seconds)
                each = round((await rig.commands_run() - before) / reads, 2) if reads else None
                polls = asyncio.create_task(_open_pages(server, path, pages, seconds))
                row = await measure(rig, [server], crowd, crowd.pace(seconds, 1))
                yield {"pages": pages, "reads": await polls, "redis_commands_a_read": each} | row


async def _open_pages(server: Target, path: str, pages: int, seconds: float) -> int:
    async with session_with(server) as http:
        return sum(await asyncio.gather(*(_poll(http, path, seconds) for _ in range(pages))))


async def _poll(http: aiohttp.ClientSession, path: str, seconds: float) -> int:
    reads, stop_at = 0, perf_counter() + seconds
    pause_s = random.uniform(0, min(_POLL_S, seconds))
    while perf_counter() + pause_s < stop_at:
        await asyncio.sleep(pause_s)
        async with http.get(f"{path}?shared=1") as reply:
            reply.raise_for_status()
            await reply.read()
        reads, pause_s = reads + 1, _POLL_S
    return reads


async def restart(plan: Plan) -> AsyncIterator[Row]:
    """A server is killed, and its players all go to another. Busy is two spinners a core."""
    for machine in ("idle", "busy"):
        async with open_rig(plan.folder, "always") as rig:
            doomed, heir = await rig.server(), await rig.server()
            with closing(Crowd()) as crowd:
                await crowd.seat(plan.scaled(2000), [doomed])
                await crowd.saturate(plan.seconds / 2)
                if machine == "busy":
                    rig.occupy_cores()
                doomed.process.kill()
                began = perf_counter()
                attempts = await asyncio.gather(*(_come_back(r, heir) for r in crowd.racers))
            took_s = round(perf_counter() - began, 1)
        yield {
            "machine": machine,
            "players": len(attempts),
            "all_back_s": took_s,
            "turned_away_before_any_work": sum(turned_away for turned_away, _ in attempts),
            "attempts_timed_out": sum(timed_out for _, timed_out in attempts),
        }


async def _come_back(racer: Racer, server: Target) -> tuple[int, int]:
    turned_away = timed_out = 0
    give_up_at = perf_counter() + _GIVE_UP_S
    while perf_counter() < give_up_at:
        socket = BareSocket()
        try:
            async with asyncio.timeout(_ATTEMPT_S):
                await socket.open(
                    server.port, racer.race_id, {"type": "join", "token": racer.token}
                )
            async with asyncio.timeout(_ATTEMPT_S):
                await socket.started.wait()
            if socket.failure is None:
                return turned_away, timed_out
            turned_away += 1
        except (OSError, OperatorError):
            timed_out += 1
        socket.close()
        await asyncio.sleep(0.25)
    raise OperatorError("Somebody never got their seat back.")
