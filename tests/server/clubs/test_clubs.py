"""A club's roster, its invite, and who may see what is the club's."""

import asyncio
import io
import re
from collections import defaultdict
from functools import partial

import pytest

from saratoga._clubs.routes.clubs import CLUBS_OF_A_FOUNDER, CLUBS_OF_A_NETWORK
from saratoga._clubs.rules import club as rules
from saratoga._clubs.rules.local_time import known_zone
from saratoga._platform.redis import open_database
from saratoga._storage import backup
from saratoga.client import Client
from tests.support.clubs import Club
from tests.support.people import GAME, Person, eventually, insist, refused


def bearer(person):
    return {"Authorization": f"Bearer {person.token}"}


async def test_founding_and_joining(ada, ben, cy):
    club = await Club.of(ada, ben, name="  Tuesday\u200b  Club ", time_zone=" america/new york")
    assert await ben.request("POST", f"{club.path}/join", {"invite": club.invite}) == {}
    seen = await club.get(by=ben)
    assert (seen["id"], seen["name"], seen["game"]) == (club.id, "Tuesday Club", GAME)
    assert (seen["time_zone"], seen["invite"]) == ("America/New_York", None)
    assert (await club.get())["invite"] == club.invite
    assert await club.roster() == [("Ada", True), ("Ben", False)]
    assert (await refused(club.join(cy, "wrong é"))).code == "forbidden"
    await club.join(cy, f" {club.invite.upper()}\n")
    assert [each["id"] for each in (await cy.get("/api/clubs"))["clubs"]] == [club.id]


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"name": " "}, "visible"),
        ({"name": "x" * 61}, "60"),
        ({"game": "poker"}, "no such game"),
        ({"time_zone": "../../etc/passwd"}, "time zone"),
        ({"time_zone": "Europe"}, "time zone"),
    ],
)
async def test_bad_settings_are_refused_and_change_nothing(ada, wrong, cause):
    assert cause in str(await refused(Club.of(ada, **wrong)))
    club = await Club.of(ada)
    assert cause in str(await refused(club.edit(**{"name": "Other"} | wrong)))
    assert (await club.get())["name"] == "Tuesday Club"


async def test_a_removal_stops_the_invite_and_a_departure_does_not(site, ada, ben, cy):
    club = await Club.of(ada, ben, cy)
    assert (await refused(club.remove(cy, by=ben))).code == "forbidden"
    await club.remove(cy, by=cy)
    await club.join(cy)
    await club.remove(ben)
    second = (await club.get())["invite"]
    await club.remove(ben)
    assert (await club.get())["invite"] == second
    for person in (ben, *await site.people("Ben again")):
        assert "replaced" in str(await refused(club.join(person)))
    assert (await ben.get("/api/clubs"))["clubs"] == []
    fresh = (await ada.request("POST", f"{club.path}/invite"))["invite"]
    assert "replaced" in str(await refused(club.join(ben, second)))
    await club.join(ben, fresh)
    assert await club.roster() == [("Ada", True), ("Cy", False), ("Ben", False)]


async def test_only_organisers_organise(ada, ben):
    club = await Club.of(ada, ben)
    for method, rest in [("PATCH", ""), ("DELETE", ""), ("POST", "/invite")]:
        assert (await refused(ben.request(method, club.path + rest, {}))).code == "forbidden"
    assert (await refused(club.appoint(ben, by=ben))).code == "forbidden"
    assert "needs an organiser" in str(await refused(club.appoint(ada, False)))
    await club.appoint(ben)
    await club.appoint(ada, False, by=ben)
    assert await club.roster() == [("Ada", False), ("Ben", True)]


@pytest.mark.parametrize("how", ["leaves", "is deleted", "is banned"])
async def test_the_longest_standing_member_takes_over(site, ada, ben, cy, how):
    club = await Club.of(ada, cy, ben)
    if how == "leaves":
        await club.remove(ada)
    elif how == "is deleted":
        await ada.request("DELETE", "/api/me")
        assert ada.id not in await site.everything_stored()
    else:
        await site.features.players.accounts.ban(ada.id)
    assert await club.roster(by=ben) == [("Cy", True), ("Ben", False)]
    if how == "is banned":
        await site.features.players.accounts.unban(ada.id)
        assert await club.roster() == [("Ada", True), ("Cy", True), ("Ben", False)]


