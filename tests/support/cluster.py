"""Doing to a local Redis Cluster what its operator would."""

import time
from contextlib import suppress

from redis import RedisError
from redis.crc import key_slot

from tests.support.processes import wait_until

# Short enough for a test to wait out, long enough that a busy machine is not taken for a dead node.
NODE_TIMEOUT = ("--cluster-node-timeout", 2000)


def living(cluster):
    return [node for node in cluster.nodes if node.process.poll() is None]


def is_primary(node):
    return node.client.info("replication")["role"] == "master"


def primaries(cluster):
    return [node for node in living(cluster) if is_primary(node)]


def owner(cluster, key):
    """The living primary that says that it holds `key`, if any does."""
    slot = key_slot(key.encode())
    for node in living(cluster):
        with suppress(RedisError):
            for first, last, (_, port, *_), *_ in node.cluster("SLOTS"):
                if first <= slot <= last and port == node.port:
                    return node
    return None


def replica_of(cluster, primary):
    for node in living(cluster):
        if node.client.info("replication").get("master_port") == primary.port:
            return node
    raise AssertionError("that primary has no replica")


class SlotMove:
    """The steps of `redis-cli --cluster reshard`, for the slot of one key."""

    def __init__(self, cluster, key):
        self.cluster, self.slot = cluster, key_slot(key.encode())
        self.source = owner(cluster, key)
        self.target = next(node for node in primaries(cluster) if node is not self.source)

    def begin(self):
        self.target.cluster("SETSLOT", self.slot, "IMPORTING", self.source.id)
        self.source.cluster("SETSLOT", self.slot, "MIGRATING", self.target.id)

    def carry(self, *keys):
        place = ("127.0.0.1", self.target.port)
        self.source.client.execute_command("MIGRATE", *place, "", 0, 30_000, "KEYS", *keys)

    def finish(self):
        while keys := self.source.cluster("GETKEYSINSLOT", self.slot, 10):
            self.carry(*keys)
        for node in dict.fromkeys([self.target, self.source, *primaries(self.cluster)]):
            node.cluster("SETSLOT", self.slot, "NODE", self.target.id)

    def run(self):
        self.begin()
        self.finish()


def settle(cluster):
    cluster.wait_until_whole(len(cluster.nodes) - 3)


def hand_over(cluster, key):
    """A failover that the operator asks for, which loses nothing."""
    replica = replica_of(cluster, owner(cluster, key))

    def promoted():
        if not is_primary(replica):
            with suppress(RedisError):  # It may have been promoted just now.
                replica.cluster("FAILOVER")
            time.sleep(0.5)
        return is_primary(replica)

    wait_until(promoted, "the replica to take over")
