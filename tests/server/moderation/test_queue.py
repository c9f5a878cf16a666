"""Held and flagged results in the queue, with their evidence."""

import asyncio

import pytest

from saratoga._moderation.store import keys as queue_keys
from saratoga._races.store import keys
from saratoga._storage.backup import mending
from saratoga._storage.migration import format_3_queue
from saratoga_engine import Game
from tests.server.moderation.helpers import TODAY, Moderator, flag, held_daily, report
from tests.support.clubs import Club
from tests.support.people import GAME, eventually, refused, seat_of


@pytest.fixture
async def site(strict_site):
    return strict_site


async def settled(site, race_id):
    """Once the fair-play check has given its verdict."""

    async def checked():
        return not (await site.races.get(race_id)).checking

    await eventually(checked, "the verdict")
    return race_id


def is_a_win(replay):
    [game] = replay["players"]
    return Game(GAME, replay["race"]["deal"], [move for _, move in game["log"]]).won


async def test_appeals_come_first_then_held_results_reports_and_flags(site, ada, ben, cy, mo):
    lucky = await cy.ranked("daily")
    async with site.racing(lucky, cy) as [seat]:
        await seat.send("hint")  # So that only its speed is judged.
        await eventually(lambda: assisted(site, lucky))
        site.clock.skip(200)
        await seat.play(*site.line_for(lucky))
        await seat.finished()
    await flag(site, await settled(site, lucky), cy)
    await report(ada, player=cy.id)
    first, second = [await held_daily(site, person) for person in (ada, ben)]
    for _ in range(2):
        assert await ben.request("POST", f"/api/races/{second}/appeal") == {}
    assert seat_of(await ben.race(second), ben)["appealed"]
    items = await mo.queue()
    assert [(item["kind"], item["race"], item["appealed"]) for item in items] == [
        ("held", second, True),
        ("held", first, False),
        ("report", None, False),
        ("flag", lucky, False),
    ]
    assert await mo.queue("kind=flag") == await mo.queue("offset=3") == items[3:]
    [result] = items[3]["evidence"]["races"][0]["results"]
    assert "hidden cards were known: 100%" in result["findings"][0]["text"]
    file = items[0]["evidence"]["player"]
    assert (file["name"], file["established"], file["races"]) == ("Ben", False, 1)
    assert {"Ada", "Cy"} <= {each["name"] for each in file["related"]}
    await mo.dismiss(items[3]["id"])
    assert [row["name"] for row in (await cy.get(TODAY))["entries"]] == ["Cy"]


async def assisted(site, race_id):
    return (await site.races.get(race_id)).seats[0].assisted


async def test_only_a_result_that_awaits_a_ruling_can_be_appealed(site, ada, ben, mo):
    race, unheld = await held_daily(site, ada), await ben.ranked("daily")
    await mo.do(f"races/{race}/strike")
    for person, id_, cause in (
        (ben, race, "no seat"),
        (ben, unheld, "not being held"),
        (ada, race, "already ruled"),
    ):
        assert cause in str(await refused(person.request("POST", f"/api/races/{id_}/appeal")))
    assert await mo.queue() == []


async def test_a_ruling_closes_the_result_and_the_reports_of_it(site, ada, ben, mo, redis):
    race = await held_daily(site, ada)
    await report(ben, "cheating", race=race)
    await report(ben, "cheating", race=race, player=ada.id)
    await asyncio.gather(*(mo.do(f"races/{race}/reinstate", seen="held") for _ in range(3)))
    assert not redis.keys("*moderation-items*")
    assert (await ada.get(TODAY))["total"] == 1
    [entry] = await mo.log()
    assert (entry["by"], entry["target"], entry["name"]) == (mo.id, race, "Ada")


async def test_a_second_moderator_does_not_overrule_unawares(site, ada, mo):
    race, other = await held_daily(site, ada), await Moderator.of(site)
    await mo.do(f"races/{race}/reinstate", seen="held")
    assert "changed" in str(await refused(other.do(f"races/{race}/strike", seen="held")))
    await other.do(f"races/{race}/strike", seen="counts")
    assert (await ada.get(TODAY))["total"] == 0


async def test_dismissing_a_held_result_strikes_it(site, ada, mo):
    race = await held_daily(site, ada)
    await mo.dismiss((await mo.queue())[0]["id"])
    [seat] = (await site.races.get(race)).seats
    assert (seat.held, seat.rulings, await mo.queue()) == (True, 1, [])


async def test_a_moderator_does_not_rule_on_their_own_games(site, ada, mo):
    races = [await held_daily(site, mo), (await site.win(await site.pair(ada, mo), ada, mo))["id"]]
    items = await mo.queue()
    assert [(item["race"], item["evidence"]["yours"]) for item in items] == [
        (race, True) for race in races
    ]
    for item in items:
        for action in ("reinstate", "strike"):
            assert (await refused(mo.do(f"races/{item['race']}/{action}"))).code == "forbidden"
        assert (await refused(mo.dismiss(item["id"]))).code == "forbidden"


