"""Creating, joining, organising, listing and keeping tournaments."""

import asyncio
import csv
import io
from contextlib import AsyncExitStack
from datetime import UTC, datetime

import pytest
from icalendar import Calendar

from saratoga._platform.redis import open_database
from saratoga._races.store import keys
from saratoga._storage import backup
from saratoga._tournaments.rules.daily_cup import parse_times
from saratoga._tournaments.store import tournament_key
from tests.server.tournaments.helpers import Cup, pushed
from tests.support.people import GAME, Person, insist, refused

DAY_S = 86_400


async def test_bad_terms_are_refused_by_name(site, ada):
    for change, cause in [
        ({"name": " \u200b"}, "visible"),
        ({"name": "x" * 61}, "60"),
        ({"games": []}, "games"),
        ({"games": ["snap"]}, "no such game"),
        ({"rounds": 21}, "rounds"),
        ({"pause_s": 601}, "pause_s"),
        ({"format": "swiss"}, "format"),
        ({"starts_at": 1_900_000_000}, "milliseconds"),
        ({"starts_at": 10**30}, "a year"),
        ({"club": "b" * 14, "public": True}, "public"),
    ]:
        error = await refused(ada.post("/api/tournaments", {"name": "A", "games": [GAME]} | change))
        assert error.code == "bad_message" and cause in str(error)
    assert (await refused(Cup.of(site, club="b" * 14))).code == "forbidden"
    for missing in ("b" * 14, "%2A"):
        assert (await refused(ada.get(f"/api/tournaments/{missing}"))).code == "not_found"


async def test_the_socket_names_what_is_wrong(site):
    async with Cup(site, None, "b" * 14).follow() as wire:
        assert (await wire.next())["code"] == "not_found"
    async with (await Cup.of(site)).follow() as wire:
        await wire.send("move", seq=1, move="S")
        assert (await wire.next("error"))["code"] == "bad_message"


async def test_only_organisers_direct_it(site, ada, ben):
    cup = await Cup.of(site, ada)
    for action in ("start", "end-round", "pause", "resume", "cancel", "organisers"):
        assert (await refused(cup.do(action, ada, {"player": ada.id}))).code == "forbidden"
    for method, path in (("PATCH", ""), ("DELETE", f"/players/{ada.id}")):
        assert (await refused(ada.request(method, cup.path + path, {}))).code == "forbidden"
    assert "two players" in str(await refused(cup.do("start")))
    assert (await refused(cup.do("end-round"))).code == "not_running"
    await cup.do("organisers", body={"player": ben.id})
    await cup.do("join", ben)
    await cup.do("start", ben)
    assert (await cup.get(ben))["organising"] and not (await cup.get(ada))["organising"]


async def test_edits_apply_from_the_next_round(site, ada, ben):
    cup = await Cup.of(site, ada, ben)
    await cup.do("start")
    await cup.edit(name=" Late  cup ", games=["canfield-3"], time_limit_s=90, rounds=2)
    before = (await cup.get())["latest_round"]
    await cup.edit(spectator_delay_s=7, grace_s=None)
    assert (await cup.get())["latest_round"] == before and before["time_limit_s"] == 600
    assert (await refused(cup.edit(format="knockout"))).code == "forbidden"
    assert (await ada.race(await cup.heat_of(ada)))["time_limit_s"] == 600
    await cup.do("end-round?round=1")
    await cup.do("start")
    await cup.do("end-round?round=1")
    heat = await ada.race(await cup.heat_of(ada))
    assert (heat["game"], heat["time_limit_s"]) == ("canfield-3", 90) and heat["state"] != "over"
    assert (await cup.get())["name"] == "Late cup"


