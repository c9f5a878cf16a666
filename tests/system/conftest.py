"""Real server processes on a real Redis that writes every change to disk."""

from contextlib import ExitStack

import pytest

from saratoga._bench.local_cluster import local_cluster
from tests.support.cluster import NODE_TIMEOUT
from tests.support.processes import RedisProcess, ServerProcess
from tests.system.rig import QUICK, stock_pools


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def redis(stack, tmp_path):
    process = stack.enter_context(RedisProcess(tmp_path / "redis"))
    stock_pools(process)
    return process


@pytest.fixture
def serve(stack, redis):
    def start(*flags, redis_url=redis.url):
        return stack.enter_context(ServerProcess(redis_url, *QUICK, *flags))

    return start


@pytest.fixture(scope="package")
def shared_cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    with local_cluster(folder, *NODE_TIMEOUT, "--appendfsync", "no", replicas=1) as cluster:
        yield cluster
