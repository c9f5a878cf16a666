"""Times a backup and a restore of a made-up store, and how long they hold Redis.

python -m tests.system.backup_scale --players 100000
"""

import argparse
import os
import subprocess
import tempfile
import time
from pathlib import Path

from saratoga._daily.store import keys as daily_keys
from saratoga._matches.store import keys as match_keys
from saratoga._platform.redis import codec
from saratoga._players.store import keys as player_keys
from saratoga._races.rules.race import Race
from saratoga._races.rules.seat import Seat
from saratoga._races.store import keys as race_keys
from tests.support.people import GAME
from tests.support.processes import SARATOGA, RedisProcess, clean_environment


def fill(client, players, race_bytes):
    """Each player has an account, a finished race, a rating and a row on one leaderboard."""
    writes = client.pipeline(transaction=False)
    for number in range(players):
        name = f"{number:014}"
        race = codec.encode(Race(name, GAME, 1, "casual", 1, 0, [Seat(name)], 0, state="over"))
        writes.hset(player_keys.player(name), mapping={"name": name, "token": os.urandom(32).hex()})
        writes.zadd(race_keys.races_of(name), {name: number})
        writes.hset(race_keys.race(name), mapping={"race": race, name: "x" * race_bytes})
        writes.expire(race_keys.race(name), 86_400)
        writes.hset(match_keys.skills(GAME), name, "25.0 8.333 1")
        writes.zadd(daily_keys.leaderboard(GAME), {name * 4: 0})
        if number % 1000 == 0:
            writes.execute()
    writes.execute()


def measure(redis, *action):
    client = redis.client
    client.slowlog_reset()
    began, slowest_ping_s = time.monotonic(), 0
    command = [*SARATOGA, "admin", *action, "--redis-url", redis.url]
    child = subprocess.Popen(command, env=clean_environment())
    while not (ended := os.wait4(child.pid, os.WNOHANG))[0]:
        asked = time.monotonic()
        client.ping()
        slowest_ping_s = max(slowest_ping_s, time.monotonic() - asked)
        time.sleep(0.005)
    assert ended[1] == 0
    slowest_us = max((entry["duration"] for entry in client.slowlog_get(-1)), default=0)
    print(
        f"{action[0]}: {time.monotonic() - began:.1f} s, slowest call {slowest_us / 1000:.1f} ms,"
        f" slowest PING {slowest_ping_s * 1000:.0f} ms,"
        f" at most {ended[2].ru_maxrss / 1024:.0f} MB in admin,"
        f" Redis at most {client.info()['used_memory_peak'] / 2**20:.0f} MB"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=100_000)
    parser.add_argument("--race-bytes", type=int, default=2000)
    args = parser.parse_args()
    options = ("--appendonly", "no", "--slowlog-log-slower-than", 500, "--slowlog-max-len", 100_000)
    with tempfile.TemporaryDirectory() as folder, RedisProcess(folder, *options) as redis:
        file = Path(folder, "backup.jsonl")
        fill(redis.client, args.players, args.race_bytes)
        count = redis.client.dbsize()
        print(f"{count} keys in {redis.client.info()['used_memory'] / 2**20:.0f} MB")
        measure(redis, "backup", file)
        print(f"The file has {file.stat().st_size / 2**20:.0f} MB")
        measure(redis, "restore", file, "--replace")
        assert redis.client.dbsize() == count + 1  # With the format.


if __name__ == "__main__":
    main()
