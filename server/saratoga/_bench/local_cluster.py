"""Redis nodes and a Redis Cluster on loopback, for the benchmark and the tests."""

import os
import random
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, Self

import redis
from redis.backoff import NoBackoff
from redis.crc import REDIS_CLUSTER_HASH_SLOTS
from redis.retry import Retry

from saratoga._platform.errors import OperatorError
from saratoga._runtime.embedded_redis import REDIS_ENVIRONMENT, find_redis

_PATIENCE_S = 60
_PORTS = range(20_000, 30_000)  # Below those that the system hands to outgoing connections.
_reservations: list[socket.socket] = []


def free_port() -> int:
    """A port that no other caller, in any process, is given while this process lives."""
    while True:
        port, reservation = (
            random.SystemRandom().choice(_PORTS),
            socket.socket(type=socket.SOCK_DGRAM),
        )
        try:
            # Not on the port itself, where a server may want UDP too.
            reservation.bind(("127.0.0.1", port - len(_PORTS)))
            socket.create_server(("127.0.0.1", port)).close()
        except OSError:
            reservation.close()
        else:
            _reservations.append(reservation)
            return port


def _wait_until(condition: Callable[[], object], what: str) -> None:
    give_up_at = time.monotonic() + _PATIENCE_S
    while time.monotonic() < give_up_at:
        with suppress(redis.RedisError):
            if condition():
                return
        time.sleep(0.02)
    raise OperatorError(f"Gave up waiting for {what}.")


class Node:
    """A Redis that writes every change to disk, unless `options` say otherwise."""

    process: subprocess.Popen[bytes]

    def __init__(self, folder: Path | str, *options: object) -> None:
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.options = list(map(str, options))
        self.client: Any = redis.Redis.from_url(
            self.url, decode_responses=True, protocol=2, retry=Retry(NoBackoff(), 1)
        )

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.client.close()
        self.kill()

    def command(self) -> list[str]:
        durable = ["--appendonly", "yes", "--appendfsync", "always", "--save", ""]
        place = ["--bind", "127.0.0.1", "--port", str(self.port), "--dir", str(self.folder)]
        return [find_redis(), *place, *durable, "--repl-diskless-sync-delay", "0", *self.options]

    def start(self) -> None:
        environment = os.environ | REDIS_ENVIRONMENT
        self.process = subprocess.Popen(self.command(), stdout=subprocess.DEVNULL, env=environment)
        try:
            _wait_until(self._answers, "Redis to start")
        except BaseException:
            self.kill()
            raise

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def _answers(self) -> bool:
        if self.process.poll() is not None:
            raise OperatorError(f"Redis exited: {' '.join(self.command())}")
        with suppress(redis.AuthenticationError):
            self.client.ping()
        return True


class ClusterNode(Node):
    def __init__(self, folder: Path, *options: object) -> None:
        self.bus_port = free_port()
        cluster = ("--cluster-enabled", "yes", "--cluster-port", self.bus_port)
        # So that the loss of one primary stops only its own slots.
        super().__init__(folder, *cluster, "--cluster-require-full-coverage", "no", *options)

    def cluster(self, *arguments: object) -> Any:
        return self.client.execute_command("CLUSTER", *arguments)

    @property
    def id(self) -> str:
        return str(self.cluster("MYID"))


class LocalCluster:
    def __init__(self, nodes: list[ClusterNode]) -> None:
        self.nodes = nodes
        self.url = "redis+cluster://" + ",".join(f"127.0.0.1:{node.port}" for node in nodes)

    def form(self, primary_count: int) -> None:
        primaries, replicas = self.nodes[:primary_count], self.nodes[primary_count:]
        for index, node in enumerate(primaries):
            first, end = (REDIS_CLUSTER_HASH_SLOTS * n // primary_count for n in (index, index + 1))
            node.cluster("ADDSLOTSRANGE", first, end - 1)
        for index, node in enumerate(self.nodes):
            node.cluster("SET-CONFIG-EPOCH", index + 1)
        for index, node in enumerate(self.nodes):
            for other in self.nodes[:index]:
                node.cluster("MEET", "127.0.0.1", other.port, other.bus_port)
        for index, node in enumerate(replicas):
            follow = partial(node.cluster, "REPLICATE", primaries[index % primary_count].id)
            _wait_until(follow, "a replica to meet its primary")
        self.wait_until_whole(len(replicas))

    def wait_until_whole(self, replica_count: int) -> None:
        """Until replicas are in step, and all nodes agree on who is who."""

        def roles(node: ClusterNode) -> frozenset[tuple[str, ...]]:
            lines = [line.split() for line in node.cluster("NODES").splitlines()]
            return frozenset((w[0], w[2].removeprefix("myself,"), w[3], *w[8:]) for w in lines)

        def whole() -> bool:
            links = [
                node.client.info("replication").get("master_link_status") for node in self.nodes
            ]
            return (
                links.count("up") == replica_count
                and len(set(map(roles, self.nodes))) == 1
                and all("cluster_state:ok" in node.cluster("INFO") for node in self.nodes)
            )

        _wait_until(whole, "the cluster to form")


@contextmanager
def local_cluster(
    folder: Path, *options: object, primaries: int = 3, replicas: int = 0
) -> Iterator[LocalCluster]:
    """With `replicas` for each primary. `options` are flags of redis-server."""
    with ExitStack() as stack:
        nodes = [ClusterNode(folder / str(n), *options) for n in range(primaries * (1 + replicas))]
        for node in nodes:
            stack.enter_context(node)
        cluster = LocalCluster(nodes)
        cluster.form(primaries)
        yield cluster
