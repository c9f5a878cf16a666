"""Separate processes that act at the same moment must come to one answer."""

import asyncio
from collections import defaultdict

from tests.support.peek import secret_deal
from tests.support.people import GAME, Person, seat_of, winning_line


async def test_simultaneous_requests_pair_everyone_exactly_once(serve):
    urls = [serve().url for _ in range(3)]
    people = [await Person.at(urls[0]) for _ in range(30)]
    asks = [person.via(url) for person in people for url in urls]
    races = defaultdict(set)
    answers = await asyncio.gather(*(ask.ranked("match") for ask in asks))
    for ask, race_id in zip(asks, answers, strict=True):
        races[race_id].add(ask.id)
    assert sorted(map(len, races.values())) == [2] * 15
    for race_id, ids in races.items():
        assert {player["id"] for player in (await people[0].race(race_id))["players"]} == ids


async def test_two_wins_at_once_are_rated_once(serve, redis):
    ada, ben = await Person.at(serve().url), await Person.at(serve().url)
    for played in range(1, 6):
        race_id = await ada.ranked("match")
        await ben.ranked("match")
        line = winning_line(GAME, secret_deal(redis.url, race_id))
        async with ada.join(race_id) as first, ben.join(race_id) as second:
            await asyncio.gather(first.ready(), second.ready())
            await asyncio.gather(first.play(*line[:-1]), second.play(*line[:-1]))
            await asyncio.gather(
                first.play(line[-1]), second.play(line[-1]), return_exceptions=True
            )
            race = await first.finished()
        assert sorted(player["status"] for player in race["players"]) == ["timed_out", "won"]
        for person in (ada, ben):
            rated = {"rating": seat_of(race, person)["rating"]["after"], "matches": played}
            assert (await person.get("/api/me"))["ratings"] == {GAME: rated | {"provisional": True}}


async def test_the_days_deal_is_agreed_and_survives_restarts(serve, redis):
    servers = [serve() for _ in range(3)]

    async def days_and_deals():
        people = [await Person.at(server.url) for server in servers * 3]
        race_ids = await asyncio.gather(*(person.ranked("daily") for person in people))
        return {((await people[0].race(i))["day"], secret_deal(redis.url, i)) for i in race_ids}

    dealt = await days_and_deals()
    for process in (redis, servers[0]):
        process.kill()
        process.start()
    servers = servers[:1]
    dealt |= await days_and_deals()
    assert len(dealt) == len({day for day, _ in dealt})