async def test_a_pause_holds_the_next_round_but_not_for_ever(site, ada, ben):
    cup = await Cup.of(site, ada, ben, pause_s=0)
    await cup.do("start")
    await cup.do("pause")
    await cup.do("end-round")
    held = await cup.get()
    assert (held["round"], held["paused"], held["next_round_at"]) == (1, True, None)
    await cup.do("resume")
    assert (await cup.get())["round"] == 2
    await cup.do("pause")
    await cup.play(ada, 3)
    await cup.do("end-round")
    site.clock.skip(DAY_S)
    await cup.until(state="over", ending="abandoned")


async def test_cancelling_ends_the_heats_and_scores_no_more(site, ada, ben, cy):
    cup = await Cup.of(site, ada, ben)
    await cup.do("start")
    await cup.play(ada)
    await cup.do("cancel")
    heat = await ada.race(await cup.heat_of(ada))
    assert heat["state"] == "over" and heat["deal"]
    assert (await cup.get())["ending"] == "cancelled"
    assert await cup.column("rounds") == {"Ada": [], "Ben": []}
    assert (await refused(cup.do("join", cy))).code == "not_running"


async def test_a_removed_player_is_stopped_and_cannot_return(site, ada, ben, cy):
    cup = await Cup.of(site, ada, ben, cy)
    await cup.do("start")
    async with cup.seat(cy) as seat, cup.follow(cy) as wire:
        await cup.remove(cy)
        await seat.until(lambda: seat.me["status"] == "resigned")
        assert (await pushed(wire, total=2))[1]["removed"]
    assert (await refused(cup.do("join", cy))).code == "forbidden"


async def test_a_scheduled_one_starts_by_itself_or_is_cancelled(site, ada, ben):
    starts_at = site.clock.instant("2030-06-15T13:00:00")
    full = await Cup.of(site, ada, ben, starts_at=starts_at)
    thin = await Cup.of(site, ada, ben, starts_at=starts_at)
    await thin.do("leave", ben)
    await thin.do("leave", ben)
    await full.organiser.request("DELETE", "/api/me")
    site.clock.skip(3600)
    await full.until(state="running", round=1)
    await thin.until(state="over", ending="too_few", round=0)


async def test_one_that_waits_for_nobody_ends(site, ada):
    forgotten, orphaned = await Cup.of(site, ada), await Cup.of(site, ada)
    await orphaned.do("organisers", body={"player": ada.id})
    await orphaned.organiser.request("DELETE", "/api/me")
    assert (await orphaned.until(state="waiting"))["organiser"] == ada.id
    await site.features.players.accounts.ban(ada.id)
    await orphaned.until(ending="abandoned")
    assert (await forgotten.get())["state"] == "waiting"
    site.clock.skip(7 * DAY_S)
    await forgotten.until(ending="abandoned")


async def test_the_table_follows_renames_bans_and_deletions(site, redis, ada, ben, cy):
    cup = await Cup.of(site, ada, ben, cy, rounds=1)
    await cup.round({ada: 52, ben: 6, cy: 3})
    assert 0 < redis.pttl(tournament_key(cup.id)) <= 30 * DAY_S * 1000
    await ben.request("PATCH", "/api/me", {"name": "Benny"})
    await site.features.players.accounts.ban(ada.id)
    assert await cup.column("rank") == {"Benny": 1, "Cy": 2}
    await site.features.players.accounts.unban(ada.id)
    await cy.request("DELETE", "/api/me")
    assert await cup.column("points") == {"Ada": 3, "Benny": 1}
    assert not redis.keys(f"*{cy.id}*")


async def test_a_backup_carries_a_tournament_on(site, redis, ada, ben):
    cup = await Cup.of(site, ada, ben)
    await cup.round({ada: 5})
    saved = (await site.everything_stored()).encode()
    await cup.do("cancel")
    async with open_database(site.settings.redis_url) as database:
        await backup.restore(database, saved, replace=True)
    redis.rpush(keys.pool(GAME), 77)  # A backup holds no pool.
    site.clock.skip(600)
    await insist(cup.get)
    await cup.until(round=2)
    assert await cup.column("points") == {"Ada": 1, "Ben": 0}


