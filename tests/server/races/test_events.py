"""Events reach the tables exactly once in effect, wherever a process is cut off."""

import asyncio
from contextlib import suppress
from itertools import count

import pytest

from saratoga._platform.errors import Unavailable
from saratoga._platform.redis import keys as redis_keys
from saratoga._platform.redis.database import Transaction
from saratoga._players.store import keys as player_keys
from saratoga._races.rules.seat import Entry
from saratoga._races.store import keys as race_keys
from saratoga._races.store.move_logs import format_line
from saratoga_engine import Game
from tests.server.races.doomed import deliver_again, doomed_process
from tests.support.people import GAME, eventually, seat_of

TODAY, RATINGS = f"/api/leaderboard/{GAME}/today", f"/api/ratings/{GAME}"


@pytest.fixture
async def doomed(site):
    async with doomed_process(site) as app:
        yield app


async def store_win(site, redis, race_id, person):
    """As a process does that dies the moment the winning move is in the log."""
    game = Game(GAME, (await site.races.get(race_id)).deal)
    for move in site.line_for(race_id):
        game.play(move)
        redis.rpush(race_keys.log(race_id, person.id), format_line(Entry.after_move(game, 1)))


async def test_a_match_is_rated_once_wherever_its_process_dies(site, redis, doomed):
    for commits in count():
        ada, ben = await site.people("Ada", "Ben")
        race_id = await site.pair(ada, ben)
        async with site.racing(race_id, ada, ben):
            await store_win(site, redis, race_id, ada)
            doomed.commits_left = commits
            with suppress(Unavailable):
                await doomed.races.service.get(race_id)
            winner = seat_of(await ben.race(race_id), ada)
        profile = await ada.get("/api/me")
        assert profile["ratings"] == {
            GAME: {"rating": winner["rating"]["after"], "matches": 1, "provisional": True}
        }
        assert (winner["rating"]["before"], winner["personal_best"]) == (1500, True)
        assert (profile["best_times"], profile["unfinished"]) == ({GAME: 1}, [])
        if doomed.commits_left >= 0:
            break
    assert commits > 3


async def test_an_event_that_nobody_asks_about_is_swept_up(site, ada, redis, doomed):
    race_id = await ada.ranked("daily")
    async with site.racing(race_id, ada) as [seat]:
        await store_win(site, redis, race_id, ada)
        doomed.commits_left = 1
        with pytest.raises(Unavailable):
            await doomed.races.service.get(race_id)
        await seat.finished()
        assert (await ada.get(TODAY))["you"]["rank"] == 1


async def test_a_win_is_on_the_leaderboard_by_the_time_it_is_acknowledged(serve, site, ada):
    elsewhere = ada.via((await serve()).url)
    assert (await elsewhere.get(TODAY))["total"] == 0
    race_id = await ada.ranked("daily")
    async with site.racing(race_id, ada) as [seat]:
        await seat.play(*site.line_for(race_id))
        assert (await elsewhere.get(TODAY))["entries"][0]["race"] == race_id


@pytest.mark.parametrize("act", ["strike", "ban", "delete_account"])
async def test_an_event_delivered_again_late_does_not_undo_moderation(site, ada, ben, redis, act):
    daily = await site.win(await ada.ranked("daily"), ada)
    match = await site.win(await site.pair(ada, ben), ada, ben)
    races = [await site.races.get(race["id"]) for race in (daily, match)]
    for race in races:
        if act == "strike":
            await site.features.rulings.rule_on(race.id, counts=False)
    if act != "strike":
        await getattr(site.features.players.accounts, act)(ada.id)
    for race in races:
        await deliver_again(site, race)
    assert (await ben.get(TODAY))["total"] == 0
    assert ada.id not in [row["player"] for row in (await ben.get(RATINGS))["entries"]]
    assert (await ben.get("/api/races"))["races"] == []
    if act == "delete_account":
        # Only the pointers to today's attempt and match are left, and those lapse within a day.
        assert all(0 < redis.ttl(key) <= 86400 for key in redis.keys(f"*{ada.id}*"))


async def test_a_writer_who_read_the_account_before_a_ban_is_fenced_out(site, ada, ben, doomed):
    await site.win(await ada.ranked("daily"), ada)
    database, banned = doomed.platform.database, asyncio.Event()
    commit = database.commit

    async def commit_after_the_ban(transaction):
        if not banned.is_set():
            await site.features.players.accounts.ban(ada.id)
            banned.set()
        return await commit(transaction)

    database.commit = commit_after_the_ban
    await doomed.daily.service.update_row(ada.id, f"{GAME}:2030-06-15", moderating=False)
    assert banned.is_set() and (await ben.get(TODAY))["total"] == 0


async def test_a_deletion_that_is_cut_off_is_finished_by_another_process(
    site, ada, ben, redis, doomed
):
    await site.win(await ada.ranked("daily"), ada)
    doomed.commits_left = 1
    with pytest.raises(Unavailable):
        await doomed.players.accounts.delete_account(ada.id)
    assert (await ben.get(TODAY))["total"] == 1
    site.clock.skip(6)
    await eventually(lambda: not redis.exists(player_keys.player(ada.id)))
    assert (await ben.get(TODAY))["total"] == 0


async def test_a_transaction_across_buckets_is_an_error_even_on_one_redis(site):
    transaction = Transaction()
    for bucket in (1, 2):
        transaction.add("DEL", redis_keys.deadlines(bucket))
    with pytest.raises(ValueError, match="spans slots"):
        await site.database.commit(transaction)