async def test_a_stranger_is_refused_on_every_route(site, http, ada, ben):
    """It goes by the router, so a route that is added later is tried too."""
    club = await Club.of(ada)
    race_id = await club.daily(ada)
    await site.win(race_id, ada)
    site.clock.skip(2 * 86400)
    races = [race_id] + [
        await ada.post(f"/api/races/{race_id}/{how}", {"player": ada.id})
        for how in ("retry", "ghost", "rematch")
    ]
    night = await ada.post("/api/tournaments", {"name": "Night", "games": [GAME], "club": club.id})
    ids = {"clubs": [club.id], "races": races, "series": [race_id], "tournaments": [night]}
    parts = {"player": ada.id, "day": "today", "month": "2030-06"}
    parts = defaultdict(lambda: "1", parts, tournament=night, weekly="any")
    body, tried = {"player": ada.id, "organiser": True, "move_count": 0, "name": "Ada"}, 0
    for route in site.server.app.router.routes():
        found = re.fullmatch(r"/api/(\w+)/\{id\}(.*)", pattern := route.resource.canonical)
        # A race's or a tournament's QR code holds only the address that was asked for.
        if not found or route.method == "HEAD" or (found[2] == "/qr.svg" and found[1] != "clubs"):
            continue
        if found[2] in ("/request", "/move", "/move/preview"):  # The ways in, tested on their own.
            continue
        for id_ in ids.get(found[1], ()):
            path, tried = pattern.format_map(parts | {"id": id_}), tried + 1
            reply = await http.request(route.method, path, json=body, headers=bearer(ben))
            assert reply.status == 403, (route.method, path)
            for headers in ({}, {"Authorization": "Bearer screen."}):
                reply = await http.request(route.method, path, json=body, headers=headers)
                assert reply.status in (401, 403), (route.method, path)
    assert tried > 60
    assert (await http.get(club.path)).status == 403
    for each in races:
        for hello, token in [("join", ben.token), ("watch", ben.token), ("watch", None)]:
            async with ben.wire(each, None) as wire:
                await wire.send(hello, token=token)
                assert (await wire.next())["code"] == "forbidden"
    async with ada.watch(race_id) as watching:
        assert watching.race["club"] == club.id


async def test_nothing_of_a_club_is_listed_or_previewed(site, http, ada, ben):
    club = await Club.of(ada, name="Secret Society")
    race_id = await club.daily(ada)
    await site.win(race_id, ada)
    site.clock.skip(2 * 86400)
    rematch = await ada.post(f"/api/races/{race_id}/rematch")
    async with ada.wire(rematch) as wire:
        await wire.send("configure", public=True)
        await wire.start()
        assert (await ben.get("/api/races"))["races"] == []
    assert (await ben.get(f"/api/leaderboard/{GAME}/2030-06-15"))["total"] == 0
    assert (await refused(ben.post(f"/api/pacer/{GAME}"))).code == "not_found"
    for rest in ("", "/history"):
        assert (await ben.get(f"/api/players/{ada.id}{rest}"))["races"] == []
    pages = [f"/c/{club.id}", f"/c/{club.id}?invite={club.invite}", f"/r/{race_id}"]
    for page in [*pages, f"/r/{rematch}", f"/watch/{race_id}", f"/replay/{race_id}"]:
        text = await (await http.get(page)).text()
        assert "Secret" not in text and "Ada" not in text


async def test_the_invite_shows_the_name_and_a_code(http, ada):
    club = await Club.of(ada)
    seen = await Client(ada.url).request("GET", f"{club.path}/invite?invite={club.invite}")
    assert seen.pop("generated_names") is False
    assert seen == {"id": club.id, "name": "Tuesday Club", "game": GAME, "size": 1}
    code = await http.get(f"{club.path}/qr.svg?origin=http://a&invite={club.invite}")
    assert (code.status, code.content_type) == (200, "image/svg+xml")


async def test_removal_closes_sockets_on_every_server(serve, site, ada, ben):
    club, far = await Club.of(ada, ben), ben.via((await serve()).url)
    watched = await club.daily(ada)
    await site.win(watched, ada)
    site.clock.skip(2 * 86400)
    played = await club.daily(ben)
    async with (
        far.wire(played) as seat,
        far.wire(watched, None) as eye,
        ada.wire(watched) as staying,
    ):
        await seat.start()
        await eye.send("watch", token=ben.token)
        await eye.race()
        await club.remove(ben)
        for wire in (seat, eye):
            assert (await wire.next("error"))["code"] == "forbidden"
            assert await wire.close_code() == 1000
        assert "error" not in [message["type"] for message in await staying.everything_so_far()]
    me = await ben.get("/api/me")
    assert me["races"] == me["unfinished"] == []
    assert (await ada.race(played))["players"][0]["status"] == "resigned"


