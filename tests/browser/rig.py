"""A server with a Redis of its own, for as long as a browser needs one."""

import tempfile
from contextlib import contextmanager

from tests.browser.outsiders import Site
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
