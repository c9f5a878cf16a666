"""The Redis driver alone, on real nodes."""

import asyncio
import signal
from contextlib import asynccontextmanager

import pytest

from saratoga._platform.errors import OperatorError, Unavailable
from saratoga._platform.redis import open_database
from saratoga._platform.redis.database import Transaction
from saratoga._platform.redis.memory import even_if_full
from saratoga._platform.redis.pubsub import Subscriber
from saratoga._platform.redis.url import TIMEOUT_S, describe, parse
from tests.support.cluster import (
    SlotMove,
    hand_over,
    owner,
    primaries,
    replica_of,
    settle,
)
from tests.support.people import eventually
from tests.support.processes import wait_until
from tests.support.proxy import Proxy
from tests.system.rig import redis_full

TAGGED = [f"saratoga:{{{tag}}}:n" for tag in range(12)]
KEY, SIBLING = TAGGED[0], TAGGED[0] + "2"


@pytest.fixture
async def database(shared_cluster):
    settle(shared_cluster)
    for node in primaries(shared_cluster):
        node.client.flushall()
    async with open_database(shared_cluster.url) as database:
        yield database


class Ear:
    def __init__(self):
        self.resyncs, self.messages = 0, []

    def resync(self):
        self.resyncs += 1

    def heard(self, message):
        self.messages.append(message)


@asynccontextmanager
async def listening(database, *channels):
    subscriber, ears = Subscriber(database), [Ear() for _ in channels]
    running = asyncio.create_task(subscriber.run())
    for channel, ear in zip(channels, ears, strict=True):
        subscriber.subscribe(channel, ear)
    await eventually(lambda: all(ear.resyncs for ear in ears))
    yield ears
    running.cancel()
    await asyncio.wait([running])


async def announce(database, channel, message):
    transaction = Transaction()
    transaction.announce(channel, message)
    assert await database.commit(transaction)


@pytest.mark.parametrize(
    ("url", "seeds", "credentials", "db"),
    [
        ("redis://h", ["h:6379"], (), 0),
        (" REDIS://u:p%40@h:1/3\n", ["h:1"], ("u", "p@"), 3),
        ("redis://h?db=2&password=p&socket_timeout=1", ["h:6379"], ("p",), 2),
        ("redis://:p#[1]:@x@h/4", ["h:6379"], ("p#[1]:@x",), 4),
        ("redis://h?password=p#1&db=2", ["h:6379"], ("p#1",), 2),
        ("redis+sentinel://u:p]#@a/cards", ["a:26379"], ("u", "p]#"), 0),
        ("unix://:p@/a%20b/c.sock?db=1", ["/a b/c.sock"], ("p",), 1),
        ("redis+sentinel://:p@a,b:1/cards/2", ["a:26379", "b:1"], ("p",), 2),
        ("rediss+cluster://u:p@[::1]:1,[::2],c:3/", ["::1:1", "::2:6379", "c:3"], ("u", "p"), 0),
    ],
)
def test_urls(url, seeds, credentials, db):
    location = parse(url, insecure_tls=False)
    assert list(map(str, location.seeds)) == seeds
    assert (location.login.credentials, location.login.db) == (credentials, db)
    assert (location.login.tls is not None) == url.startswith("rediss")
    assert ":p" not in describe(url) and "=p" not in describe(url)


@pytest.mark.parametrize(
    "url",
    [
        *("secret@h", "http://:secret@h", "redis://a,b", "redis://h:secret", "redis://h?secret=1"),
        *("redis+cluster://", "redis+cluster://h/1", "redis+sentinel://h", "redis+ring://h"),
        *("redis://h/one", "redis://:1/secret@h", "redis://:1?secret@h"),
    ],
)
def test_a_bad_url_is_refused_without_being_quoted(url):
    with pytest.raises(OperatorError, match="cannot be read") as refusal:
        parse(url, insecure_tls=False)
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize("option", ["retry_on_timeout", "max_connections", "ssl_ca_certs"])
def test_an_option_that_would_do_nothing_is_refused_by_name(option):
    with pytest.raises(OperatorError, match=f"{option} would have no effect"):
        parse(f"redis://h?{option}=1", insecure_tls=False)


async def test_socket_timeout_is_how_long_an_answer_may_take(redis):
    async with open_database(f"{redis.url}?socket_timeout=60") as patient:
        assert await patient.call("BLPOP", KEY, TIMEOUT_S + 0.5) is None


async def test_a_cancelled_or_refused_call_leaves_the_others_their_own_replies(redis):
    async with open_database(redis.url) as database:
        commands = [("ECHO", "a"), ("ECHO", "b"), ("NONSENSE",), ("ECHO", "é")]
        calls = [asyncio.create_task(database.call(*command)) for command in commands]
        await asyncio.sleep(0)
        calls[1].cancel()
        first, _, refusal, last = await asyncio.gather(*calls, return_exceptions=True)
    assert (first, type(refusal), last) == ("a", Unavailable, "é")


async def test_commands_a_turn_or_two_apart_wake_redis_once(redis):
    async with open_database(redis.url) as database:

        async def echo_after(turns):
            for _ in range(turns):
                await asyncio.sleep(0)
            return await database.call("ECHO", turns)

        redis.client.config_resetstat()
        for _ in range(20):
            assert await asyncio.gather(*map(echo_after, range(3))) == ["0", "1", "2"]
        assert redis.client.info("stats")["total_reads_processed"] == 20 + 1  # And INFO itself.