@pytest.mark.slow
async def test_1024_may_join_at_once_and_no_more(serve):
    sites = [await serve(), await serve()]
    cup = await Cup.of(sites[0])
    tournament = (await sites[0].features.tournaments.read(cup.id)).tournament
    made = [
        await sites[0].features.players.store.create(f"P{n}", 10**7, bot=False) for n in range(1030)
    ]
    joins = (
        sites[n % 2].features.tournaments.entrants.join(tournament, p)
        for n, (p, _) in enumerate(made)
    )
    errors = list(filter(None, await asyncio.gather(*joins, return_exceptions=True)))
    assert [str(error) for error in errors] == 6 * [
        "This tournament is full: it takes 1024 players."
    ]
    await cup.do("start")
    page = await cup.get(query="?offset=800&limit=999")
    assert (page["total"], len(page["standings"]), len(page["heats"])) == (1024, 200, 32)


async def test_creating_is_limited(strict_site):
    [ada] = await strict_site.people("Ada")
    for _ in range(20):
        await Cup.of(strict_site, organiser=ada)
    assert (await refused(Cup.of(strict_site, organiser=ada))).code == "rate_limited"


async def test_public_ones_and_ones_own_are_listed_until_they_end(serve):
    site = await serve(daily_cup="off")
    [ada] = await site.people("Ada")
    public, private = await Cup.of(site, public=True), await Cup.of(site, ada)

    async def listed(path="/api/tournaments"):
        return [tournament["id"] for tournament in (await ada.get(path))["tournaments"]]

    assert (await listed(), await listed("/api/me/tournaments")) == ([public.id], [private.id])
    await private.edit(public=True)
    await public.do("cancel")
    assert await listed() == [private.id]
    await private.do("leave", ada)
    assert await listed("/api/me/tournaments") == []


async def test_the_daily_cup_is_stored_only_once_opened(serve, redis):
    site = await serve(daily_cup="9:00, 12:30")
    ada, ben = await site.people("Ada", "Ben")
    [first] = (await ada.get("/api/tournaments"))["tournaments"]
    assert first["cup"] and first["starts_at"] == site.clock.instant("2030-06-15T12:30:00")
    assert not redis.keys("*tournament*")
    cup = Cup(site, ada, first["id"])
    await cup.do("join", ada)
    await cup.do("join", ben)
    bot = await Person.at(site.url, "Bot", bot=True)
    assert (await refused(cup.do("join", bot))).code == "forbidden"
    assert (await refused(cup.do("start", ada))).code == "forbidden"
    site.clock.skip(1800)
    await cup.until(round=1)
    running, following = (await ada.get("/api/tournaments"))["tournaments"]
    assert (running["id"], running["total"]) == (cup.id, 2)
    assert following["starts_at"] == site.clock.instant("2030-06-16T09:00:00")
    await site.features.tournaments.cancel(following["id"])
    assert len((await ada.get("/api/tournaments"))["tournaments"]) == 1


@pytest.mark.parametrize("text", ["", "24:00", "7pm", "19:00,off"])
def test_bad_cup_times_are_refused(text):
    with pytest.raises(ValueError, match="UTC times"):
        parse_times(text)


async def test_the_spreadsheet_and_the_calendar_keep_text_as_text(site, http, ada):
    [sly] = await site.people("=1+1")
    name, starts_at = "Tea, cake; END:VEVENT \\ 🂡", site.clock.instant("2030-06-20T18:30:00")
    cup = await Cup.of(site, ada, sly, name=name, starts_at=starts_at)
    [event] = Calendar.from_ical(await (await http.get(f"{cup.path}/calendar.ics")).read()).events
    assert (event["summary"], event["url"]) == (name, f"{site.url}/t/{cup.id}")
    assert event.start == datetime(2030, 6, 20, 18, 30, tzinfo=UTC)
    assert (await http.get(f"{(await Cup.of(site)).path}/calendar.ics")).status == 404

    await cup.round({sly: 3})
    text = await (await http.get(f"{cup.path}?format=csv&limit=1")).text("utf-8-sig")
    rows = [(r["Place"], r["Name"], r["Round 1"]) for r in csv.DictReader(io.StringIO(text))]
    assert rows == [("1", "'=1+1", "1"), ("2", "Ada", "0")]


