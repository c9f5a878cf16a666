"""Bots, ghosts, rematches and chosen deals."""

import asyncio
import csv
import io
from contextlib import suppress
from itertools import count, pairwise

import pytest

from saratoga._races import casual, dealer
from saratoga._races.store import keys
from saratoga.client import ServerError
from saratoga_engine import Game, shipped_deals, solve
from tests.support.peek import secret_deal
from tests.support.people import DEAL, GAME, eventually, refused, seat_of, winning_line
from tests.support.processes import run_saratoga


async def test_bots_win_at_their_own_paces_and_touch_no_table(ada, clock):
    race_id = await ada.create_race(GAME, deal=DEAL, seats=4, bot="easy", time_limit_s=7200)
    async with ada.join(race_id) as seat:
        await seat.send("add_bot", pace="medium")
        await seat.send("add_bot", pace="hard")
        await seat.ready()
        clock.skip(30)
        assert (await seat.receive("progress"))["seq"] > 0
        await seat.send("resign")
        _, *bots = (await seat.finished())["players"]
    assert [(bot["bot"], bot["place"]) for bot in bots] == [(True, 3), (True, 2), (True, 1)]
    for bot in (await ada.get(f"/api/races/{race_id}/replay"))["players"][1:]:
        times, moves = zip(*bot["log"], strict=True)
        assert Game(GAME, DEAL, moves).won and "U" not in moves
        assert len({later - earlier for earlier, later in pairwise(times)}) > 20
    assert (await ada.get(f"/api/ratings/{GAME}"))["entries"] == []


async def test_a_bot_that_is_slow_to_find_its_win_comes_on_a_later_try(ada, monkeypatch):
    monkeypatch.setattr(casual, "_SOLVER_WAIT_S", 0.005)
    wish = {"deal": DEAL, "bot": "easy"}
    assert (await refused(ada.create_race(GAME, **wish))).code == "unavailable"

    async def created():
        with suppress(ServerError):
            return await ada.create_race(GAME, **wish)
        await asyncio.sleep(0.5)
        return None

    assert (await ada.race(await eventually(created)))["players"][1]["bot"]


@pytest.mark.slow
async def test_the_bot_command_joins_by_link(site, ada):
    race_id = await ada.create_race(GAME, time_limit_s=8)
    link = f"{site.url}/r/{race_id}"
    async with ada.join(race_id) as seat:
        bot = asyncio.create_task(asyncio.to_thread(run_saratoga, "bot", link, "--pace", "hard"))
        await seat.ready()
        assert seat.race["players"][1]["bot"]
        assert (await seat.receive("progress"))["seq"] == 1
        site.clock.skip(8)
        assert (await bot).returncode == 0
    ranked = f"{site.url}/r/{await ada.ranked('match')}"
    refusal = await asyncio.to_thread(run_saratoga, "bot", ranked)
    assert (refusal.returncode, refusal.stderr) == (
        1,
        "saratoga: Bots play only in unranked races.\n",
    )


async def test_a_ghost_repeats_the_recorded_run(site, ada, ben, clock):
    first = await site.win(await ada.create_race(GAME, seats=1), ada, after_s=100)
    race_id = await ben.post(f"/api/races/{first['id']}/ghost", {"player": ada.id})
    async with site.racing(race_id, ben) as [seat]:
        ghost = seat.race["players"][1]
        assert (ghost["name"], ghost["ghost"], ghost["move_count"]) == ("Ada", True, 0)
        assert (seat.race["deal"], seat.race["ranked"]) == (first["deal"], False)
        clock.skip(200)
        await seat.until(lambda: seat.race["players"][1]["status"] == "won")
        assert seat.race["players"][1]["time_ms"] == seat_of(first, ada)["time_ms"]
        await seat.play(*site.line_for(race_id))
        assert seat_of(await seat.finished(), ben)["place"] == 2


async def test_a_series_lasts_while_people_come_and_go(serve, site, ada, ben, http):
    [formula] = await site.people("=1+1")
    first = await ada.create_race(GAME)
    assert (await refused(ada.post(f"/api/races/{first}/rematch"))).code == "forbidden"
    await site.win(first, ada, ben)
    assert (await refused(formula.post(f"/api/races/{first}/rematch"))).code == "forbidden"
    askers = (ada, ben.via((await serve()).url))
    [second] = set(await asyncio.gather(*(p.post(f"/api/races/{first}/rematch") for p in askers)))
    assert (await ada.race(first))["rematch"] == second
    assert site.line_for(second) != site.line_for(first)
    async with ben.wire(second) as leaver:
        await leaver.send("resign")
        await leaver.close_code()
    await site.win(second, formula, ada)
    third = await site.win(await ada.post(f"/api/races/{second}/rematch"), ada, formula)
    table = await ada.get(f"/api/series/{third['series']}")
    assert (third["round"], table["rounds"]) == (3, [first, second, third["id"]])
    assert [(row["name"], row["points"], row["rounds"]) for row in table["standings"]] == [
        ("Ada", 4, [2, 0, 2]),
        ("=1+1", 2, [None, 2, 0]),
        ("Ben", 0, [0, None, None]),
    ]
    sheet = await (await http.get(f"/api/series/{third['series']}?format=csv")).read()
    rows = list(csv.DictReader(io.StringIO(sheet.decode("utf-8-sig"))))
    assert [row["Name"] for row in rows] == ["Ada", "'=1+1", "Ben"]


async def test_a_rematch_keeps_its_bot(site, ada):
    race = await site.win(await ada.create_race(GAME, bot="hard", time_limit_s=7200), ada)
    race = await site.win(await ada.post(f"/api/races/{race['id']}/rematch"), ada)
    standings = (await ada.get(f"/api/series/{race['series']}"))["standings"]
    assert [(row["bot"], row["rounds"]) for row in standings] == [(False, [2, 2]), (True, [1, 1])]


async def test_nobody_is_dealt_a_shipped_number_again(site, ada, ben, redis, monkeypatch):
    few = shipped_deals(GAME)[:5]
    monkeypatch.setattr(dealer, "shipped_deals", lambda *_: few)
    redis.delete(keys.pool(GAME))
    met = []
    for _ in range(4):
        async with site.racing(await ada.create_race(GAME, seats=1), ada) as [seat]:
            met.append(seat.race["deal"])
    async with site.racing(await ben.create_race(GAME), ben, ada) as seats:
        assert sorted([*met, seats[0].race["deal"]]) == sorted(few)


async def test_a_chosen_deal_is_dealt_as_it_is_and_says_if_no_win_is_known(ada, redis_process):
    hopeless = next(n for n in count(1) if solve("bucket", n, 500).verdict == "lost")
    race_id = await ada.create_race("bucket", deal=hopeless, seats=1)
    assert secret_deal(redis_process.url, race_id) == hopeless
    async with ada.join(race_id) as seat:
        await seat.until(lambda: seat.race["verdict"] != "unknown")
        assert seat.race["verdict"] == "lost"
    error = await refused(ada.create_race("bucket", deal=hopeless, bot="easy"))
    assert "known win" in str(error)


async def test_the_largest_number_survives_the_store(site, ada):
    async with site.racing(await ada.create_race(GAME, deal=2**53 - 1, seats=1), ada) as [seat]:
        assert (seat.race["deal"], seat.board) == (2**53 - 1, Game(GAME, 2**53 - 1).view())


async def test_restarting_gives_the_same_cards(site, ada):
    race_id = await ada.create_race(GAME, deal=DEAL, seats=1)
    await site.win(race_id, ada)
    assert site.line_for(await ada.post(f"/api/races/{race_id}/retry")) == winning_line()
