"""What the chaos run breaks, and how."""

import asyncio
import json
import random
import signal
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

from redis import RedisError

from saratoga._bench.local_cluster import local_cluster
from saratoga._matches.store import keys as match_keys
from saratoga._platform.redis.keys import BUCKETS, in_bucket
from saratoga._races.store import keys as race_keys
from saratoga._races.store.races import race_json
from tests.support.cluster import SlotMove, hand_over, replica_of, settle
from tests.support.people import eventually
from tests.support.processes import PATIENCE_S, RedisProcess, ServerProcess
from tests.support.proxy import Proxy
from tests.system.rig import QUICK, holder, redis_full, redis_killed, redis_stalled, stock_pools


class Faults:
    """Three servers on a Redis that a subclass starts."""

    def __init__(self, stack, seed, ranked):
        self.dice, self.ranked = random.Random(seed), ranked
        self.slowest_s = defaultdict(float)
        url = self.start_redis(stack, Path(stack.enter_context(tempfile.TemporaryDirectory())))
        stock_pools(self.redis)
        self.servers = [stack.enter_context(ServerProcess(url, *QUICK)) for _ in range(3)]

    def menu(self):
        return {
            "server killed": lambda: self._restart("kill"),
            "server stopped": lambda: self._restart("terminate"),
            "all servers killed with a result undelivered": self._kill_before_delivery,
            "Redis killed": lambda: self._outage(redis_killed, 1),
            "Redis stalled": lambda: self._outage(redis_stalled, 3),
            "Redis out of memory": lambda: self._outage(redis_full, 1),
            "pub/sub cut": lambda: self._command("CLIENT", "KILL", "TYPE", "pubsub"),
            "scripts flushed": lambda: self._command("SCRIPT", "FLUSH"),
        }

    async def recover(self):
        """Returns once the next fault would be the only one."""

    def url_of(self, race_id):
        if node := holder(self.redis, race_keys.race(race_id)):
            return node.url
        raise RedisError("its primary is away")

    def note_time(self, what, began):
        self.slowest_s[what] = max(self.slowest_s[what], time.monotonic() - began)

    def busy_key(self):
        """Of a race under way, or of the ratings that one is going to change."""
        return self.dice.choice([*map(race_keys.race, self.ranked), match_keys.skills("bucket")])

    async def _restart(self, how):
        server, began = self.dice.choice(self.servers), time.monotonic()
        await asyncio.to_thread(getattr(server, how))
        if how == "terminate":
            self.note_time("exit after SIGTERM", began)
        await asyncio.to_thread(server.start)

    async def _kill_before_delivery(self):
        await asyncio.to_thread(self._freeze_before_delivery)
        for server in self.servers:
            server.kill()
        await asyncio.gather(*(asyncio.to_thread(server.start) for server in self.servers))

    def _freeze_before_delivery(self):
        """Stops every server between a result's commit and the end of its delivery."""
        give_up_at, nodes = time.monotonic() + PATIENCE_S, {}
        while time.monotonic() < give_up_at:
            for key in map(race_keys.race, list(self.ranked)):
                node = nodes[key] = nodes.get(key) or holder(self.redis, key)
                if _has_undelivered_result(node, key):
                    self._signal(signal.SIGSTOP)
                    time.sleep(0.05)  # For what they had already sent.
                    if _has_undelivered_result(node, key):
                        return
                    self._signal(signal.SIGCONT)
            time.sleep(0.001)
        raise AssertionError("no result was ever caught on its way")

    def _signal(self, number):
        for server in self.servers:
            server.process.send_signal(number)

    async def _outage(self, fault, seconds):
        async with fault(holder(self.redis, self.busy_key())):
            await asyncio.sleep(seconds)

    async def _command(self, *command):
        await asyncio.to_thread(
            holder(self.redis, self.busy_key()).client.execute_command, *command
        )


def _has_undelivered_result(node, key):
    outbox = json.loads(race_json(node.client.hget(key, "race") or "{}")).get("outbox", [])
    return any(word in json.dumps(outbox) for word in ('"finished"', '"ended"'))


class SingleRedisFaults(Faults):
    def start_redis(self, stack, folder):
        self.redis = stack.enter_context(RedisProcess(folder))
        self._wire = stack.enter_context(Proxy(self.redis.port))
        return f"redis://127.0.0.1:{self._wire.port}"

    def menu(self):
        return super().menu() | {
            "move's reply lost": lambda: self._lose_reply(b"-F "),
            "result's reply lost": lambda: self._lose_reply(b'"status":"won"'),
            "departure's reply lost": lambda: self._lose_reply(b'"leaving":["'),
        }

    async def _lose_reply(self, marker):
        lost, self._wire.lose_reply_to = self._wire.replies_lost, marker
        await eventually(lambda: self._wire.replies_lost > lost, "a reply to lose")


class ClusterFaults(Faults):
    def start_redis(self, stack, folder):
        # No outage lasts long enough for a replica to take over unasked. That may lose the last
        # writes, as docs/operators/redis.md says, and the audit allows no loss.
        patient = ("--cluster-node-timeout", 60_000)
        self.redis = stack.enter_context(local_cluster(folder, *patient, replicas=1))
        self._handovers = Counter()
        return self.redis.url

    def menu(self):
        return super().menu() | {"slots moved": self._reshard, "failover": self._fail_over}

    async def recover(self):
        await asyncio.to_thread(settle, self.redis)

    async def _reshard(self):
        for _ in range(6):
            await asyncio.to_thread(SlotMove(self.redis, self.busy_key()).run)
            await self.recover()

    async def _fail_over(self):
        # Redis lets a replica stand for election once in four node timeouts, so primaries take
        # turns. That is enough for six rounds.
        slots = [in_bucket(bucket, "any") for bucket in range(BUCKETS)]
        key = await asyncio.to_thread(self._least_handed_over, [self.busy_key(), *slots])
        await asyncio.to_thread(hand_over, self.redis, key)

    def _least_handed_over(self, candidates):
        key = min(candidates, key=lambda key: self._handovers[self._pair_of(key)])
        self._handovers[self._pair_of(key)] += 1
        return key

    def _pair_of(self, key):
        primary = holder(self.redis, key)
        return frozenset((primary.port, replica_of(self.redis, primary).port))
