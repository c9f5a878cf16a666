"""With generated names only, nothing that a player typed is in any answer or message."""

import json

import pytest

from saratoga._players.names.generated import generated_name
from tests.server.tournaments.helpers import Cup, pushed
from tests.support.clubs import Club
from tests.support.people import eventually

TYPED = "Typed"


@pytest.fixture
async def pupils(site):
    return await site.people(*(f"{TYPED} {n}" for n in range(3)))


@pytest.fixture
def check(http):
    async def check(reader, shown, *paths):
        """Each answer has this player's generated name, and no typed one."""
        for path in paths:
            answer = await http.get(path, headers={"Authorization": f"Bearer {reader.token}"})
            text = await answer.text()
            assert TYPED not in text and generated_name(shown.id) in text, (path, text)

    return check


async def test_a_tournament_and_all_that_follows_from_it(site, check, pupils):
    host, ann, bob = pupils
    cup = await Cup.of(
        site, ann, organiser=host, rounds=1, spectator_delay_s=0, generated_names=True
    )
    async with cup.follow(ann, live=True) as screen:
        await cup.do("join", bob)
        await bob.request("PATCH", "/api/me", {"name": f"{TYPED} again"})
        await check(ann, host, cup.path)
        await cup.do("start")
        heat = await cup.heat_of(ann)
        async with host.wire(heat, "watch") as spectator, bob.wire(heat) as seat:
            await screen.next("live")
            await cup.play(ann, after_s=1)
            await cup.do("end-round")
            _, you = await pushed(screen, state="over")
            for wire in (screen, spectator, seat):
                heard = json.dumps(await wire.everything_so_far())
                assert TYPED not in heard and generated_name(bob.id) in heard
    assert you["you"]["name"] == generated_name(ann.id)

    race = f"/api/races/{heat}"
    rematch = await bob.post(f"{race}/rematch")
    ghost = await host.post(f"{race}/ghost", {"player": ann.id})
    async with site.racing(ghost, host) as (seat,):
        await seat.play(site.line_for(ghost)[0])
        await seat.resign()
    series = f"/api/series/{heat}"
    await check(bob, ann, cup.path, f"{cup.path}?format=csv", "/api/me/tournaments", f"/t/{cup.id}")
    await check(bob, ann, race, f"{race}/replay", f"/replay/{heat}", series, f"{series}?format=csv")
    await check(bob, ann, f"/api/races/{rematch}", f"/api/races/{ghost}")
    await check(bob, host, f"{race}/ghost/{ann.id}")
    assert (await ann.get("/api/me"))["name"] == ann.name


async def test_whoever_sits_down_at_a_rematch_is_never_announced_as_typed(site, pupils):
    host, ann, bob = pupils
    cup = await Cup.of(site, ann, bob, organiser=host, generated_names=True)
    await cup.round({ann: 2})
    played = await cup.heat_of(ann)
    rematch = await ann.post(f"/api/races/{played}/rematch")
    async with ann.wire(rematch) as first:
        await first.race()
        await host.request("POST", f"/api/races/{rematch}/queue")
        await first.race(lambda race: race["queue"])
        heard = json.dumps(first.heard)
    assert TYPED not in heard and generated_name(host.id) in heard


@pytest.mark.parametrize("by_club", [False, True])
async def test_turning_it_on_and_off_reaches_a_round_under_way(site, pupils, by_club):
    host, ann, bob = pupils
    club = await Club.of(host, ann, bob)
    cup = await Cup.of(site, ann, bob, organiser=host, club=club.id if by_club else None)
    await cup.do("start")
    async with cup.follow(ann) as page, ann.wire(await cup.heat_of(ann)) as seat:
        await seat.next("board")
        for on in (True, False):
            await (club if by_club else cup).edit(generated_names=on)
            names = {generated_name(p.id) if on else p.name for p in (ann, bob)}
            race = await seat.race(lambda race, on=on: race["generated_names"] == on)
            table, _ = await pushed(page, **{"club_" * by_club + "generated_names": on})
            assert {each["name"] for each in race["players"]} == names
            assert {each["name"] for each in table["standings"]} == names


async def test_a_club_covers_what_was_played_before_it_chose(site, check, pupils):
    host, ann, bob = pupils
    club = await Club.of(host, ann, bob)
    attempt = await club.daily(ann)
    await site.win(attempt, ann)
    async with site.racing(await club.daily(bob), bob) as (seat,):
        await seat.play(site.line_for(attempt)[0])
        await seat.resign()
    cup = await Cup.of(site, ann, bob, organiser=host, club=club.id, rounds=1)
    await cup.round({ann: 3})
    heat = await cup.heat_of(ann)
    await ann.post(f"/api/races/{heat}/rematch")
    assert await cup.champions() == [ann.name]
    site.clock.set("2030-07-02T12:00:00")

    await club.edit(generated_names=True)
    tables = [club.path + rest for rest in ("", "/leaderboard/2030-06-15", "/season/2030-06")]
    for reader in (ann, bob):
        await check(reader, bob, *tables, *(f"{path}?format=csv" for path in [*tables, cup.path]))
    await check(bob, ann, f"{club.path}/seasons", f"{club.path}/tournaments", cup.path)
    await check(
        bob, ann, f"/api/races/{attempt}/replay", f"/api/races/{heat}", f"/api/series/{heat}"
    )


async def test_a_deleted_player_is_shown_as_one_and_nothing_is_left_behind(site, redis, pupils):
    host, ann, bob = pupils
    club = await Club.of(host, ann, bob, generated_names=True)
    cup = await Cup.of(site, ann, bob, organiser=host, club=club.id, generated_names=True)
    await cup.round({ann: 2})
    heat = await cup.heat_of(ann)
    await bob.request("DELETE", "/api/me")
    names = {each["name"] for each in (await ann.race(heat))["players"]}
    assert names == {generated_name(ann.id), "Deleted player"}

    public = await Cup.of(site, organiser=host, generated_names=True)
    await public.do("cancel")
    await host.request("DELETE", club.path)
    await eventually(lambda: len(redis.keys("*generated-names*")) == 1, "the club's keys to go")
    assert redis.pttl(*redis.keys("*generated-names*")) > 0
