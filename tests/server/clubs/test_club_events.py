"""A club's tournaments, once and weekly."""

import io
from functools import partial

import pytest

from saratoga._clubs import events as club_events
from saratoga._clubs.rules.club import MAX_WEEKLIES
from saratoga._clubs.service import MemberLeft
from saratoga._platform.errors import Unavailable
from saratoga._platform.redis import open_database
from saratoga._storage import backup
from saratoga._storage.migration.format_2_events import STEPS
from saratoga.client import Client
from tests.server.conftest import Clock
from tests.support.clubs import Club
from tests.support.people import GAME, eventually, insist, refused

at = Clock.instant
TERMS = {"name": "Club night", "games": [GAME], "rounds": 1}


async def hold(club, by=None, **terms):
    return await (by or club.founder).post("/api/tournaments", TERMS | {"club": club.id} | terms)


async def repeat(club, first, by=None):
    body = TERMS | {"starts_at": first and at(first)}
    return await (by or club.founder).post(f"{club.path}/weekly", body)


async def begin(club, tournament, *players):
    """Returns the first heat."""
    path = f"/api/tournaments/{tournament}"
    for player in players:
        await player.request("POST", f"{path}/join")
    await club.founder.request("POST", f"{path}/start")

    async def heats():
        return (await club.founder.get(path))["heats"]

    return (await eventually(heats))[0]


async def coming(club, *starts):
    async def listed():
        upcoming = (await insist(partial(club.get, "/tournaments")))["upcoming"]
        return [each["starts_at"] for each in upcoming] == list(map(at, starts)) and [upcoming]

    return (await eventually(listed, f"tournaments at {starts}"))[0]


async def test_results_are_kept_for_good_and_for_members(site, redis, ada, ben, cy):
    club = await Club.of(ada, ben)
    assert (await refused(hold(club, by=ben))).code == "forbidden"
    tournament = await hold(club)
    assert (await ben.get("/api/clubs"))["clubs"][0]["next_event"]["id"] == tournament
    path = f"/api/tournaments/{tournament}"
    heat = await begin(club, tournament, ada, ben)
    for method, where in [("GET", path), ("POST", f"{path}/join"), ("GET", f"/api/races/{heat}")]:
        assert (await refused(cy.request(method, where))).code == "forbidden"
    await site.win(heat, ben, ada)

    async def results():
        return (await club.get("/tournaments"))["past"]

    [result] = await eventually(results)
    assert [champion["name"] for champion in result["champions"]] == ["Ben"]
    assert (await ben.get("/api/clubs"))["clubs"][0]["next_event"] is None
    assert {redis.ttl(key) for key in redis.keys(f"*:{tournament}*")} == {-1}
    await ada.request("DELETE", club.path)
    await eventually(lambda: not redis.keys(f"*:{tournament}*"))


async def test_a_screen_link_watches_one_tournament_until_it_is_withdrawn(site, ada, ben):
    club = await Club.of(ada, ben)
    tournament, other = await hold(club), await hold(club)
    link = f"{club.path}/screens/{tournament}"
    assert (await refused(ben.request("POST", link))).code == "forbidden"
    assert (await refused(ada.request("POST", f"{club.path}/screens/none"))).code == "not_found"
    screen = Client(site.url, (await ada.request("POST", link))["token"])
    assert (await ada.request("POST", link))["token"] == screen.token
    heat = await begin(club, tournament, ada, ben)
    assert (await screen.request("GET", f"/api/tournaments/{tournament}"))["you"] is None
    for path in (f"/api/tournaments/{other}", club.path, f"/api/races/{await club.daily(ada)}"):
        assert (await refused(screen.request("GET", path))).code == "forbidden"
    joining = screen.request("POST", f"/api/tournaments/{tournament}/join")
    assert (await refused(joining)).code == "bad_token"
    await site.win(heat, ada, ben)
    await ada.post(f"/api/races/{heat}/rematch")
    assert (await screen.request("GET", f"/api/races/{heat}/current"))["id"] == heat
    async with ada.wire(heat, None) as wire:
        await wire.send("watch", token=screen.token)
        await wire.race()
        await ada.request("DELETE", link)
        assert (await wire.next("error"))["code"] == "forbidden"
    assert (await ada.request("POST", link))["token"] != screen.token


@pytest.mark.parametrize("cut_off", [False, True])
async def test_a_removed_member_is_withdrawn(site, ada, ben, cut_off):
    listeners = site.platform.bus._listeners[MemberLeft]

    async def fail_once(left):
        listeners.remove(fail_once)
        raise Unavailable

    club = await Club.of(ada, ben)
    path = f"/api/tournaments/{await hold(club)}"
    await ben.request("POST", f"{path}/join")
    assert (await ada.get(path))["total"] == 1
    if cut_off:
        listeners.insert(0, fail_once)
        assert (await refused(club.remove(ben))).code == "unavailable"
        site.clock.skip(5)
    else:
        await club.remove(ben)

    async def done():
        return not (await site.features.clubs.service.get(club.id)).leaving

    await eventually(done)
    assert (await ada.get(path))["total"] == 0


