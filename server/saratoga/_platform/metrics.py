"""Prometheus metrics. Under `--workers`, every process reports the sum of all."""

import asyncio
import os
import time

from prometheus_client import REGISTRY, CollectorRegistry, Counter, Gauge, Histogram, multiprocess
from prometheus_client import generate_latest as _render

SHARED_FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"
_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5)

SOCKETS = Gauge("saratoga_sockets", "Open sockets", multiprocess_mode="livesum")
RACES = Gauge("saratoga_races", "Races with a socket here", multiprocess_mode="livesum")
RACES_FINISHED = Counter("saratoga_races_finished", "Races brought to an end", ["kind"])
MOVES = Counter("saratoga_moves", "Moves stored")
ACK_SECONDS = Histogram(
    "saratoga_ack_seconds", "Longest wait for an acknowledgement in each batch", buckets=_SECONDS
)
LOOP_LAG_SECONDS = Histogram(
    "saratoga_loop_lag_seconds", "How late the event loop runs a timer", buckets=_SECONDS
)
REDIS_ERRORS = Counter("saratoga_redis_errors", "Redis calls that failed")
SLOW_READERS = Counter("saratoga_slow_readers", "Sockets dropped for not reading")
POOL_DEPTH = Gauge(
    "saratoga_pool_depth", "Proven deals in waiting", ["game"], multiprocess_mode="livemostrecent"
)


def render() -> bytes:
    if SHARED_FOLDER_VARIABLE not in os.environ:
        return _render(REGISTRY)
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return _render(registry)


async def watch_loop_lag() -> None:
    while True:
        due = time.monotonic() + 1
        await asyncio.sleep(1)
        LOOP_LAG_SECONDS.observe(max(0, time.monotonic() - due))
