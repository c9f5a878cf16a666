"""One server process, from an open listening socket to a clean exit."""

import asyncio
import gc
import multiprocessing
import resource
import signal
import socket
from collections.abc import Callable
from contextlib import suppress

import uvloop
from aiohttp import web

from saratoga._platform.errors import OperatorError
from saratoga._platform.logs import configure_logs, log
from saratoga._platform.redis import health, open_database
from saratoga._platform.settings import Settings
from saratoga._platform.sockets.peer import CLOSE_WAIT_S
from saratoga._runtime.wiring import make_app, running
from saratoga._storage import open_store

_BACKLOG = 4096
_REQUEST_GRACE_S = 0.25


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server(
            (host, port), family=family, backlog=_BACKLOG, dualstack_ipv6=host == "::"
        )
    except (OSError, UnicodeError, TypeError) as error:
        reason = (getattr(error, "strerror", None) or str(error)).partition(" (while")[0]
        raise OperatorError(
            f"Cannot listen on {host} port {port}: {reason}. Choose another with --host or --port."
        ) from None


def check_store(settings: Settings) -> None:
    """Fails in one line if Redis cannot be used or can lose data, before anything is written."""
    asyncio.run(_check_store(settings))


async def _check_store(settings: Settings) -> None:
    async with open_database(settings.redis_url, insecure_tls=settings.redis_insecure_tls) as redis:
        if await health.is_replica(redis):
            raise OperatorError(
                "That Redis is a read-only replica. Give its primary's address in --redis-url,"
                " or a redis+sentinel:// URL."
            )
        risks = await health.risks(redis)
    refuse_or_warn(risks.grave, accepted=settings.redis_may_lose_data)
    async with open_store(settings):
        for warning in risks.slight:
            log.warning(warning)


def refuse_or_warn(losses: list[str], *, accepted: bool) -> None:
    if losses and not accepted:
        raise OperatorError(
            f"{'. '.join(losses)}. To accept the loss instead, add --redis-may-lose-data or set"
            " SARATOGA_REDIS_MAY_LOSE_DATA=yes."
        )
    for loss in losses:
        log.warning(loss)


def raise_open_file_limit() -> None:
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard % 2**63, 1 << 20), hard))


def tune_garbage_collector() -> None:
    """Moves make many short-lived objects and no cycles, so frequent collections find nothing."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)


def serve(settings: Settings, listener: socket.socket, on_ready: Callable[[], object]) -> None:
    configure_logs(settings.log_format)
    raise_open_file_limit()
    uvloop.run(_serve(settings, listener, on_ready))


async def _serve(
    settings: Settings, listener: socket.socket, on_ready: Callable[[], object]
) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        loop.add_signal_handler(number, stop.set)
    if parent := multiprocessing.parent_process():
        loop.add_reader(parent.sentinel, stop.set)
    async with open_store(settings) as database, running(settings, database) as features:
        transport = features.platform.transport
        runner = web.AppRunner(
            make_app(features.platform), access_log=None, shutdown_timeout=_REQUEST_GRACE_S
        )
        await runner.setup()
        site = web.SockSite(runner, listener, backlog=_BACKLOG)
        await site.start()
        tune_garbage_collector()
        on_ready()
        await stop.wait()
        if parent:
            loop.remove_reader(parent.sentinel)
        log.info("stopping")
        await site.stop()
        # Before aiohttp's own shutdown, which would stop reading the clients' replies.
        transport.close_sockets()
        give_up_at = loop.time() + CLOSE_WAIT_S
        while transport.peers and loop.time() < give_up_at:
            await asyncio.sleep(0.02)
        await runner.cleanup()