async def test_a_weekly_keeps_its_local_time_and_outlives_its_founder(serve, clock, ada, ben):
    await serve()  # Two processes, and still one tournament a week.
    clock.set("2030-10-20T12:00:00")
    club = await Club.of(ada, ben, time_zone="Europe/Paris")
    first = await repeat(club, "2030-10-25T17:30:00")
    [weekly] = (await club.get("/tournaments"))["weekly"]
    assert (weekly["weekday"], weekly["time"], weekly["tournament"]) == (5, "19:30", first)
    await ada.request("DELETE", "/api/me")
    club.founder = ben
    clock.set("2030-10-25T17:30:00")
    [second] = await coming(club, "2030-11-01T18:30:00")
    assert (await ben.get(f"/api/tournaments/{first}"))["ending"] == "too_few"
    # Cancelling skips one week, and weeks in which no server ran are skipped too.
    await ben.request("POST", f"/api/tournaments/{second['id']}/cancel")
    await coming(club)
    await club.edit(time_zone="Asia/Tokyo")
    clock.set("2030-11-20T00:00:00")
    await coming(club, "2030-11-22T10:30:00")
    await ben.request("DELETE", f"{club.path}/weekly/{weekly['id']}")
    clock.set("2030-11-22T10:30:00")
    await coming(club)
    assert await club.get("/tournaments") == {
        "upcoming": [],
        "weekly": [],
        "past": [],
        "past_total": 0,
    }


async def test_a_weekly_goes_on_after_a_restore(site, clock, ada):
    club = await Club.of(ada)
    await repeat(club, "2030-06-16T18:00:00")
    file = io.BytesIO((await site.everything_stored()).encode())
    async with open_database(site.settings.redis_url) as database:
        await backup.restore(database, file, replace=True)
    await insist(club.get)
    clock.set("2030-06-16T18:00:00")
    await coming(club, "2030-06-23T18:00:00")


@pytest.mark.parametrize("first", [None, "2030-06-01T00:00:00"])
async def test_a_weekly_needs_a_first_time_that_is_to_come(ada, first):
    assert (await refused(repeat(await Club.of(ada), first))).code == "bad_message"


async def test_limits(ada, ben, monkeypatch):
    monkeypatch.setattr(club_events, "MAX_UPCOMING", 2)
    club, first = await Club.of(ada, ben), "2030-06-16T18:00:00"
    assert (await refused(repeat(club, first, by=ben))).code == "forbidden"
    await hold(club)
    for _ in range(MAX_WEEKLIES):
        await repeat(club, first)
    assert "weekly tournaments" in str(await refused(repeat(club, first)))
    assert "tournaments to come" in str(await refused(hold(club)))


async def test_a_weekly_is_edited_for_the_coming_week_and_the_rest(site, clock, ada, ben):
    club = await Club.of(ada, ben)
    first = await repeat(club, "2030-06-23T18:00:00")
    await ben.request("POST", f"/api/tournaments/{first}/join")
    path = f"{club.path}/weekly/{(await club.get('/tournaments'))['weekly'][0]['id']}"
    assert (await refused(ben.request("PATCH", path, {}))).code == "forbidden"
    assert (await refused(ada.request("PATCH", f"{path}x", {}))).code == "not_found"
    for wrong in ({"starts_at": None}, {"starts_at": 5}, {"public": True}, {"games": ["snap"]}):
        assert (await refused(ada.request("PATCH", path, wrong))).code == "bad_message"

    # A week earlier, so that the second falls at the time for which the first was announced.
    await ada.request("PATCH", path, {"name": "Late", "starts_at": at("2030-06-16T18:00:00")})
    [moved] = await coming(club, "2030-06-16T18:00:00")
    assert (moved["id"], moved["name"], moved["total"]) == (first, "Late", 1)
    clock.set("2030-06-16T18:00:00")
    [second] = await coming(club, "2030-06-23T18:00:00")
    assert second["name"] == "Late"

    await ada.request("POST", f"/api/tournaments/{second['id']}/cancel")
    await ada.request("PATCH", path, {"rounds": 3})
    await coming(club)
    await ada.request("PATCH", path, {"starts_at": at("2030-06-25T19:30:00")})
    assert (await coming(club, "2030-06-25T19:30:00"))[0]["rounds"] == 3
    [weekly] = (await club.get("/tournaments"))["weekly"]
    assert (weekly["weekday"], weekly["time"], weekly["terms"]["rounds"]) == (2, "19:30", 3)


@pytest.mark.parametrize("older", [False, True])
async def test_a_deleted_club_takes_its_unplayed_tournaments_along(site, redis, ada, older):
    club, other = await Club.of(ada), await Club.of(ada)
    cancelled, waiting, kept = await hold(club), await hold(club), await hold(other)
    await ada.request("POST", f"/api/tournaments/{cancelled}/cancel")
    assert (await club.get("/tournaments"))["past"] == []
    if older:
        assert redis.delete(*redis.keys("*club-unplayed*")) == 1
        await STEPS["tournament"](site.database, cancelled)
    await ada.request("DELETE", club.path)
    await eventually(
        lambda: not any(redis.keys(f"*:{id_}") for id_ in (cancelled, waiting, club.id))
    )
    assert await ada.get(f"/api/tournaments/{kept}")


async def test_an_organiser_who_goes_loses_the_screens_key(site, ada, ben, cy):
    club = await Club.of(ada, ben, cy)
    await club.appoint(ben)
    tournament = await hold(club)
    token = (await ben.request("POST", f"{club.path}/screens/{tournament}"))["token"]
    watch = partial(Client(site.url, token).request, "GET", f"/api/tournaments/{tournament}")
    await club.remove(cy)
    assert await watch()
    await club.remove(ben)
    assert (await refused(watch())).code == "forbidden"
