"""A rematch is what its button says, and a latecomer gets a seat."""

from itertools import count

from saratoga_engine import solve
from tests.support.people import DEAL, GAME, refused, seat_of


def rematch(person, race):
    return person.post(f"/api/races/{race['id']}/rematch")


async def test_it_keeps_the_host_and_the_seats_and_still_starts_by_itself(site, ada, ben):
    race_id = await ada.create_race(GAME, seats=32, grace_s=45)
    async with ada.join(race_id) as host, ben.join(race_id) as guest:
        await host.send("start")
        await host.resign()
        await guest.resign()
        played = await guest.finished()
    lobby = await ben.race(await rematch(ben, played))
    assert (lobby["host"], lobby["seats"], lobby["grace_s"]) == (ada.id, 32, 45)
    assert (await site.win(lobby["id"], ben, ada))["round"] == 2


async def test_after_a_ghost_race_it_is_the_same_ghost_on_the_same_cards(site, ada, ben):
    first = await site.win(await ada.create_race(GAME, seats=1), ada, after_s=100)
    race_id = await ben.post(f"/api/races/{first['id']}/ghost", {"player": ada.id})
    async with site.racing(race_id, ben) as [seat]:
        await seat.play(*site.line_for(race_id)[:-1])
        await seat.send("end")  # Before the ghost has moved.
        played = await seat.finished()
    assert [player["place"] for player in played["players"]] == [2, 1]
    assert played["ended_by"] == ben.id
    again = await site.win(await rematch(ben, played), ben)
    ghost = again["players"][1]
    assert (again["deal"], ghost["name"], ghost["ghost"]) == (first["deal"], "Ada", True)
    assert ghost["time_ms"] == seat_of(first, ada)["time_ms"]
    table = (await ben.get(f"/api/series/{race_id}"))["standings"]
    assert {row["name"]: (row["ghost"], row["rounds"]) for row in table} == {
        "Ada": (True, [2, 1]),
        "Ben": (False, [0, 2]),
    }


async def test_after_the_opponent_is_deleted_it_waits_for_another(site, ada, ben, cy):
    played = await site.win(await site.pair(ada, ben), ada, ben)
    await ben.request("DELETE", "/api/me")
    lobby = await ada.race(await rematch(ada, played))
    assert (lobby["seats"], lobby["min_players"], lobby["ranked"]) == (2, 2, False)
    assert len((await site.win(lobby["id"], cy, ada))["players"]) == 2


async def test_every_round_leads_to_the_current_one_though_a_lobby_expires(site, ada, ben, clock):
    first = await site.win(await ada.create_race(GAME), ada, ben)

    async def current():
        return (await ada.get(f"/api/races/{first['id']}/current"))["id"]

    assert await current() == first["id"]
    second = await site.win(await rematch(ada, first), ada, ben)
    unused = await rematch(ada, second)
    assert await current() == unused
    clock.skip(1801)
    assert await current() == second["id"]
    assert unused != await rematch(ben, second) == await current()


async def test_a_latecomer_is_seated_in_the_next_round(site, ada, ben, cy):
    race_id = await ada.create_race(GAME)
    queue = f"/api/races/{race_id}/queue"
    async with site.racing(race_id, ada, ben) as seats:
        assert [who["name"] for who in (await cy.request("POST", queue))["queue"]] == ["Cy"]
        assert (await cy.request("DELETE", queue))["queue"] == []
        await cy.request("POST", queue)
        for seat in seats:
            await seat.resign()
    lobby = await ada.race(await rematch(ada, {"id": race_id}))
    assert [player["name"] for player in lobby["players"]] == ["Ada", "Ben", "Cy"]
    assert (await refused(cy.request("POST", queue))).code == "not_running"


async def test_a_newcomer_takes_the_seat_of_someone_who_never_came(site, ada, ben, cy, clock):
    lobby = await rematch(ada, await site.win(await ada.create_race(GAME), ada, ben))
    async with ada.join(lobby), cy.watch(lobby) as waiting:
        await cy.request("POST", f"/api/races/{lobby}/queue")
        clock.skip(20)
        await waiting.until(lambda: waiting.race["players"][1]["id"] == cy.id)
    assert lobby not in [race["id"] for race in (await ben.get("/api/me"))["races"]]


async def test_nobody_can_queue_for_a_match_or_a_game_for_one(site, ada, ben, cy):
    for race_id in (await site.pair(ada, ben), await ada.create_race(GAME, seats=1)):
        assert (
            await refused(cy.request("POST", f"/api/races/{race_id}/queue"))
        ).code == "forbidden"


async def test_a_refused_bot_adds_no_seat(ada, ben):
    hopeless = next(n for n in count(1) if solve("bucket", n, 500).verdict == "lost")
    for game, deal, seats in (("bucket", hopeless, 2), (GAME, DEAL, 3)):
        race_id = await ada.create_race(game, deal=deal)
        async with ada.wire(race_id) as host, ben.join(race_id):
            await host.send("add_bot", pace="easy", grow=True)
            await host.everything_so_far()
        race = await ada.race(race_id)
        assert race["seats"] == len(race["players"]) == seats


async def test_a_recording_of_a_persons_public_win_can_be_raced(site, ada, ben, cy):
    pacer = f"/api/pacer/{GAME}"
    await site.win(await ada.create_race(GAME, seats=1), ada, after_s=100)
    await site.win(await ada.ranked("daily"), ada, after_s=100)
    assert (await refused(cy.post(pacer))).code == "not_found"
    for winner, loser, after_s in ((ada, ben, 50), (ben, ada, 400)):
        await site.win(await site.pair(winner, loser), winner, loser, after_s=after_s)
    await site.win(await cy.create_race(GAME, seats=1), cy, after_s=300)
    assert (await cy.race(await cy.post(pacer)))["players"][1]["name"] == "Ben"
    await ben.request("DELETE", "/api/me")
    assert (await cy.race(await cy.post(pacer)))["players"][1]["name"] == "Ada"
