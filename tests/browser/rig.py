"""A server with a Redis of its own, for as long as a browser needs one."""

import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.browser.outsiders import Site
from tests.server.conftest import Clock
from tests.support.processes import RedisProcess, ServerProcess

CONTACT = "https://example.org/contact?about=saratoga&from=footer"
# A small pool, so that filling it does not compete with the browser for long.
FLAGS = ("--countdown", "0.5", "--spectator-delay", "1", "--pool-size", "2")


@contextmanager
def running_site(*flags):
    with (
        tempfile.TemporaryDirectory() as folder,
        RedisProcess(folder) as redis,
        ServerProcess(redis.url, *FLAGS, *flags) as server,
    ):
        yield Site(server, redis)


@contextmanager
def clocked_site(start, *flags):
    """A site whose `clock` begins at `start`, a UTC time, and can be moved on."""
    command = [sys.executable, "-m", "tests.browser.clocked_server"]
    with tempfile.TemporaryDirectory() as folder, RedisProcess(folder) as redis:
        clock = Clock(redis.client)
        clock.set(start)
        root = Path(__file__).parents[2]
        with ServerProcess(redis.url, *FLAGS, *flags, command=command, cwd=root) as server:
            yield Site(server, redis, clock)
