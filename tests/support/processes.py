"""Real Redis and Saratoga processes, started and stopped by the tests."""

import os
import re
import socket
import subprocess
import sys
import tempfile
import time

import psutil

from saratoga._bench.local_cluster import Node, free_port
from tests.support.forked import Forked

PATIENCE_S = 60
RedisProcess = Node
SARATOGA = [sys.executable, "-m", "saratoga"]


def wait_until(condition, what="a condition"):
    give_up_at = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < give_up_at, f"gave up waiting for {what}"
        time.sleep(0.02)
    return result


def accepts(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def clean_environment(extra=None):
    """Without the variables that would point a test at somebody's real server."""
    ours = ("SARATOGA_", "REDIS_URL", "PORT")
    return {k: v for k, v in os.environ.items() if not k.startswith(ours)} | (extra or {})


def run_saratoga(*arguments, env=None):
    command = [*SARATOGA, *map(str, arguments)]
    environment = clean_environment(env)
    return subprocess.run(command, capture_output=True, text=True, env=environment, timeout=240)


class Process:
    process = None

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, *error):
        self.terminate()

    def kill(self):
        if self.process is not None:
            self.process.kill()
            self.process.wait()

    def terminate(self):
        """Sends SIGTERM, and returns the exit status."""
        self.process.terminate()
        try:
            return self.process.wait(20)
        except subprocess.TimeoutExpired:
            self.kill()
            raise

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)


class ServerProcess(Process):
    """`saratoga serve`. With no Redis URL it runs its own, so give it a --data-dir.

    It is forked, unless the test is about how it starts: by itself, or in another environment.
    """

    def __init__(self, redis_url, *flags, env=None, command=SARATOGA, cwd=None, clock=None):
        self._forks = redis_url and (env, command, cwd) == (None, SARATOGA, None)
        self._clock = clock
        self.flags = [*(["--redis-url", redis_url] if redis_url else []), *map(str, flags)]
        self.env, self.command, self.cwd = clean_environment(env), command, cwd
        self.port = free_port()
        self._output = tempfile.NamedTemporaryFile("a+b")  # noqa: SIM115 - Outlasts the process.

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        """Everything that it has printed or logged."""
        return os.pread(self._output.fileno(), 1 << 26, 0).decode()

    def arguments(self):
        return [*self.command, "serve", "--port", str(self.port), *self.flags]

    def start(self):
        """Starts it, or starts it again on the same port."""
        earlier = len(self.output)
        arguments, output = self.arguments(), self._output
        if self._forks:
            self.process = Forked(arguments[len(SARATOGA) :], output.name, self.env, self._clock)
        else:
            self.process = subprocess.Popen(
                arguments, stdout=output, stderr=output, env=self.env, cwd=self.cwd
            )

        def address():
            assert self.process.poll() is None, self.output
            return re.search(r"Saratoga is at http://\S+:(\d+)\n", self.output[earlier:])

        self.port = int(wait_until(address, "the server to start")[1])

    def __exit__(self, kind, *error):
        self.terminate()
        if kind is None:
            assert "Traceback" not in self.output, self.output
        else:
            print(self.output[-6000:])
