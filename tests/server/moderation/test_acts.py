"""Who may moderate, what they can do, and the log of it."""

import asyncio
import re
from itertools import count

import pytest

from saratoga._moderation import search
from saratoga._moderation.rules.acts import OPERATOR, Act, Words
from saratoga._moderation.store import log
from saratoga._platform.errors import Unavailable
from tests.server.moderation.helpers import TODAY, Moderator, report
from tests.support.clubs import Club
from tests.support.people import GAME, eventually, refused


async def test_everything_under_admin_is_forbidden_to_others(site, http, ada, mo):
    banned, revoked = [await Moderator.of(site) for _ in range(2)]
    for action, person in (("ban", banned), ("revoke", revoked)):
        await site.features.moderation.service.perform(Act(OPERATOR, action, person.id))
    routes = [route for route in site.platform.router.routes if "/api/admin/" in route.path]
    requests = [(route.method, re.sub(r"{\w+}", ada.id, route.path)) for route in routes]
    requests += [("GET", "/api/admin/nothing"), ("PUT", "/api/admin/log?limit=x")]
    assert len(requests) > 15
    for token in ("", "nonsense", ada.token, banned.token, revoked.token):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        for method, path in requests:
            async with http.request(method, path, data="{", headers=headers) as reply:
                assert (reply.status, (await reply.json())["code"]) == (403, "forbidden"), path
    assert (await refused(mo.get("/api/admin/nothing"))).code == "not_found"


async def test_a_new_name_is_locked_until_renaming_is_allowed(ada, mo):
    path = f"players/{ada.id}"
    assert (await refused(mo.do(f"{path}/rename", name=" "))).code == "bad_message"
    assert await mo.do(f"{path}/rename", name=" Grace  H ", reason="rude") == {}
    assert (await refused(ada.request("PATCH", "/api/me", {"name": "Ada"}))).code == "forbidden"
    assert (await ada.get("/api/me"))["name"] == "Grace H"
    await mo.request("POST", f"/api/admin/{path}/allow-rename")
    await ada.request("PATCH", "/api/me", {"name": "Ada"})
    renamed, allowed = await mo.log()
    assert renamed["at"] <= allowed["at"] and allowed["action"] == "allow-rename"
    expected = {"by": mo.id, "by_name": "Mo", "action": "rename", "target": ada.id}
    expected |= {"name": "Ada", "new_name": "Grace H", "reason": "rude"}
    assert expected.items() <= renamed.items()


async def test_moderators_cannot_act_on_themselves_or_each_other(site, mo):
    for target in (mo, await Moderator.of(site)):
        for action in ("ban", "unban", "rename", "allow-rename"):
            refusal = await refused(mo.do(f"players/{target.id}/{action}", name="Bo"))
            assert "Only the operator" in str(refusal)
    assert await mo.log() == []


async def test_what_does_not_exist_is_not_found_and_not_logged(mo):
    paths = ("players/{}/ban", "players/{}/rename", "races/{}/strike", "races/{}/waive")
    for path in (*paths, "clubs/{}/delete", "tournaments/{}/rename"):
        for id_ in ("b" * 14, "x"):
            refusal = await refused(mo.do(path.format(id_), name="Bo"))
            assert refusal.code in ("not_found", "no_such_race")
    assert await mo.log() == []


async def test_events_and_clubs_are_renamed_and_ended(ada, ben, mo):
    club, event = await Club.of(ada, ben), await ada.create_tournament("Rude", [GAME])
    for target in ({"club": club.id}, {"tournament": event}):
        for reason in ("name", "spam"):
            await report(ben, reason, **target)
    await mo.do(f"clubs/{club.id}/rename", name="Circle")
    assert (await club.get())["name"] == "Circle"
    for _ in range(2):
        await mo.do(f"tournaments/{event}/cancel", reason="spam")
    await mo.do(f"tournaments/{event}/rename", name="Plate")
    shown = await ada.get(f"/api/tournaments/{event}")
    assert (shown["name"], shown["ending"]) == ("Plate", "cancelled")
    assert [(item["club"], item["reasons"]) for item in await mo.queue()] == [(club.id, ["spam"])]
    await mo.do(f"clubs/{club.id}/delete")
    assert ((await refused(club.get())).code, await mo.queue()) == ("not_found", [])
    assert [entry["name"] for entry in await mo.log()][1:3] == ["Rude", "Rude"]


async def test_the_logs_order_is_the_order_of_the_deeds(serve, site, ada, mo):
    twins = mo, Moderator((await serve()).url, mo.token)
    await asyncio.gather(
        *(twin.do(f"players/{ada.id}/{act}") for act in ["ban", "unban"] * 3 for twin in twins)
    )
    actions = [entry["action"] for entry in await mo.log()]
    assert actions == (["ban", "unban"] * 6)[: len(actions)]
    account = await site.features.players.store.account_state(ada.id)
    assert account.banned == (actions[-1] == "ban")


