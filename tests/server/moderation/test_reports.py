"""Reports: what is taken, how it is merged and bounded, and when it goes."""

import asyncio

import pytest

from saratoga._moderation import reports
from saratoga._moderation.rules.queue import MAX_REPORTERS
from tests.server.moderation.helpers import Moderator, report
from tests.support.clubs import Club
from tests.support.people import GAME, Person, eventually, refused


def queue_keys(redis):
    return [key for key in redis.keys("*moderation-*") if ":acts" not in key]


async def test_each_kind_of_target_can_be_reported(site, ada, ben, mo):
    targets = {
        "player": ben.id,
        "race": await ben.create_race(GAME),
        "tournament": await ben.create_tournament("Cup", [GAME]),
        "club": (await Club.of(ben, ada)).id,
    }
    ids = []
    for kind, id_ in targets.items():
        site.clock.skip(1)
        ids.append(await report(ada, "spam", **{kind: id_.upper()}))
    for item, item_id, (kind, id_) in zip(await mo.queue(), ids, targets.items(), strict=True):
        expected = dict.fromkeys(targets) | {kind: id_}
        expected |= {"id": item_id, "kind": "report", "reasons": ["spam"]}
        assert expected.items() <= item.items()


async def test_reports_of_one_target_are_merged(site, ada, ben, cy, mo):
    lone = await report(ada, player=cy.id)
    site.clock.skip(1)
    made = await asyncio.gather(
        report(ada, player=ben.id),
        report(ada, player=ben.id, text="<b>rude</b>\x1b[2J\n\u202ename"),
        report(cy, "cheating", player=ben.id),
    )
    several, single = await mo.queue()
    assert (set(made), single["id"]) == ({several["id"]}, lone)
    assert (several["reporters"], sorted(several["reasons"])) == (2, ["cheating", "name"])
    texts = {each["by"]["name"]: each["text"] for each in several["reports"]}
    assert texts == {"Ada": "<b>rude</b>[2J name", "Cy": ""}


async def test_a_player_is_one_item_wherever_seen_but_for_cheating_in_a_race(ada, ben, mo):
    races, club = [await ben.create_race(GAME) for _ in range(2)], await Club.of(ben, ada)
    places = [{"race": races[0]}, {"race": races[1]}, {"club": club.id}, {}]
    assert len({await report(ada, player=ben.id, **place) for place in places}) == 1
    for race in races:
        await report(ada, "cheating", player=ben.id, race=race)
    assert {item["race"]: item["reasons"] for item in await mo.queue()} == {
        None: ["name"],
        **{race: ["cheating"] for race in races},
    }


@pytest.mark.parametrize(
    ("body", "code", "cause"),
    [
        ({"player": None}, "bad_message", "needs a player, a race"),
        ({"player": " "}, "bad_message", "needs a player, a race"),
        ({"reason": "ugly"}, "bad_message", "reason"),
        ({"text": "x" * 501}, "bad_message", "500 characters"),
        ({"player": "b" * 14}, "not_found", "no player"),
        ({"player": "a:{1}"}, "not_found", "no player"),
        ({"race": "b" * 14}, "no_such_race", "no such race"),
        ({"tournament": "nothing"}, "not_found", "no such tournament"),
        ({"club": "b" * 14}, "not_found", "no such club"),
    ],
)
async def test_a_bad_report_is_refused_with_its_cause(ada, ben, redis, body, code, cause):
    refusal = await refused(report(ada, **{"player": ben.id} | body))
    assert refusal.code == code and cause in str(refusal)
    assert not queue_keys(redis)


async def test_what_is_a_clubs_is_reported_only_by_those_who_can_see_it(site, ada, ben):
    club = await Club.of(ben)
    tournament = await ben.create_tournament("Cup", [GAME], club=club.id)
    for target in ({"club": club.id}, {"race": await club.daily(ben)}, {"tournament": tournament}):
        assert (await refused(report(ada, **target))).code == "forbidden"
    assert (await refused(report(ada, club=club.id, invite="guess"))).code == "forbidden"
    assert await report(ada, club=club.id, invite=club.invite)
    assert (await refused(report(Person(site.url), player=ben.id))).code == "bad_token"


async def test_renaming_does_not_hide_a_reported_name(ada, ben, mo):
    await report(ada, player=ben.id)
    await ben.request("PATCH", "/api/me", {"name": "Angel"})
    [item] = await mo.queue()
    assert item["reported_names"] == {ben.id: ["Ben"]}
    assert item["evidence"]["player"]["name"] == "Angel"


async def test_a_report_outlives_its_lobby(site, ada, mo):
    await report(ada, race=await mo.create_race(GAME))
    site.clock.skip(3600)
    [item] = await mo.queue()
    assert (item["reported_names"], item["evidence"]["races"]) == ({mo.id: ["Mo"]}, [])
    assert item["reports"] == []


