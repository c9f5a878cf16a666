"""Scenarios that ask whether a cost grows with the size of what is stored."""

import random
from collections.abc import AsyncIterator
from itertools import cycle, islice
from time import perf_counter

import aiohttp

from saratoga._bench.crowd import post
from saratoga._bench.measuring import Plan, Row, percentile_ms
from saratoga._bench.rig import Rig, open_rig
from saratoga._daily.rules.results import DailyResult
from saratoga._daily.store.leaderboards import set_row
from saratoga._platform.ids import new_id
from saratoga._platform.limits import MAX_MOVES
from saratoga._platform.redis.database import Transaction
from saratoga_engine import GAMES, Game, shipped_deals, solve

_GAME = "canfield-1"


async def engine(plan: Plan) -> AsyncIterator[Row]:
    """Validating and applying the moves of a win, in a new game and in a very long one."""
    for game in GAMES:
        row: Row = {"game": game}
        lines = [(deal, solve(game, deal).moves) for deal in shipped_deals(game)[: plan.scaled(20)]]
        for name, earlier in (("new_game_us", 0), ("after_9000_moves_us", MAX_MOVES - 1000)):
            seconds = moves = 0.0
            for deal, line in lines * plan.rounds:
                played = Game(game, deal, islice(cycle([line[0], "U"]), earlier))
                began = perf_counter()
                for move in line:
                    played.play(move)
                seconds += perf_counter() - began
                moves += len(line)
            row[name] = round(1e6 * seconds / moves, 2)
        yield row


async def leaderboard(plan: Plan) -> AsyncIterator[Row]:
    """A page from the middle, and one's own rank, over HTTP. The two sizes take turns."""
    async with open_rig(plan.folder, "everysec") as rig:
        server = await rig.server()
        async with aiohttp.ClientSession(server.url) as http:
            me = await post(http, "/api/players", {"name": "Bench"})
            sizes = {"2001-01-01": plan.scaled(1000), "2001-01-02": 100 * plan.scaled(1000)}
            for day, rows in sizes.items():
                await fill_leaderboard(rig, day, rows, me["id"])
            waits: dict[tuple[str, str], list[float]] = {}
            for turn in range(plan.scaled(100) * plan.rounds):
                for day, rows in sizes.items():
                    for what, query, token in (
                        # Another page each time, so that none is shared with an earlier reader.
                        ("page", f"offset={rows // 4 + turn}", ""),
                        ("own_rank", "limit=0", me["token"]),
                    ):
                        headers, began = {"Authorization": f"Bearer {token}"}, perf_counter()
                        path = f"/api/leaderboard/{_GAME}/{day}?{query}"
                        async with http.get(path, headers=headers) as reply:
                            board = await reply.json()
                        waits.setdefault((day, what), []).append(perf_counter() - began)
                        assert board["total"] == rows and (board["entries"] or board["you"])
        for day, rows in sizes.items():
            yield {"rows": rows} | {
                f"{what}_p50_ms": percentile_ms(waits[day, what], 0.5, digits=2)
                for what in ("page", "own_rank")
            }


async def fill_leaderboard(rig: Rig, day: str, rows: int, *real_players: str) -> str:
    """Returns the leaderboard's path."""
    dice = random.Random(1)
    player_ids = [*real_players, *(new_id() for _ in range(rows - len(real_players)))]
    for start in range(0, len(player_ids), 1000):
        transaction = Transaction()
        for player_id in player_ids[start : start + 1000]:
            time_ms = dice.randrange(60_000, 1_800_000)
            result = DailyResult(new_id(), _GAME, day, player_id, time_ms, 150, 0, False, "listed")
            set_row(transaction, result, shown=True)
            if player_id in real_players:
                await rig.results.put(result)
        await rig.database.commit(transaction)
    return f"/api/leaderboard/{_GAME}/{day}"