async def test_an_act_that_is_cut_off_is_done_and_logged_or_neither(site, ada, ben, mo, redis):
    await site.win(await ada.ranked("daily"), ada)
    database, service = site.database, site.features.moderation.service
    commit, outcomes = database.commit, set()
    for allowed in count():
        commits = count()

        async def dying(transaction, commits=commits, allowed=allowed):
            if next(commits) >= allowed:
                raise Unavailable
            return await commit(transaction)

        await report(ben, player=ada.id)
        logged, database.commit = len(await mo.log()), dying
        try:
            await service.perform(Act(mo.id, "ban", ada.id, Words("cheat")))
            break
        except Unavailable:
            pass
        finally:
            database.commit = commit
        site.clock.skip(6)
        await site.platform.deadlines._look(site.platform.tasks, await database.now())
        await eventually(lambda: not redis.keys("*moderation-act:*"), "a deadline to finish it")
        hidden, closed = (await ben.get(TODAY))["total"] == 0, not await mo.queue()
        outcomes.add((len(await mo.log()) - logged, hidden, closed))
        await mo.do(f"players/{ada.id}/unban")
    assert outcomes == {(0, False, False), (1, True, True)}


async def test_the_log_is_bounded_and_paged(ada, ben, mo, redis, monkeypatch):
    monkeypatch.setattr(log, "MAX_ENTRIES", 3)
    await mo.do(f"players/{ben.id}/ban", reason="long ago")
    for name in "ABC":
        await mo.do(f"players/{ada.id}/rename", name=name)
    page = await mo.get("/api/admin/log?offset=1&limit=1")
    assert ([entry["new_name"] for entry in page["entries"]], page["total"]) == (["B"], 3)
    assert [key[-14:] for key in redis.keys("*moderation-words*")] == [ada.id]


async def test_a_cheat_who_deletes_the_account_can_still_be_banned(site, ada, ben, mo):
    async def rating():
        return (await ben.get("/api/me"))["ratings"][GAME]["rating"]

    race = (await site.win(await site.pair(ada, ben), ada, ben))["id"]
    await report(ben, "cheating", player=ada.id, race=race)
    await ada.request("DELETE", "/api/me")
    assert await rating() < 1500
    await mo.do(f"players/{(await mo.queue())[0]['player']}/ban")
    assert (await rating(), await mo.queue()) == (1500, [])


async def found(mo, text):
    ids, cursor, requests = set(), "", 0
    while cursor is not None:
        query = f"text={text.replace('#', '%23')}&cursor={cursor}"
        page = await mo.get(f"/api/admin/search?{query}")
        ids |= {match["id"] for match in page["matches"]}
        cursor, requests = page["cursor"], requests + 1
    return ids, requests


async def test_a_search_takes_a_link_an_id_a_tag_or_a_name(site, mo):
    [zoe] = await site.people("Zoë Núñez")
    club, event = await Club.of(zoe, name="ZOE's"), await zoe.create_tournament("Zoé Cup", [GAME])
    race = await zoe.create_race(GAME)
    for text, expected in {
        "zoe": {zoe.id, club.id, event},
        f"Zoë #{zoe.tag.lower()}": {zoe.id},
        f" {zoe.id.upper()}.": {zoe.id},
        f"{site.url}/c/{club.id}?invite={club.invite}": {club.id},
        f"{site.url}/t/{event}/screen": {event},
        f"{site.url}/review/{race}/{zoe.id}": {race, zoe.id},
        "nobody": set(),
        " ": set(),
    }.items():
        assert (await found(mo, text))[0] == expected, text
    evidence = await mo.get(f"/api/admin/evidence/{club.id}")
    assert [each["id"] for each in evidence["club"]["organisers"]] == [zoe.id]


@pytest.mark.parametrize("cursor", ["9-0", "0-9999999999999999999"])
async def test_a_made_up_cursor_does_no_harm(mo, cursor):
    assert "matches" in await mo.get(f"/api/admin/search?text=a&cursor={cursor}")


async def test_a_search_by_name_reads_a_bounded_part_at_a_time(site, mo, redis, monkeypatch):
    monkeypatch.setattr(search, "_BATCHES", 2)
    redis.mset({f"other:{number}": 1 for number in range(10_000)})
    people = await site.people(*["Needle"] * 5)
    ids, requests = await found(mo, "needle")
    assert ids == {person.id for person in people} and requests >= 4
