"""Several processes pair the same players, with their steps interleaved in seeded orders."""

import asyncio
import random
from collections import Counter
from functools import partial
from itertools import combinations

from saratoga._matches.matchmaking import Matchmaker
from saratoga._matches.store import keys
from saratoga._players.rules import Blocked
from saratoga._players.store import lasting_keys
from saratoga._players.store.blocks import Block
from tests.support.people import GAME


class Scheduler:
    """Holds calls back, and runs one at a time."""

    def __init__(self, seed):
        self._random = random.Random(seed)
        self._held = []

    def hold(self, call, *arguments):
        reply = asyncio.get_running_loop().create_future()
        self._held.append((partial(call, *arguments), reply))
        return reply

    async def run(self, work):
        for _ in range(1000):
            for _ in range(20):  # Until every caller has come to its next call.
                await asyncio.sleep(0)
            if not self._held:
                return work.result()
            call, reply = self._held.pop(self._random.randrange(len(self._held)))
            try:
                reply.set_result(await call())
            except Exception as error:  # noqa: BLE001 - It is raised to the caller.
                reply.set_exception(error)
        raise AssertionError("the work never ends")


class Scheduled:
    def __init__(self, target, scheduler):
        self._target, self._scheduler = target, scheduler

    def __getattr__(self, name):
        return partial(self._scheduler.hold, getattr(self._target, name))


def parts_of(site):
    features = site.features
    queue = features.matches.matchmaker._queue
    return queue, site.races, features.races.drafts, features.players.blocks


async def test_in_any_order_each_player_gets_one_match_and_at_most_one_waits(site, redis):
    people = await site.people(*"ABCDE")
    players = [await site.features.players.store.authenticate(person.token) for person in people]
    parts = parts_of(site)
    for seed in range(100):
        redis.delete(keys.queue(GAME), *(keys.match_of(GAME, player.id) for player in players))
        chance, scheduler = random.Random(seed), Scheduler(seed)
        first, *others = players[: chance.randint(2, 5)]
        answers = {first.id: {await site.features.matches.matchmaker.enter(first, GAME)}}
        asks = []
        for _ in range(3):
            process = Matchmaker(
                *(Scheduled(part, scheduler) for part in parts), site.platform.tasks
            )
            askers = chance.sample(others, chance.randint(1, len(others)))
            asks += [(player, process.enter(player, GAME)) for player in askers]
        race_ids = await scheduler.run(asyncio.gather(*(entry for _, entry in asks)))
        for (player, _), race_id in zip(asks, race_ids, strict=True):
            answers.setdefault(player.id, set()).add(race_id)

        assert all(len(given) == 1 for given in answers.values()), seed
        sizes = Counter(race_id for [race_id] in answers.values())
        assert list(sizes.values()).count(1) == len(answers) % 2, seed
        for race_id in sizes:
            seated = {seat.id for seat in (await site.races.get(race_id)).seats}
            assert seated == {id_ for id_, given in answers.items() if race_id in given}, seed


async def test_in_any_order_only_those_with_a_block_between_them_are_left_waiting(site, redis):
    people = await site.people(*"ABCDE")
    players = [await site.features.players.store.authenticate(person.token) for person in people]
    ids, blocks = [player.id for player in players], site.features.players.blocks
    matchmaker = site.features.matches.matchmaker

    async def block_meanwhile(process, delay, one, other):
        for _ in range(delay):
            await process._blocks.blocked_by(one)
        await process._blocks.add(one, other, Block(0))
        await process.part(Blocked(one, other))

    for seed in range(60):
        redis.delete(keys.queue(GAME), *(keys.match_of(GAME, id_) for id_ in ids))
        redis.delete(*map(lasting_keys.blocked, ids))
        chance, scheduler = random.Random(seed), Scheduler(seed)
        late, *early = (chance.sample(ids, 2) for _ in range(chance.randint(1, 12)))
        for one, other in early:
            await blocks.add(one, other, Block(0))
        processes = [
            Matchmaker(*(Scheduled(p, scheduler) for p in parts_of(site)), site.platform.tasks)
            for _ in range(3)
        ]
        work = [chance.choice(processes).enter(player, GAME) for player in players]
        work.append(block_meanwhile(processes[0], chance.randrange(12), *late))
        await scheduler.run(asyncio.gather(*work))

        # Those whose match was called off ask again, as a page does.
        race_ids = {await matchmaker.enter(player, GAME) for player in players}
        seated = [[seat.id for seat in (await site.races.get(id_)).seats] for id_ in race_ids]
        assert sorted(id_ for seats in seated for id_ in seats) == sorted(ids), seed
        apart = {frozenset(pair) for pair in (late, *early)}
        assert apart.isdisjoint(map(frozenset, seated)), seed
        waiting = [seats[0] for seats in seated if len(seats) == 1]
        assert apart.issuperset(map(frozenset, combinations(waiting, 2))), seed
