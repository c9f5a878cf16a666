"""How long a player waits for a hint."""

import asyncio
from collections.abc import AsyncIterator
from time import perf_counter

from saratoga._bench.measuring import Plan, Row, percentile_ms
from saratoga._bench.rig import Target, open_rig
from saratoga.client import Client
from saratoga_engine import GAMES, Game, shipped_deals


async def follow_hints(
    server: Target, game: str, deals: int, waits: list[float], pause_s: float = 0
) -> None:
    """Plays whole games by the hint alone, and adds each wait to `waits`."""
    client = Client(server.url)
    await client.sign_up("Bench")
    for deal in shipped_deals(game)[:deals]:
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
