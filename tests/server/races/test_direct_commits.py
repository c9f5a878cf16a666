"""On one Redis, a private race's change and its players' records are written by one commit."""

import pytest

from saratoga._platform.redis.keys import owned_by
from saratoga._races.rules import timeline
from saratoga._races.rules.race import Entry
from saratoga._races.store import keys
from saratoga._races.store.move_logs import format_line
from tests.support.people import DEAL, GAME, insist, seat_of, winning_line


def end(edit):
    timeline.end(edit.race, edit.now)


async def decline(*_):
    return False


async def played_by(site, person):
    """From the store, since a route would first fill in any game that is missing."""
    return (await site.features.history.games.totals(person.id))[GAME].played


def count_commits(site, monkeypatch):
    database, commits = site.database, []
    pack = database._commit_call
    monkeypatch.setattr(database, "_commit_call", lambda each: commits.append(each) or pack(each))
    return commits


async def test_it_leaves_the_same_records_as_the_outbox(site, clock, redis, monkeypatch):
    async def records():
        ada, ben = await site.people("Ada", "Ben")
        clock.freeze("2030-06-15T12:00:00")
        race_id = await ada.create_race(GAME, deal=DEAL)
        async with ada.wire(race_id) as winner, ben.wire(race_id) as loser:
            await winner.send("ready")
            await loser.send("ready")
            await winner.race(lambda race: race["state"] == "countdown")
            clock.freeze("2030-06-15T12:01:00")
            await winner.next("board")
            for seq, move in enumerate(winning_line(), 1):
                await winner.move(seq, move)
            await winner.next("board", seq=seq)
            await loser.send("resign")
            await winner.race(lambda race: race["state"] == "over")
        found = {}
        for person, role in ((ada, "winner"), (ben, "loser")):
            for key in redis.keys(f"*:{person.id}*"):
                kind = key.split(":")[2]
                if kind == "player":
                    stored = redis.hget(key, f"best:{GAME}")
                elif redis.type(key) == "hash":
                    stored = redis.hgetall(key)
                else:
                    stored = redis.zrange(key, 0, -1, withscores=True)
                text = str(stored).replace(race_id, "").replace(ada.id, "").replace(ben.id, "")
                found[role, kind] = text, round(redis.ttl(key) / 3600)
        return found, await site.races.log(race_id, ada.id)

    direct = await records()
    monkeypatch.setattr(site.races._consumers, "deliver_with", decline)
    assert await records() == direct
    assert {"history", "history-rivals", "met-by", "races-of"} <= {kind for _, kind in direct[0]}
    assert len(direct[1]) == len(winning_line())


async def test_the_end_of_a_race_takes_one_commit(site, ada, ben, monkeypatch):
    race_id = await ada.create_race(GAME, deal=DEAL)
    async with site.racing(race_id, ada, ben) as (seat, _):
        await seat.play("S")
        commits = count_commits(site, monkeypatch)
        await site.races.update(race_id, end)
        assert len(commits) == 1
        assert (await seat.finished())["state"] == "over"
    for person in (ada, ben):
        assert await played_by(site, person) == 1
        assert (await person.get("/api/me"))["unfinished"] == []


async def test_a_record_that_cannot_be_written_holds_up_no_other(site, ada, ben, redis):
    race_id = await ada.create_race(GAME, deal=DEAL)
    async with site.racing(race_id, ada, ben) as (seat, _):
        await site.features.players.store.mark_deleted(ben.id, 10**13)
        await site.races.update(race_id, end)
        assert seat_of(await seat.finished(), ben)["status"] == "timed_out"
    assert await played_by(site, ada) == 1
    assert not redis.exists(owned_by(ben.id, "history"))


@pytest.mark.parametrize("late_moves", [1, 5])
async def test_a_move_made_while_the_logs_are_packed_is_kept(
    site, ada, ben, redis, monkeypatch, late_moves
):
    race_id, store = await ada.create_race(GAME, deal=DEAL), site.features.races.store
    key, archive, made = keys.log(race_id, ada.id), store.archive, ["S"]

    async def archive_and_move(edit, keep_ms):
        await archive(edit, keep_ms)
        if len(made) <= late_moves and redis.hexists(keys.race(race_id), "ends_at"):
            made.append("S")
            redis.rpush(key, format_line(Entry(1000, "S", 1, 13, 0)))

    async with site.racing(race_id, ada, ben) as (seat, _):
        await seat.play("S")
        monkeypatch.setattr(store, "archive", archive_and_move)
        race = await site.races.update(race_id, end)
    assert len(made) > 1 and race.seat_of(ada.id).move_count == len(made)
    assert [entry.move for entry in await store.log(race_id, ada.id)] == made


async def test_a_bot_s_moves_that_fall_due_with_the_end_are_kept(site, ada):
    race_id = await insist(lambda: ada.create_race(GAME, deal=DEAL, bot="hard"))
    async with site.racing(race_id, ada):
        site.clock.skip(7200)
        race = await site.races.get(race_id)
    bot = race.seats[1]
    assert race.over and len(await site.races.log(race_id, bot.id)) == bot.move_count > 0
