"""From creating a race to its start."""

import pytest

from tests.support.people import DEAL, GAME, eventually, refused, seat_of


@pytest.mark.parametrize(
    ("options", "seats", "hints", "time_limit_s"),
    [
        ({}, 2, False, 900),
        ({"seats": 1}, 1, True, None),
        ({"seats": 32, "hints": True, "time_limit_s": 7200}, 32, True, 7200),
        ({"seats": 1, "hints": False, "time_limit_s": 1, "novel": []}, 1, False, 1),
    ],
)
async def test_defaults(ada, options, seats, hints, time_limit_s):
    race = await ada.race(await ada.create_race(GAME, **options))
    assert (race["seats"], race["hints"], race["time_limit_s"]) == (seats, hints, time_limit_s)
    assert (race["state"], race["host"], race["deal"]) == ("waiting", ada.id, None)
    assert not race["public"] and not race["ranked"]
    assert [player["id"] for player in race["players"]] == [ada.id]


async def test_the_cards_come_only_when_the_countdown_ends(serve, clock):
    site = await serve(countdown=30)
    ada, ben = await site.people("Ada", "Ben")
    race_id = await ada.create_race(GAME, deal=DEAL)
    async with ada.wire(race_id) as first, ben.wire(race_id) as second:
        assert (await first.next())["type"] == "race"
        await first.send("ready")
        await second.send("ready")
        race = await first.race(lambda race: race["state"] == "countdown")
        assert race["deal"] is None
        assert race["ends_at"] - race["starts_at"] == 900_000
        await first.move(1, "S")
        assert (await first.next("error"))["code"] == "not_running"
        assert not [message for message in first.heard if message["type"] == "board"]
        clock.skip(30)
        boards = [await wire.next("board") for wire in (first, second)]
        assert boards[0]["seq"] == 0 and boards[0]["board"] == boards[1]["board"]
        race = await ada.race(race_id)
        assert (race["deal"], seat_of(race, ada)["home"]) == (DEAL, 1)


async def test_thirty_two_can_race_and_the_next_is_refused(site):
    *people, late = await site.people(*map(str, range(33)))
    race_id = await people[0].create_race(GAME, seats=32)
    async with site.racing(race_id, *people) as seats:
        assert len({str(seat.board) for seat in seats}) == 1
        async with late.wire(race_id) as wire:
            assert (await wire.next())["code"] == "race_full"
            assert await wire.close_code() == 1000


async def test_disconnecting_clears_ready(ada):
    race_id = await ada.create_race(GAME)
    async with ada.wire(race_id) as wire:
        await wire.send("ready")
        await wire.race(lambda race: seat_of(race, ada)["ready"])

    async def away():
        seat = seat_of(await ada.race(race_id), ada)
        return not seat["connected"] and not seat["ready"]

    await eventually(away)


async def test_resigning_frees_the_seat_and_passes_on_hosting(ada, ben, cy):
    race_id = await ada.create_race(GAME)
    async with ada.wire(race_id) as host, ben.wire(race_id) as guest:
        await guest.race()
        await host.send("resign")
        await host.race(lambda race: race["host"] == ben.id)
        assert await host.close_code() == 1000
        assert (await guest.race(lambda race: len(race["players"]) == 1))["host"] == ben.id
        async with cy.join(race_id) as seat:
            assert len(seat.race["players"]) == 2


async def test_hosting_passes_on_from_a_host_who_stays_away(ada, ben, clock):
    race_id = await ada.create_race(GAME, seats=3)
    async with ben.join(race_id) as seat:
        assert seat.race["host"] == ada.id
        clock.skip(21)
        await seat.until(lambda: seat.race["host"] == ben.id)


async def test_resigning_in_the_countdown_returns_to_the_lobby(serve):
    site = await serve(countdown=30)
    ada, ben = await site.people("Ada", "Ben")
    race_id = await ada.create_race(GAME)
    async with ada.wire(race_id) as host, ben.wire(race_id) as guest:
        await host.send("ready")
        await guest.send("ready")
        await host.race(lambda race: race["state"] == "countdown")
        await guest.send("resign")
        race = await host.race(lambda race: race["state"] == "waiting")
        assert race["starts_at"] is None


async def test_only_an_empty_lobby_is_deleted_after_thirty_minutes(ada, ben, clock, redis):
    empty, attended = await ada.create_race(GAME), await ben.create_race(GAME)
    async with ben.join(attended), ada.wire(empty, "watch") as spectator:
        await spectator.race()
        clock.skip(29 * 60)
        await ada.race(empty)
        clock.skip(61)
        assert (await spectator.next("error"))["code"] == "no_such_race"
        assert not redis.keys(f"*race:{empty}*")
        assert (await ada.race(attended))["state"] == "waiting"


async def test_the_host_starts_with_those_present(ada, ben, cy):
    race_id = await ada.create_race(GAME, seats=8)
    async with cy.join(race_id):
        pass
    async with ada.join(race_id) as host, ben.join(race_id) as guest:
        await host.until(lambda: [p["connected"] for p in host.race["players"]] == [1, 0, 1])
        await guest.send("start")
        assert (await guest.receive("error"))["code"] == "forbidden"
        await host.send("start")
        await guest.until(lambda: guest.board is not None)
        assert [player["id"] for player in guest.race["players"]] == [ada.id, ben.id]


async def test_a_removed_player_is_told_and_cannot_return(ada, ben):
    race_id = await ada.create_race(GAME)
    async with ada.join(race_id) as host, ben.wire(race_id) as guest:
        await guest.race()
        await host.send("kick", player=ben.id)
        error = await guest.next("error")
        assert (error["code"], error["removed"]) == ("forbidden", True)
        await guest.close_code()
    async with ben.wire(race_id) as guest:
        assert (await guest.next())["code"] == "forbidden"


async def test_a_race_is_listed_only_if_public_and_running(site, ada, ben):
    unlisted, listed = await ada.create_race(GAME), await ada.create_race(GAME, seats=5)
    async with ada.join(listed) as host:
        await host.send("configure", seats=2, public=True)
        await host.until(lambda: host.race["public"])
    assert (await ada.get("/api/races"))["races"] == []
    async with site.racing(unlisted, ada, ben), site.racing(listed, ada, ben) as seats:
        assert [race["id"] for race in (await ada.get("/api/races"))["races"]] == [listed]
        for seat in seats:
            await seat.send("resign")
        await seats[0].finished()
        assert (await ada.get("/api/races"))["races"] == []


@pytest.mark.parametrize("race_id", ["bbbbbbbbbbbbbb", "nonsense", "a:b*"])
async def test_an_unknown_race(ada, race_id):
    assert (await refused(ada.race(race_id))).code == "no_such_race"
    for hello in ("join", "watch"):
        async with ada.wire(race_id, hello) as wire:
            assert (await wire.next())["code"] == "no_such_race"
            await wire.close_code()


async def test_a_wrong_token(ada):
    race_id = await ada.create_race(GAME)
    ada.token += "x"
    assert (await refused(ada.create_race(GAME))).code == "bad_token"
    async with ada.wire(race_id) as wire:
        assert (await wire.next())["code"] == "bad_token"
