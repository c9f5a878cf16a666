"""Servers inside the test's process, on a real Redis whose clock the test can move."""

import asyncio
import io
import logging
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import datetime

import pytest

from saratoga._platform.redis.keys import in_bucket
from saratoga._platform.settings import Settings
from saratoga._races.store import keys
from saratoga._runtime.wiring import make_app, running
from saratoga._storage import backup, open_store
from saratoga_engine import GAMES, shipped_deals
from tests.support.forked import PATIENT_SOLVER
from tests.support.peek import secret_deal
from tests.support.people import GAME, Person, winning_line
from tests.support.pools import stock_graded_pools
from tests.support.processes import RedisProcess

MOVABLE_CLOCK = """
local function now()
  local time = redis.call('TIME')
  local clock = redis.call('HMGET', 'test:clock', 'frozen', 'offset')
  return tonumber(clock[1]) or time[1] * 1000 + math.floor(time[2] / 1000) + (clock[2] or 0)
end
"""


UPTIME = in_bucket(0, "uptime")


class Clock:
    """A jump is no outage: the record of uptime is begun afresh, or moved along with it."""

    def __init__(self, redis):
        self._redis = redis

    def _real_ms(self):
        seconds, micros = self._redis.time()
        return seconds * 1000 + micros // 1000

    @staticmethod
    def instant(text):
        return round(datetime.fromisoformat(text + "+00:00").timestamp() * 1000)

    def set(self, text):
        offset = self.instant(text) - self._real_ms()
        jump = self._redis.pipeline().delete("test:clock", UPTIME)
        jump.hset("test:clock", "offset", offset).execute()

    def freeze(self, text):
        jump = self._redis.pipeline().delete(UPTIME)
        jump.hset("test:clock", "frozen", self.instant(text)).execute()

    def skip(self, seconds, *, served=True):
        ms = round(seconds * 1000)
        jump = self._redis.pipeline().hincrby("test:clock", "offset", ms)
        jump.zadd(UPTIME, {"seen": ms if served else 0}, xx=True, incr=True).execute()


class Site:
    def __init__(self, server, features, clock):
        self.server, self.features, self.clock = server, features, clock
        self.url = str(server.make_url("")).rstrip("/")
        self.platform, self.races = features.platform, features.races.service
        self.settings, self.database = self.platform.settings, self.platform.database

    async def people(self, *names):
        return [await Person.at(self.url, name) for name in names]

    def line_for(self, race_id, game=GAME):
        return winning_line(game, secret_deal(self.settings.redis_url, race_id))

    @asynccontextmanager
    async def racing(self, race_id, *people):
        """Everyone's connection, once the race has started."""
        async with AsyncExitStack() as stack:
            seats = [await stack.enter_async_context(person.join(race_id)) for person in people]
            await asyncio.gather(*(seat.ready() for seat in seats))
            yield seats

    async def win(self, race_id, winner, *others, after_s=0):
        """Plays a whole race, in which the others resign, and returns its result."""
        async with self.racing(race_id, winner, *others) as (seat, *rest):
            self.clock.skip(after_s)
            await seat.play(*self.line_for(race_id, seat.race["game"]))
            for other in rest:
                await other.send("resign")
            return await seat.finished()

    async def outage(self, seconds):
        """Lets time pass in which this server, the only one, does not reach Redis."""
        outages = self.races.outages
        await outages._mark(UPTIME)
        self.clock.skip(seconds, served=False)
        outages._marked.clear()
        await outages._mark(UPTIME)

    async def everything_stored(self):
        file = io.BytesIO()
        await backup.dump(self.database, file)
        return file.getvalue().decode()

    async def pair(self, first, second, game=GAME):
        race_id = await first.ranked("match", game)
        assert await second.ranked("match", game) == race_id
        return race_id


@pytest.fixture(scope="session")
def redis_process(tmp_path_factory):
    with RedisProcess(tmp_path_factory.mktemp("redis"), "--appendonly", "no") as process:
        yield process


@pytest.fixture
def redis(redis_process):
    client = redis_process.client
    client.flushall()
    # Stocked by hand, so that only the tests of the dealer wait for the solver.
    for game in GAMES:
        client.rpush(keys.pool(game), *shipped_deals(game)[1:31])
    stock_graded_pools(client)
    return client


@pytest.fixture
def clock(redis):
    clock = Clock(redis)
    clock.set("2030-06-15T12:00:00")
    return clock


@pytest.fixture
async def serve(redis_process, clock, aiohttp_server, caplog, monkeypatch):
    """Starts a server with the given settings. An error in its log fails the test."""
    monkeypatch.setattr(*PATIENT_SOLVER)
    async with AsyncExitStack() as stack:

        async def start(**changes):
            usual = {"countdown": 0.02, "no_limits": True, "pool_size": 0}
            settings = Settings(redis_process.url, **usual | changes)
            database = await stack.enter_async_context(open_store(settings, MOVABLE_CLOCK))
            features = await stack.enter_async_context(running(settings, database))
            server = await aiohttp_server(make_app(features.platform))
            stack.push_async_callback(server.close)
            stack.callback(features.platform.transport.close_sockets)
            return Site(server, features, clock)

        yield start
    records = caplog.get_records("call") + caplog.records
    assert not [record for record in records if record.levelno >= logging.ERROR]


@pytest.fixture
async def site(serve):
    return await serve()


@pytest.fixture
async def strict_site(serve):
    """With the limits and the speed check that a real server has."""
    return await serve(no_limits=False)


@pytest.fixture
async def http(site, aiohttp_client):
    return await aiohttp_client(site.server)


@pytest.fixture
async def ada(site):
    return await Person.at(site.url, "Ada")


@pytest.fixture
async def ben(site):
    return await Person.at(site.url, "Ben")


@pytest.fixture
async def cy(site):
    return await Person.at(site.url, "Cy")
