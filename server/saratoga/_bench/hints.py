"""How long a player waits for a hint."""

import asyncio
from collections.abc import AsyncIterator
from time import perf_counter

from saratoga._bench.measuring import Plan, Row, percentile_ms
from saratoga._bench.rig import Target, open_rig
from saratoga.client import Client
from saratoga_engine import GAMES, Game, shipped_deals

# Canister deals that keep the solver busy: each takes more than a fifth of its budget.
_HARD_DEALS = (17, 12, 19, 33, 54, 78, 83, 90, 102, 110, 115, 128, 153, 156, 176)


async def _signed_up(server: Target) -> Client:
    await (client := Client(server.url)).sign_up("Bench")
    return client


async def follow_hints(
    server: Target, game: str, deals: int, waits: list[float], pause_s: float = 0, skip: int = 0
) -> None:
    """Plays whole games by the hint alone, and adds each wait to `waits`."""
    client = await _signed_up(server)
    for deal in shipped_deals(game)[skip : skip + deals]:
        async with client.join(await client.create_race(game, deal=deal, seats=1)) as seat:
            await seat.ready()
            shadow = Game(game, deal)
            while not shadow.won:
                asked_at = perf_counter()
                move = (await seat.hint())["move"]
                waits.append(perf_counter() - asked_at)
                if move is None:
                    break
                shadow.play(move)
                await seat.play(move)
                await asyncio.sleep(pause_s)


async def hints(plan: Plan) -> AsyncIterator[Row]:
    """From asking to the answer, over a socket, through whole games."""
    async with open_rig(plan.folder, "everysec") as rig:
        server = await rig.server()
        for game in GAMES:
            waits: list[float] = []
            await follow_hints(server, game, max(1, round(6 * plan.scale)), waits)
            yield {
                "game": game,
                "hints": len(waits),
                "p50_ms": percentile_ms(waits, 0.5),
                "p95_ms": percentile_ms(waits, 0.95),
                "slowest_ms": round(1000 * max(waits), 1),
            }


async def hints_beside_searches(plan: Plan) -> AsyncIterator[Row]:
    """Hints and a bot race, alone and while 30 people wait for the solver on 15 deals."""
    async with open_rig(plan.folder, "everysec") as rig:
        server = await rig.server()
        game = GAMES[0]
        await follow_hints(server, "canister", 1, [])  # Starts the workers.
        for searchers in (0, plan.scaled(30)):
            deals = [_HARD_DEALS[number // 2 % len(_HARD_DEALS)] for number in range(searchers)]
            asked = await asyncio.gather(*(_finished_race(server, deal) for deal in deals))
            searches = [
                asyncio.create_task(client.request("GET", f"/api/races/{race_id}/solution"))
                for client, race_id in asked
            ]
            waits: list[float] = []
            # Other deals each time, so that no hint comes from a cache.
            await follow_hints(server, game, max(1, round(6 * plan.scale)), waits, skip=searchers)
            client, asked_at = await _signed_up(server), perf_counter()
            await client.create_race(game, bot="easy")
            yield {
                "asked_for_the_solver": searchers,
                "still_waiting_at_the_end": sum(not search.done() for search in searches),
                "hint_p95_ms": percentile_ms(waits, 0.95),
                "slowest_hint_ms": round(1000 * max(waits), 1),
                "bot_race_ms": round(1000 * (perf_counter() - asked_at)),
            }
            for search in searches:
                search.cancel()
            await asyncio.gather(*searches, return_exceptions=True)


async def _finished_race(server: Target, deal: int) -> tuple[Client, str]:
    client = await _signed_up(server)
    race_id = await client.create_race("canister", deal=deal, seats=1)
    async with client.join(race_id) as seat:
        await seat.ready()
        await seat.resign()
    return client, race_id