async def test_a_deleted_accounts_name_and_words_go(site, ada, cy, mo, redis):
    [zed] = await site.people("Zedekiah")
    race = await zed.create_race(GAME)
    await report(ada, player=zed.id, text="Zedekiah is rude")
    await report(ada, "cheating", player=zed.id, race=race, text="Zedekiah cheats")
    await report(ada, race=race)
    await report(zed, player=cy.id, text="words of Zedekiah")
    await report(zed, player=ada.id, text="words of Zedekiah")
    await report(cy, player=ada.id)
    await mo.do(f"players/{zed.id}/rename", name="Zedekiah II", reason="Zedekiah will not do")
    assert "Zedekiah" in await site.everything_stored()
    await zed.request("DELETE", "/api/me")
    assert "Zedekiah" not in await site.everything_stored()
    left = {item["player"]: item for item in await mo.queue() if item["player"]}
    assert left.keys() == {zed.id, ada.id}  # A ban may still repay a cheat's opponents.
    assert (left[ada.id]["reporters"], left[zed.id]["evidence"]["player"]) == (1, None)
    assert [(entry["action"], entry["name"]) for entry in await mo.log()] == [("rename", "")]


async def test_a_ban_withdraws_a_spammers_reports(ada, ben, cy, mo, redis):
    for target in (ben, cy):
        await report(ada, player=target.id)
    await report(ben, player=ada.id)
    await mo.do(f"players/{ada.id}/ban", reason="spam")
    assert not queue_keys(redis)


async def test_a_reported_moderator_is_not_told_by_whom(site, ada, mo):
    club = await Club.of(mo, ada)
    race, event = await mo.create_race(GAME), await mo.create_tournament("Cup", [GAME])
    for target in ({"player": mo.id}, {"club": club.id}, {"race": race}, {"tournament": event}):
        item = await report(ada, text="It is me, Ada", **target)
        assert (await refused(mo.dismiss(item))).code == "forbidden"
    own, others = await mo.queue(), await (await Moderator.of(site)).queue()
    assert len(own) == 4 and "Ada" not in str(own) and ada.id not in str(own)
    assert [item["reports"][0]["by"]["id"] for item in others] == [ada.id] * 4


async def test_an_act_answers_only_the_reasons_that_it_deals_with(ada, ben, cy, mo):
    await report(ada, player=ben.id)
    await report(cy, "cheating", player=ben.id)
    await mo.do(f"players/{ben.id}/rename", name="Benign")
    [item] = await mo.queue()
    assert (item["reasons"], item["reporters"]) == (["cheating"], 1)
    assert [await mo.dismiss(item["id"]) for _ in range(2)] == [{}, {}]
    assert await mo.queue() == []
    assert [entry["action"] for entry in await mo.log()] == ["rename", "dismiss"]


async def test_reports_are_limited_across_processes(serve):
    one, other = await serve(no_limits=False), await serve(no_limits=False)
    ada, ben = await one.people("Ada", "Ben")
    for count in range(reports.REPORTS.burst):
        await report(ada.via((one, other)[count % 2].url), player=ben.id)
    assert (await refused(report(ada, player=ben.id))).code == "rate_limited"


async def test_one_network_cannot_bury_the_queue(strict_site):
    most = reports.NEW_ITEMS_OF_A_NETWORK.burst
    *puppets, last = await strict_site.people(*["Ada"] * (most + 1))
    for puppet in puppets:
        await report(puppet, player=puppet.id)
    assert (await refused(report(last, player=last.id))).code == "rate_limited"
    for puppet in puppets[: MAX_REPORTERS + 5]:  # To join a report is still allowed.
        await report(puppet, player=puppets[0].id)
    mo = await Moderator.of(strict_site)
    page = await mo.get("/api/admin/queue?limit=7")
    assert (len(page["items"]), page["totals"]["report"]) == (7, most)
    assert page["items"][0]["reporters"] == MAX_REPORTERS


async def test_a_full_queue_says_so(ada, ben, monkeypatch):
    monkeypatch.setattr(reports, "MAX_OPEN_REPORTS", 1)
    first = await report(ada, player=ben.id)
    assert "await a moderator" in str(await refused(report(ada, player=ada.id)))
    assert await report(ben, player=ben.id) == first


async def test_a_report_expires_though_nobody_looks(site, ada, ben, redis):
    await report(ada, player=ben.id, text="old")
    site.clock.skip(20 * 86_400)
    await report(ben, player=ada.id, text="new")
    site.clock.skip(12 * 86_400)
    [items] = redis.keys("*moderation-items*")
    await eventually(lambda: ['"new"' in text for text in redis.hvals(items)] == [True])
    site.clock.skip(20 * 86_400)
    await eventually(lambda: not queue_keys(redis))