@pytest.mark.slow
async def test_150_people_behind_one_address_play_an_evening(serve):
    site = await serve(no_limits=False)
    people = await site.people(*(f"P{number}" for number in range(150)))
    cup = await Cup.of(site, rounds=2, pause_s=0)
    moved = asyncio.Barrier(len(people) + 1)

    async def attend(person):
        await person.join_tournament(cup.id)
        played = {None}
        async with AsyncExitStack() as table:
            async for tournament in person.follow_tournament(cup.id):
                if (heat := tournament["you"]["race"]) not in played:
                    played.add(heat)
                    await table.aclose()
                    await person.race(heat)
                    await (await table.enter_async_context(person.join(heat))).play("S")
                    await moved.wait()
        return tournament["you"]["rounds"]

    async def organise():
        await cup.until(total=150)
        await cup.do("start")
        for _ in range(2):
            await moved.wait()
            await cup.do("end-round")

    _, *rounds = await asyncio.gather(organise(), *map(attend, people))
    assert rounds == [[0, 0]] * 150
    assert set((await cup.column("attendance")).values()) == {"present"}


async def test_a_link_is_previewed_by_its_name_and_winner(site, http, ada, ben):
    cup = await Cup.of(site, ada, ben, name="Tea <b> cake", rounds=1)
    await cup.round({ben: 3})
    page = await (await http.get(f"/t/{cup.id}")).text()
    assert "Tea &lt;b&gt; cake" in page and "Won by Ben." in page


async def test_a_calendar_file_says_when_it_replaces_an_earlier_one(serve, aiohttp_client):
    site = await serve(public_url="https://cards.example")
    http, starts_at = await aiohttp_client(site.server), site.clock.instant("2030-06-20T18:30:00")
    cup, events = await Cup.of(site, starts_at=starts_at), []
    for step in (cup.get, lambda: cup.edit(starts_at=starts_at + 1000), lambda: cup.do("cancel")):
        await step()
        file = await (await http.get(f"{cup.path}/calendar.ics")).read()
        events += Calendar.from_ical(file).events
    assert [event["sequence"] for event in events] == [0, 1, 2]
    assert events[2]["status"] == "CANCELLED"
    assert events[0]["url"] == f"https://cards.example/t/{cup.id}"


async def test_one_organiser_takes_one_place_in_the_public_list(serve, monkeypatch):
    monkeypatch.setattr("saratoga._tournaments.lists._LISTED", 2)
    site = await serve(daily_cup="off")
    [pest], soon = await site.people("Pest"), site.clock.instant("2030-06-15T13:00:00")
    own = [await Cup.of(site, organiser=pest, public=True, starts_at=soon + n) for n in range(3)]
    other = await Cup.of(site, public=True, starts_at=soon + 9)
    listed = (await pest.get("/api/tournaments"))["tournaments"]
    assert [each["id"] for each in listed] == [own[0].id, other.id]
    assert len(await site.features.tournaments.public(soon)) == 4


async def test_an_organiser_who_did_not_play_finds_the_finished_event(site, ada, ben):
    first = await Cup.of(site, ada, ben, rounds=1)
    await first.round({ada: 3})
    site.clock.skip(1)
    second = await Cup.of(site, organiser=first.organiser)
    await second.do("cancel")
    own = await first.organiser.get("/api/me/tournaments?offset=1")
    assert (own["tournaments"], own["past_total"]) == ([], 2)
    assert [(each["id"], each["champions"][0]["name"]) for each in own["past"]] == [
        (first.id, "Ada")
    ]
