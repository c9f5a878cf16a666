"""What stays in Redis, and that what earlier releases stored still opens."""

from pathlib import Path

import pytest

from saratoga._base.errors import OperatorError
from saratoga._store import backup, keys
from saratoga_engine import Game
from tests.support.people import GAME, Person, eventually, refused

DUMPS = Path(__file__).with_name("dumps")


async def test_only_tables_and_their_players_last_for_good(serve, redis, clock):
    site = await serve(retention_days=2)
    ada, ben, passer_by = await site.people("Ada", "Ben", "Cy")
    daily = await site.win(await ada.ranked("daily"), ada)
    match = await site.win(await site.pair(ada, ben), ada, ben)
    await ada.post(f"/api/races/{match['id']}/rematch")
    await passer_by.create_race(GAME, bot="easy")
    async with site.racing(await passer_by.create_race(GAME, seats=1), passer_by) as [seat]:
        await seat.play("S")
    assert 47 * 3600 < redis.ttl(keys.log(match["id"], ada.id)) <= 48 * 3600
    clock.skip(31 * 86400)
    await eventually(lambda: not redis.exists(keys.DEADLINES) and not redis.keys("*served-by*"))
    # Redis expires keys by its own clock, so do what it would have done by now.
    redis.delete(*(key for key in redis.keys(keys.PREFIX + "*") if redis.ttl(key) > 0))
    kinds = {key.split(":")[1] for key in redis.keys(keys.PREFIX + "*")}
    assert kinds - {"processes"} == {
        *("format", "serial", "pool", "queue", "daily"),
        *("player", "leaderboard", "results", "wins-of", "skills", "top"),
    }
    assert not redis.exists(keys.player(passer_by.id))
    assert (await ada.get(f"/api/leaderboard/{GAME}/2030-06-15"))["you"]["name"] == "Ada"
    assert len((await ada.get(f"/api/ratings/{GAME}"))["entries"]) == 2
    assert (await refused(ada.get(f"/api/races/{daily['id']}/replay"))).code == "no_such_race"
    ghost = ada.post(f"/api/races/{match['id']}/ghost", {"player": ada.id})
    assert (await refused(ghost)).code == "no_such_race"


async def test_a_newer_format_is_refused_and_left_alone(serve, redis):
    redis.set(keys.FORMAT, 2)
    with pytest.raises(OperatorError, match=r"format 2.*Upgrade Saratoga"):
        await serve()
    assert redis.get(keys.FORMAT) == "2"


async def test_format_1_opens_whole(site, clock):
    """Never regenerate this dump: it stands for what users have stored."""
    await backup.restore(site.store.database, (DUMPS / "format-1.jsonl").read_bytes(), replace=True)
    clock.set("2030-06-15T12:10:00")
    ada = Person(site.url, "rnkwwdmtjsdkrq.movd77A3c1i6U2VwZU_XWxvUC48mFcG-")
    profile = await ada.get("/api/me")
    assert (profile["name"], profile["streak"], profile["ratings"][GAME]["matches"]) == (
        "Ада",
        1,
        1,
    )
    unfinished, with_bot, rematch, match, daily = profile["races"]
    assert (await ada.get(f"/api/leaderboard/{GAME}/today"))["you"]["race"] == daily["id"]
    assert await ada.ranked("daily") == daily["id"]
    replay = await ada.get(f"/api/races/{match['id']}/replay")
    assert Game(GAME, replay["deal"], [move for _, move in replay["players"][0]["log"]]).won
    assert (await ada.get(f"/api/series/{rematch['series']}"))["standings"][0]["points"] == 2
    async with site.racing(with_bot["id"], ada) as [seat]:
        await seat.send("resign")
        assert (await seat.finished())["players"][1]["status"] == "won"
    async with site.racing(unfinished["id"], ada) as [seat]:
        assert await seat.play("U") == Game(GAME, unfinished["deal"], ["S", "S", "S", "U"]).view()
