"""What every route and `saratoga admin` command costs, on a site and on one ten times its size."""

import gc
import json
import time
import tracemalloc
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import (
    AbstractAsyncContextManager,
    AsyncExitStack,
    asynccontextmanager,
    redirect_stdout,
)
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp

from saratoga._bench import examples
from saratoga._bench.local_cluster import Node
from saratoga._bench.measuring import Admin, Plan, Row
from saratoga._bench.world import CLOCK, World, serving
from saratoga._platform.errors import OperatorError
from saratoga._platform.http.origin import PAGE_HEADER

_USUAL_SIZE, _LARGEST_SIZE = 20, 24  # Ten times the largest crowd still fits in a club.
_LEEWAY = 1.25  # Numbers get longer, and a short page fills up.
_MAX_TRIES = 20
_REDIS = ("--appendonly", "no", "--enable-debug-command", "local")

# Makes the request, and returns the size of its answer. None means "ask again".
_Step = Callable[[], Awaitable[int | None]]
_Setup = Callable[[], AbstractAsyncContextManager[_Step]]


async def costs(plan: Plan, *, memory: bool = True) -> AsyncIterator[Row]:
    """Each route and command on cold caches, at the usual size and at ten times that."""
    size = min(_LARGEST_SIZE, plan.scaled(_USUAL_SIZE))
    usual, large = [await _measure_all(plan, each, size, memory) for each in (size, 10 * size)]
    reasons = examples.MAY_GROW | examples.MAY_GROW_BY_CHANCE | examples.MAY_GROW_A_LITTLE
    for name, before in usual.items():
        after = large[name]
        row: Row = {"request": name} | {what: (before[what], after[what]) for what in before}
        allowed = _LEEWAY * max(1, after["answer_bytes"] / before["answer_bytes"])
        if any(after[what] > allowed * before[what] for what in ("commands", "bytes_read")):
            row["grows"] = reasons.get(name, "FASTER THAN ITS ANSWER, AND SHOULD NOT")
        yield row


async def _measure_all(plan: Plan, size: int, page: int, memory: bool) -> dict[str, Row]:
    with (
        TemporaryDirectory(prefix="saratoga-bench-", dir=plan.folder) as folder,
        Node(folder, *_REDIS) as redis,
    ):
        async with serving(redis.url) as served:
            await (world := World(served, size)).build()
        names = world.names | {name: str(redis.folder / name) for name in ("file", "backup")}
        routes = [
            f"{route.method} {route.resource.canonical}"
            for route in served.router.routes()
            if route.resource is not None and route.method != "HEAD"
        ]
        request = partial(_request, redis.url, names | {"limit": str(page)})
        command = partial(_command, plan.admin, redis.url)
        setups: dict[str, _Setup] = {r: partial(request, r) for r in routes + examples.SPREADSHEETS}
        setups |= {f"admin {name}": partial(command, names, name) for name in plan.admin.parsers}
        for name, action in examples.UNDOES.items():
            setups[name] = partial(_after, partial(command, names, action), setups[name])
        async with command(names | {"file": names["backup"]}, "backup") as back_up:
            await back_up()
        redis.client.save()
        rows = {}
        for name, setup in setups.items():
            rows[name] = await _measure(redis, setup)
            if memory:  # In a run of its own, since tracing takes several times the CPU.
                rows[name]["peak_kb"] = await _peak_kb(redis, setup)
        return rows


@asynccontextmanager
async def _after(first: _Setup, second: _Setup) -> AsyncIterator[_Step]:
    async with first() as step:
        await step()
    async with second() as step:
        yield step


def _undo_changes(redis: Node) -> None:
    if redis.client.info("persistence")["rdb_changes_since_last_save"]:
        redis.client.execute_command("DEBUG", "RELOAD", "NOSAVE")
        redis.client.save()


async def _measure(redis: Node, setup: _Setup) -> Row:
    """The CPU is Redis's and this process's, which is also the client. The solver's is left out."""

    def cpu_s() -> float:
        used = redis.client.info("cpu")
        return time.process_time() + float(used["used_cpu_user"] + used["used_cpu_sys"])

    _undo_changes(redis)
    async with setup() as step, AsyncExitStack() as stack:
        gc.disable()  # Or one row would pay for collecting the servers of earlier rows.
        stack.callback(gc.enable)
        answer_bytes = None
        while answer_bytes is None:
            before = cpu_s()
            redis.client.config_resetstat()
            answer_bytes = await step()
        stats, cpu_ms = redis.client.info("stats"), 1000 * (cpu_s() - before)
    return {
        "answer_bytes": answer_bytes,
        # Less the reset itself, and its reply.
        "commands": stats["total_commands_processed"] - 1,
        "bytes_read": stats["total_net_output_bytes"] - len("+OK\r\n"),
        "cpu_ms": round(cpu_ms, 1),
    }


async def _peak_kb(redis: Node, setup: _Setup) -> int:
    _undo_changes(redis)
    async with setup() as step:
        tracemalloc.start()
        try:
            while await step() is None:
                pass
            return tracemalloc.get_traced_memory()[1] // 1000
        finally:
            tracemalloc.stop()


@asynccontextmanager
async def _request(url: str, names: dict[str, str], route: str) -> AsyncIterator[_Step]:
    method, path, body, token = examples.request_for(route, names)
    query = {name: names[name] for name in ("limit", "invite")}
    headers = {"Authorization": f"Bearer {token}", "Accept-Encoding": "identity", PAGE_HEADER: "1"}

    tries = iter(range(_MAX_TRIES, 0, -1))

    async def ask(http: aiohttp.ClientSession) -> int | None:
        async with http.request(method, path, params=query, json=body, headers=headers) as reply:
            if reply.status == 503 and route in examples.WAIT_FOR_A_BOT and next(tries, 0):
                return None
            if not reply.ok:
                raise OperatorError(f"{route} needs a better example: {await reply.text()}")
            size = sum([len(chunk) async for chunk in reply.content.iter_any()])
            return None if reply.status == 202 else size

    async def watch(http: aiohttp.ClientSession) -> int:
        async with http.ws_connect(path) as socket:
            listen = {"type": "listen", "token": token}
            await socket.send_json(listen if path == "/ws/inbox" else {"type": "watch"})
            async for frame in socket:
                if json.loads(frame.data)["type"] in ("race", "tournament", "listening", "table"):
                    return len(frame.data)
        raise OperatorError(f"{route} needs a better example.")

    async with serving(url) as served:
        yield partial(watch if path.startswith("/ws/") else ask, served.http)


@asynccontextmanager
async def _command(
    admin: Admin, url: str, names: dict[str, str], action: str
) -> AsyncIterator[_Step]:
    words = [word.format_map(names) for word in examples.COMMANDS.get(action, "").split()]
    args, printed = admin.parsers[action].parse_args(words), Path(f"{names['file']}.printed")

    async def run() -> int:
        with printed.open("w") as output, redirect_stdout(output):
            await admin.perform(url, args, CLOCK)
        # A file that it writes, or restores, counts as part of its answer.
        return sum(path.stat().st_size for path in (printed, vars(args).get("file")) if path)

    yield run