async def test_a_banned_players_held_result_waits_for_the_ban_to_be_lifted(site, ada, mo):
    race = await settled(site, await held_daily(site, ada))
    await mo.do(f"players/{ada.id}/ban")
    assert await mo.queue() == []
    assert "Lift the ban" in str(await refused(mo.do(f"races/{race}/reinstate")))
    await mo.do(f"players/{ada.id}/unban")
    assert [item["race"] for item in await mo.queue()] == [race]
    assert [entry["action"] for entry in await mo.log()] == ["ban", "unban"]


async def test_a_daily_result_and_its_evidence_outlive_the_race(site, ada, ben, mo, redis):
    daily = await settled(site, await held_daily(site, ada))
    match = await settled(site, (await site.win(await site.pair(ada, ben), ada, ben))["id"])
    before = (await mo.queue())[0]["evidence"]["races"][0]
    redis.delete(keys.race(daily))
    redis.delete(keys.race(match))
    [item] = await mo.queue()
    [after] = item["evidence"]["races"]
    assert after["expired"] and after["results"] == before["results"]
    assert "faster than a hand" in after["results"][0]["findings"][0]["text"]
    await mo.do(f"races/{daily}/reinstate", player=ada.id)
    assert ((await ada.get(TODAY))["total"], await mo.queue()) == (1, [])


async def test_the_index_of_format_3_becomes_the_queue(site, ada, ben, cy, mo, redis):
    kept, expired, ruled = [await settled(site, await held_daily(site, p)) for p in (ada, ben, cy)]
    await mo.do(f"races/{ruled}/strike")
    redis.delete(keys.race(expired))
    redis.delete(*redis.keys("*moderation-*:queue*"))
    for _ in range(2):
        redis.zadd(format_3_queue.HELD, {kept: 2, expired: 1, ruled: 3, "b" * 14: 4})
        await format_3_queue.PASSES[0]["held"](site.database)
    items = await mo.queue()
    assert [(item["race"], item["reasons"][0]) for item in items] == [
        (expired, "speed"),
        (kept, "speed"),
    ]
    assert not redis.exists(format_3_queue.HELD)


async def test_a_restore_mends_a_queue_that_was_read_at_other_instants(site, ada, ben, mo, redis):
    race = await settled(site, await held_daily(site, ada))
    await report(ada, player=ben.id)
    held, reported = await mo.queue()
    redis.hdel(queue_keys.ITEMS, held["id"])
    redis.zadd(queue_keys.ORDER, {"b" * 14: 0})
    redis.zrem(queue_keys.ORDER, reported["id"])
    await mending.mend(site.database)
    page = await mo.get("/api/admin/queue")
    assert [(item["race"], item["player"]) for item in page["items"]] == [
        (race, ada.id),
        (None, ben.id),
    ]
    assert page["totals"] == {"held": 1, "report": 1, "flag": 0}


async def test_an_open_dailys_replay_is_for_a_moderator_who_has_played_it(site, ada, mo):
    path = f"/api/admin/races/{(race := await held_daily(site, ada))}/replay"
    assert "have not played" in str(await refused(mo.get(path)))
    async with site.racing(await mo.ranked("daily"), mo) as [seat]:
        assert "Finish or resign" in str(await refused(mo.get(path)))
        assert "Finish or resign" in str(await refused(mo.do(f"races/{race}/waive")))
        await seat.send("resign")
        await seat.finished()
    assert is_a_win(await mo.get(path))


async def test_a_moderator_can_give_up_a_daily_to_see_it(site, ada, mo):
    club = await Club.of(ada)
    race = (await site.win(await club.daily(ada), ada))["id"]
    assert (await refused(mo.get(f"/api/admin/races/{race}/replay"))).code == "forbidden"
    await mo.do(f"races/{race}/waive")
    assert is_a_win(await mo.get(f"/api/admin/races/{race}/replay"))
    await club.join(mo)
    assert "gave up this deal" in str(await refused(club.daily(mo)))
    assert await mo.ranked("daily")
    site.clock.skip(86_400)
    assert await club.daily(mo)


async def test_a_sealed_heat_is_shown_unless_the_moderator_is_playing_it(site, ada, ben, mo):
    event = await ada.create_tournament("Cup", [GAME], rounds=1)
    for person in (ada, ben, mo):
        await person.request("POST", f"/api/tournaments/{event}/join", {})
    await ada.request("POST", f"/api/tournaments/{event}/start")
    [heat] = (await ada.get(f"/api/tournaments/{event}"))["heats"]
    path, bystander = f"/api/admin/races/{heat}/replay", await Moderator.of(site)
    async with site.racing(heat, ada) as [seat]:
        assert (await refused(bystander.get(path))).code == "forbidden"
        await seat.play(*site.line_for(heat))
        [item] = await eventually(mo.queue)
    assert (item["player"], item["tournament"]) == (ada.id, event)
    assert "Finish or resign" in str(await refused(mo.get(path)))
    assert is_a_win(await bystander.get(path))
