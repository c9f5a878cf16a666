"""Turns a stretch of play into figures."""

import gc
from argparse import ArgumentParser, Namespace
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any, NamedTuple

import psutil

from saratoga._bench.crowd import Crowd, Record
from saratoga._bench.rig import Rig, Target, cpu_seconds

Row = dict[str, Any]
_COUNTS = ("sent", "acknowledged", "stored", "seen")
_BUSY = 0.9


class Admin(NamedTuple):
    """`saratoga admin`, handed over by the command line, which the benchmark does not import."""

    parsers: Mapping[str, ArgumentParser]  # By action.
    perform: Callable[[str, Namespace, str], Awaitable[None]]  # On a Redis's URL, by a clock.


@dataclass(frozen=True)
class Plan:
    folder: Path
    seconds: float
    rounds: int
    scale: float
    admin: Admin

    def scaled(self, count: int) -> int:
        return max(2, round(count * self.scale / 2) * 2)


def percentile_ms(seconds: Sequence[float], share: float, digits: int = 1) -> float | None:
    return round(1000 * sorted(seconds)[int(share * len(seconds))], digits) if seconds else None


async def measure(
    rig: Rig | None, targets: Sequence[Target], crowd: Crowd, play: Awaitable[Record]
) -> Row:
    """`rig` is None for the relay, which stores nothing."""

    async def stored() -> int:
        if rig is None:
            return 0
        found = await rig.races.read(list({racer.race_id for racer in crowd.racers}))
        return sum(reading.race.move_count for reading in found if reading.race)

    def clocks() -> list[float]:
        servers = cpu_seconds(*(target.process for target in targets))
        redis = cpu_seconds(*rig.redis) if rig else 0
        return [perf_counter(), servers, redis, cpu_seconds(psutil.Process())]

    stored_before = await stored()
    gc.collect()
    gc.disable()  # A pause in the generator would be charged to the server.
    try:
        before = clocks()
        record = await play
        wall, servers, redis, generator = (b - a for a, b in zip(before, clocks(), strict=True))
    finally:
        gc.enable()
    moves = len(record.to_ack_s)
    return {
        "moves_per_s": round(moves / wall),
        "server_cpu_us": round(1e6 * servers / moves, 1),
        "redis_cpu_us": round(1e6 * redis / moves, 1),
        "ack_p50_ms": percentile_ms(record.to_ack_s, 0.5),
        "ack_p99_ms": percentile_ms(record.to_ack_s, 0.99),
        "opponent_p50_ms": percentile_ms(record.to_opponent_s, 0.5),
        "opponent_p99_ms": percentile_ms(record.to_opponent_s, 0.99),
        "sent": record.sent,
        "acknowledged": moves,
        "stored": await stored() - stored_before if rig else None,
        "seen": len(record.to_opponent_s),
        "server_busy": round(servers / wall / len(targets), 2),
        "generator_busy": round(generator / wall, 2),
    }


def combine(rounds: Sequence[Row]) -> Row:
    """The sum of each count, and the median of everything else."""
    return {
        name: None
        if first is None
        else round((sum if name in _COUNTS else median)([row[name] for row in rounds]), 2)
        for name, first in rounds[0].items()
    }


def cpu_us(row: Row) -> float:
    return max(0.1, float(row["server_cpu_us"] + row["redis_cpu_us"]))


def bottleneck(row: Row) -> str:
    """For a saturated run. The report overrules it if the load generator was flat out."""
    if row["server_busy"] >= _BUSY:
        return "the server"
    return "not the server alone: it waited for the disk, the load generator or a free core"


def loses_moves(row: Row) -> bool:
    return len({row[name] for name in _COUNTS if row.get(name) is not None}) > 1