async def test_a_crowd_joins_through_several_servers_up_to_the_limit(serve, site, ada, monkeypatch):
    monkeypatch.setattr(rules, "MAX_MEMBERS", 20)
    club, urls = await Club.of(ada), [site.url, (await serve()).url]
    people = [await Person.at(urls[number % 2], "Ben") for number in range(24)]
    outcomes = await asyncio.gather(*map(club.join, people), return_exceptions=True)
    assert sorted(str(getattr(outcome, "code", "in")) for outcome in outcomes) == (
        ["in"] * 19 + ["race_full"] * 5
    )
    assert len(await club.roster()) == 20


async def test_limits_on_founding(strict_site):
    each, everyone = CLUBS_OF_A_FOUNDER.burst, CLUBS_OF_A_NETWORK.burst
    *founders, late = await strict_site.people(*"x" * (everyone // each + 1))
    for founder in founders:
        for _ in range(each):
            await Club.of(founder)
    assert "Too many new clubs." in str(await refused(Club.of(founders[0])))
    assert "from your network" in str(await refused(Club.of(late)))


async def test_a_player_is_in_at_most_fifty_clubs(ada, ben):
    for _ in range(50):
        await Club.of(ada)
    assert "50 clubs" in str(await refused((await Club.of(ben)).join(ada)))


@pytest.mark.parametrize("how", ["deleted", "deserted"])
async def test_a_club_that_ends_leaves_only_races_that_expire(site, redis, ada, ben, how):
    club = await Club.of(ada, ben)
    await site.win(await club.daily(ada), ada)
    async with site.racing(await club.daily(ben), ben):
        if how == "deleted":
            await ada.request("DELETE", club.path)
        else:
            await club.remove(ben)
            await club.remove(ada)
    assert (await refused(club.get())).code == (await refused(club.join(ben))).code == "not_found"

    def erased():
        lasting = [key for key in redis.keys(f"*{club.id}*") if redis.ttl(key) == -1]
        return not (lasting or redis.keys("*:daily-results:*") or redis.keys("*:clubs-of:*"))

    await eventually(erased)


async def test_a_backup_holds_the_whole_club(site, redis, clock, ada, ben, cy):
    club = await Club.of(ada, ben, cy, time_zone="Asia/Tokyo")
    await club.remove(cy)
    await site.win(await club.daily(ben), ben)
    clock.freeze("2030-07-05T12:00:00")
    rests = ["", "/leaderboard/2030-06-15", "/season/2030-06", "/seasons"]
    before = [await club.get(rest) for rest in rests]
    file = io.BytesIO((await site.everything_stored()).encode())
    await club.remove(ben)
    await club.remove(ada)
    await eventually(lambda: not redis.keys(f"*:club:{club.id}"))
    async with open_database(site.settings.redis_url) as database:
        await backup.restore(database, file, replace=True)
    assert [await insist(partial(club.get, rest)) for rest in rests] == before
    assert before[3]["seasons"][0]["champions"][0]["name"] == "Ben"
    assert "replaced" in str(await refused(club.join(cy)))
    assert len((await ben.get("/api/clubs"))["clubs"]) == 1


async def test_a_banned_member_takes_no_place(site, ada, ben, cy, monkeypatch):
    monkeypatch.setattr("saratoga._clubs.rules.club.MAX_MEMBERS", 2)
    club = await Club.of(ada, ben)
    assert (await refused(club.join(cy))).code == "race_full"
    await site.features.players.accounts.ban(ben.id)
    assert (await club.get(f"/invite?invite={club.invite}"))["size"] == 1
    await club.join(cy, f" {club.invite.upper()}\n")


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("Asia/Calcutta", "Asia/Calcutta"),
        ("EUROPE/KYIV", "Europe/Kyiv"),
        ("america/buenos aires", "America/Buenos_Aires"),
        ("\uff35\uff34\uff23", "UTC"),
        ("+02:00", "Etc/GMT-2"),
        ("GMT\u2212\u0665", "Etc/GMT+5"),
        ("UTC+0", "UTC"),
    ],
)
def test_a_zone_is_read_as_browsers_and_people_write_it(typed, zone):
    assert known_zone(typed) == zone