async def test_a_command_whose_reply_is_lost_is_not_sent_again(redis, stack):
    proxy = stack.enter_context(Proxy(redis.port))
    async with open_database(f"redis://127.0.0.1:{proxy.port}/2") as database:
        proxy.lose_reply_to = b"INCR"
        with pytest.raises(Unavailable):
            await database.call("INCR", KEY)
        assert await database.call("GET", KEY) == "1"
    assert redis.client.get(KEY) is None  # It is in database 2.


async def test_each_database_hears_only_its_own_news(redis):
    async with (
        open_database(redis.url) as first,
        open_database(f"{redis.url}/1") as second,
        listening(first, KEY) as [first_ear],
        listening(second, KEY) as [second_ear],
    ):
        await announce(second, KEY, "one")
        redis.client.spublish(KEY, "zero")  # As an earlier release names it.
        await announce(second, KEY, "two")
        await eventually(lambda: first_ear.messages and "two" in second_ear.messages)
    assert (first_ear.messages, second_ear.messages) == (["zero"], ["one", "two"])


async def test_a_full_node_answers_reads_and_takes_only_the_writes_that_are_let_through(
    database, shared_cluster
):
    async def write_later():
        await ended.wait()
        await database.call("SET", KEY, 0)

    ended, big = asyncio.Event(), 2**60 + 1
    async with redis_full(owner(shared_cluster, KEY)):
        with pytest.raises(Unavailable):
            await database.calls([("SET", KEY, 0), ("SET", SIBLING, 0)])
        with even_if_full():
            assert await database.call("SET", KEY, big) == "OK"
            straggler = asyncio.create_task(write_later())
        ended.set()
        with pytest.raises(Unavailable):
            await straggler
        assert await database.calls([("GET", SIBLING), ("GET", KEY)]) == [None, str(big)]


async def test_calls_and_scans_reach_every_primary(database, shared_cluster):
    commands = [("INCRBY", key, n) for n in (1, 10) for key in TAGGED]
    assert await database.calls(commands) == [1] * 12 + [11] * 12
    assert len({owner(shared_cluster, key) for key in TAGGED}) == 3
    assert {key async for batch in database.scan("saratoga:*") for key in batch} == set(TAGGED)


async def test_a_slot_on_the_move_applies_each_write_once_and_whole(database, shared_cluster):
    await database.calls([("SET", KEY, 1), ("SET", SIBLING, 1)])
    move = SlotMove(shared_cluster, KEY)
    move.begin()
    # Left to itself, Redis would run the first of these and refuse the second.
    refill = Transaction()
    refill.add("DEL", KEY)
    refill.add("SET", KEY, 5)
    committing = asyncio.create_task(database.commit(refill))
    assert await database.call("INCR", SIBLING) == 2
    move.carry(SIBLING)
    assert await database.call("INCR", SIBLING) == 3  # By way of ASK.
    both = asyncio.create_task(database.calls([("INCR", SIBLING), ("EXISTS", KEY)]))
    with pytest.raises(Unavailable):
        await anext(database.scan("*"))
    assert not committing.done() and not both.done()
    move.finish()
    assert await committing and await both == [4, 1]
    assert move.target.client.mget(KEY, SIBLING) == ["5", "4"]


async def test_a_stalled_primary_fails_only_its_own_calls(database, shared_cluster):
    stalled = owner(shared_cluster, KEY)
    elsewhere = next(key for key in TAGGED if owner(shared_cluster, key) is not stalled)
    stalled.process.send_signal(signal.SIGSTOP)
    try:
        doomed = asyncio.create_task(database.call("GET", KEY))
        assert await database.call("INCR", elsewhere) == 1
        assert not doomed.done()
        with pytest.raises(Unavailable):
            await doomed
    finally:
        stalled.process.send_signal(signal.SIGCONT)


async def test_listeners_follow_a_slot_and_a_failover(database, shared_cluster):
    def kill():
        primary = owner(shared_cluster, KEY)
        replica = replica_of(shared_cluster, primary)
        primary.kill()
        wait_until(lambda: owner(shared_cluster, KEY) is replica)
        primary.start()

    def reshard():
        SlotMove(shared_cluster, KEY).run()

    async with listening(database, *TAGGED) as ears:
        for change in (reshard, lambda: hand_over(shared_cluster, KEY), kill):
            resyncs = [ear.resyncs for ear in ears]
            await asyncio.to_thread(change)
            await asyncio.to_thread(settle, shared_cluster)
            await eventually(lambda before=resyncs[0]: ears[0].resyncs > before)
            if change is reshard:
                assert [ear.resyncs for ear in ears[1:]] == resyncs[1:]
            for channel, ear in zip(TAGGED, ears, strict=True):

                async def hears(channel=channel, ear=ear):
                    await announce(database, channel, "news")
                    return ear.messages

                await eventually(hears)
                ear.messages.clear()


async def test_the_url_must_match_what_is_there(shared_cluster, redis):
    for url, cause in (
        (shared_cluster.nodes[0].url, r"must begin with redis\+cluster://"),
        (redis.url.replace("redis:", "redis+cluster:"), "cluster support disabled"),
    ):
        with pytest.raises(OperatorError, match=cause):
            async with open_database(url):
                pass
