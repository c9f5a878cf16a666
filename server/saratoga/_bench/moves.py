"""Scenarios that measure moves under load."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, closing
from itertools import cycle, islice
from time import perf_counter

from saratoga._bench.crowd import Crowd, Racer, Record, in_parallel
from saratoga._bench.hints import follow_hints
from saratoga._bench.measuring import Plan, Row, bottleneck, combine, cpu_us, measure, percentile_ms
from saratoga._bench.rig import Rig, Target, open_rig
from saratoga._bench.sockets import BareSocket, Heard
from saratoga._platform.limits import MAX_MOVES
from saratoga_engine import GAMES, Game, shipped_deals, solve

_RELAY = ("bare relay", "-")
_Play = Callable[[Crowd], Awaitable[Record]]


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


async def throughput(plan: Plan) -> AsyncIterator[Row]:
    """Saturated: each player moves again as soon as they are acknowledged."""
    async for row in _beside_the_relay(plan, 1000, lambda crowd: crowd.saturate(plan.seconds)):
        yield row | {"bottleneck": bottleneck(row)}


async def latency(plan: Plan) -> AsyncIterator[Row]:
    """At human speed: a move a second from each player."""
    async for row in _beside_the_relay(plan, 2000, lambda crowd: crowd.pace(plan.seconds, 1)):
        yield row


async def _beside_the_relay(plan: Plan, players: int, play: _Play) -> AsyncIterator[Row]:
    """The setups take turns, so that the machine's drift falls on all alike."""
    players = plan.scaled(players)
    async with AsyncExitStack() as stack:
        setups: dict[tuple[str, str], tuple[Rig | None, list[Target], Crowd]] = {}
        for name, fsync, servers in (
            ("one process", "everysec", 1),
            ("one process", "always", 1),
            ("opponents apart", "everysec", 2),
            ("cluster of three", "everysec", 1),
        ):
            rig = await stack.enter_async_context(
                open_rig(plan.folder, fsync, cluster=name.startswith("cluster"))
            )
            setups = setups or {_RELAY: (None, [rig.relay()], Crowd())}
            setups[name, fsync] = rig, [await rig.server() for _ in range(servers)], Crowd()
        rounds: dict[tuple[str, str], list[Row]] = {setup: [] for setup in setups}
        for store, targets, crowd in setups.values():
            stack.callback(crowd.close)
            await crowd.seat(players, targets, relay=store is None)
            await crowd.saturate(plan.seconds / 5)
        for _ in range(plan.rounds):
            for setup, (store, targets, crowd) in setups.items():
                await crowd.pace(min(2, plan.seconds / 2), 1)  # Wakes a server that sat idle.
                rounds[setup].append(await measure(store, targets, crowd, play(crowd)))
    for (name, fsync), rows in rounds.items():
        for row, baseline in zip(rows, rounds[_RELAY], strict=True):
            row["of_relay"] = cpu_us(baseline) / cpu_us(row)
        yield {"setup": name, "appendfsync": fsync, "players": players} | combine(rows)


async def busy_solver(plan: Plan) -> AsyncIterator[Row]:
    """At human speed, while hints are asked for in every game and the pool of deals refills."""
    players = plan.scaled(2000)
    async with open_rig(plan.folder, "always") as rig:
        server, waits = await rig.server(refilling=True), list[float]()
        with closing(Crowd()) as crowd:
            await crowd.seat(players, [server])
            askers = [
                asyncio.create_task(follow_hints(server, game, 1000, waits, pause_s=0.1))
                for game in GAMES
            ]
            row = await measure(rig, [server], crowd, crowd.pace(plan.seconds * plan.rounds, 1))
            for asker in askers:
                if not asker.cancel():
                    asker.result()
            await asyncio.gather(*askers, return_exceptions=True)
        yield {"players": players, "hints": len(waits)} | row


async def crowding(plan: Plan) -> AsyncIterator[Row]:
    """Memory for each player, and the cost of a move with ten times the races."""
    async with open_rig(plan.folder, "everysec") as rig:
        setups = []
        for players in (plan.scaled(1000), 10 * plan.scaled(1000)):
            server, crowd = await rig.server(), Crowd()
            empty = server.process.memory_info().rss
            await crowd.seat(players, [server])
            await crowd.saturate(plan.seconds / 5)
            setups.append((server, crowd, empty, list[Row]()))
        for _ in range(plan.rounds):
            for server, crowd, _, rounds in setups:
                rounds.append(await measure(rig, [server], crowd, crowd.saturate(plan.seconds)))
        rows = []
        for server, crowd, empty, rounds in setups:
            players, row = len(crowd.racers), combine(rounds)
            kilobytes = (server.process.memory_info().rss - empty) / 1000 / players
            cost = cpu_us(row) / cpu_us(combine(setups[0][3]))
            figures = {"kb_per_player": round(kilobytes, 1), "cost_against_first": round(cost, 2)}
            rows.append({"players": players} | figures | row | {"bottleneck": bottleneck(row)})
        for (_, crowd, _, _), row in zip(setups, rows, strict=True):
            crowd.close()
            yield row


class _Spectator(BareSocket):
    def __init__(self, racers: list[Racer], waits: list[float]) -> None:
        super().__init__()
        self._racers = {racer.id: racer for racer in racers}
        self._shown = dict.fromkeys(self._racers, 0)
        self._waits = waits

    def heard(self, message: Heard) -> None:
        if message.type == "board":
            # Under load the server skips boards. Their moves count as seen when a later one comes.
            covered = slice(self._shown[message.player] + 1, message.seq + 1)
            self._waits += [
                perf_counter() - at for at in self._racers[message.player].sent_at[covered]
            ]
            self._shown[message.player] = message.seq


async def audience(plan: Plan) -> AsyncIterator[Row]:
    """One race at two moves a second from each player, with 2,000 spectators."""
    async with open_rig(plan.folder, "everysec") as rig:
        server, waits = await rig.server(), list[float]()
        with closing(Crowd()) as crowd:
            await crowd.seat(2, [server])
            spectators = [_Spectator(crowd.racers, waits) for _ in range(plan.scaled(2000))]

            async def admit(number: int) -> None:
                await spectators[number].open(
                    server.port, crowd.racers[0].race_id, {"type": "watch"}
                )
                await spectators[number].started.wait()

            await in_parallel(admit, range(len(spectators)))
            row = await measure(rig, [server], crowd, crowd.pace(plan.seconds * plan.rounds, 2))
            await asyncio.sleep(1)
            for spectator in spectators:
                spectator.close()
        yield {
            "spectators": len(spectators),
            "spectator_p50_ms": percentile_ms(waits, 0.5),
            "spectator_p99_ms": percentile_ms(waits, 0.99),
            "seen_by_each_spectator": len(waits) / len(spectators),
        } | row
