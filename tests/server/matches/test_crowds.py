"""What keeps a crowd quick: pairing in batches, patches, shared reads and shared limits."""

import asyncio
from collections import Counter
from functools import partial

from saratoga._platform.jobs.workers import Workers
from saratoga._players.routes import names as player_routes
from saratoga._players.routes.names import NEW_PLAYERS
from saratoga._races import service as races
from saratoga._races.store import keys
from saratoga_engine import shipped_deals
from tests.support.news import patched
from tests.support.peek import secret_deal
from tests.support.people import DEAL, GAME, Person, eventually, refused, winning_line


async def test_a_rush_on_two_servers_is_paired_with_nobody_refused_or_seated_twice(
    serve, site, redis
):
    redis.delete(keys.pool(GAME))
    other = await serve()
    people = await site.people(*["Ada"] * 40)
    askers = people[::2] + [person.via(other.url) for person in people[1::2]]
    askers += [person.via(other.url) for person in people[:10]]  # Their second tabs.
    race_ids = await asyncio.gather(*(person.post(f"/api/match/{GAME}") for person in askers))
    assert len(set(zip((person.id for person in askers), race_ids, strict=True))) == 40
    assert set(Counter(race_ids[:40]).values()) == {2}
    for person in people:
        [race] = (await person.get("/api/me"))["unfinished"]
        assert len(race["players"]) == 2


async def test_players_are_paired_in_the_order_they_came(site):
    people = await site.people(*"ABCDEF")
    players = [await site.features.players.store.authenticate(person.token) for person in people]
    entries = (site.features.matches.matchmaker.enter(player, GAME) for player in players)
    race_ids = await asyncio.gather(*entries)
    assert race_ids[::2] == race_ids[1::2] and len(set(race_ids)) == 3


async def test_a_pair_waits_in_its_seats_for_a_deal(site, ada, ben, redis, clock):
    redis.delete(keys.pool(GAME))
    race_id = await site.pair(ada, ben)
    async with ada.join(race_id) as first, ben.join(race_id) as second:
        starting = asyncio.gather(first.ready(), second.ready())
        await first.until(lambda: all(player["ready"] for player in first.race["players"]))
        clock.skip(60)
        assert (await ada.race(race_id))["shuffling"]
        redis.rpush(keys.pool(GAME), DEAL)
        await starting
        await first.play(*winning_line())
        assert (await second.finished())["deal"] == DEAL


async def test_waiting_pairs_are_dealt_in_order_as_numbers_are_found(
    serve, redis, redis_process, monkeypatch
):
    found = asyncio.Queue()
    monkeypatch.setattr(races, "_DEAL_POLL_MS", 3_600_000)
    monkeypatch.setattr(Workers, "run", lambda *_: found.get())
    site = await serve(pool_size=1)
    redis.delete(keys.pool(GAME))
    race_ids = [await site.pair(*await site.people("Ada", "Ben")) for _ in range(3)]
    for race_id, deal in zip(race_ids, shipped_deals(GAME), strict=False):
        found.put_nowait(deal)
        assert await eventually(partial(secret_deal, redis_process.url, race_id)) == deal


async def test_a_game_that_hides_no_card_falls_back_on_its_list(
    site, ada, ben, redis, redis_process
):
    redis.delete(keys.pool("bucket"))
    race_id = await site.pair(ada, ben, "bucket")
    assert secret_deal(redis_process.url, race_id) in shipped_deals("bucket")


async def test_the_home_page_is_told_who_is_waiting(ada, ben):
    async with ada.join(await ada.ranked("match")):
        assert {g: n for g, n in (await ben.get("/api/lobby"))["waiting"].items() if n} == {GAME: 1}


async def test_patches_add_up_to_the_race_and_only_those_who_ask_get_them(site, ada, ben, cy):
    race_id = await ada.create_race(GAME, deal=DEAL, seats=3)
    async with ada.wire(race_id, hello=None) as page:
        await page.send("join", token=ada.token, patches=True)
        await page.send("ready")
        async with cy.wire(race_id) as leaver:
            await leaver.send("resign")
            await leaver.close_code()
        async with site.racing(race_id, ben, cy) as (winner, loser):
            await loser.play(*winning_line()[:30])
            await winner.play(*winning_line())
            await page.send("end")
            await winner.finished()
            heard = await page.everything_so_far()
            assert patched(heard) == await ada.race(race_id)
            assert "patch" not in [message["type"] for message in winner._inbox]
    kinds = Counter(message["type"] for message in heard)
    assert kinds["race"] == 2 < kinds["patch"]


async def test_a_shared_read_of_the_leaderboard_costs_redis_nothing(site, ada, redis):
    await site.win(await ada.ranked("daily"), ada)
    path = f"/api/leaderboard/{GAME}/today"
    redis.config_resetstat()
    boards = await asyncio.gather(*(ada.get(f"{path}?shared=1") for _ in range(100)))
    assert all(board["entries"] == boards[0]["entries"] != [] for board in boards)
    assert redis.info("commandstats")["cmdstat_zcard"]["calls"] == 2


async def test_sign_ups_are_counted_across_processes(serve, monkeypatch):
    monkeypatch.setattr(player_routes, "NEW_PLAYERS", NEW_PLAYERS._replace(burst=4))
    first, second = [await serve(no_limits=False) for _ in range(2)]
    for site in (first, second, first, second):
        await Person.at(site.url)
    assert (await refused(Person.at(first.url))).code == "rate_limited"
    first.clock.skip(30)
    assert (await Person.at(second.url)).token
