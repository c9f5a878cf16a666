"""Scenarios that load the way of a move."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import closing
from time import perf_counter

from saratoga._bench.crowd import Crowd, Racer, in_parallel
from saratoga._bench.hints import follow_hints
from saratoga._bench.measuring import Plan, Row, bottleneck, combine, cpu_us, measure, percentile_ms
from saratoga._bench.rig import open_rig
from saratoga._bench.sockets import BareSocket, Heard
from saratoga_engine import GAMES

_FSYNCS = ("everysec", "always")


async def throughput(plan: Plan) -> AsyncIterator[Row]:
    """Saturated: the relay, one server, and opponents on two servers, taking turns."""
    players = plan.scaled(1000)
    for fsync in _FSYNCS:
        async with open_rig(plan.folder, fsync) as rig:
            setups = {
                "bare relay": (None, [rig.relay()], Crowd()),
                "one process": (rig, [await rig.server()], Crowd()),
                "opponents apart": (rig, [await rig.server(), await rig.server()], Crowd()),
            }
            rounds: dict[str, list[Row]] = {name: [] for name in setups}
            for store, targets, crowd in setups.values():
                await crowd.seat(players, targets, relay=store is None)
                await crowd.saturate(plan.seconds / 5)
            for _ in range(plan.rounds):
                for name, (store, targets, crowd) in setups.items():
                    play = crowd.saturate(plan.seconds)
                    rounds[name].append(await measure(store, targets, crowd, play))
            for name, (_, _, crowd) in setups.items():
                crowd.close()
                for row, baseline in zip(rounds[name], rounds["bare relay"], strict=True):
                    row["of_relay"] = cpu_us(baseline) / cpu_us(row)
                row = combine(rounds[name])
                setup = {"setup": name, "appendfsync": fsync, "players": players}
                yield setup | row | {"bottleneck": bottleneck(row)}


async def latency(plan: Plan) -> AsyncIterator[Row]:
    """A move a second from each player, with the solver idle and with it flat out."""
    players = plan.scaled(2000)
    for fsync, busy in (("everysec", False), ("everysec", True), ("always", False)):
        async with open_rig(plan.folder, fsync) as rig:
            server, waits = await rig.server(refilling=busy), list[float]()
            with closing(Crowd()) as crowd:
                await crowd.seat(players, [server])
                askers = [
                    asyncio.create_task(follow_hints(server, game, 1000, waits, pause_s=0.1))
                    for game in (GAMES if busy else ())
                ]
                play = crowd.pace(plan.seconds * plan.rounds, 1)
                row = await measure(rig, [server], crowd, play)
                for asker in askers:
                    if not asker.cancel():
                        asker.result()
                await asyncio.gather(*askers, return_exceptions=True)
            setup = "hints asked for, pool refilling" if busy else "solver idle"
            yield {
                "setup": setup,
                "appendfsync": fsync,
                "players": players,
                "hints": len(waits),
            } | row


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
            # A move whose own board was skipped is seen, late, in the one that replaced it.
            covered = slice(self._shown[message.player] + 1, message.seq + 1)
            self._waits += [
                perf_counter() - at for at in self._racers[message.player].sent_at[covered]
            ]
            self._shown[message.player] = message.seq


async def audience(plan: Plan) -> AsyncIterator[Row]:
    """One race at two moves a second from each player, before a full house."""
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
