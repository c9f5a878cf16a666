"""A club's days and seasons, when a membership passes to another player."""

import pytest

from saratoga._daily.rules import DailyResult
from saratoga._daily.store.results import Results
from saratoga._history.store import PastGames
from saratoga._platform.errors import Unavailable
from saratoga._races.store import keys
from tests.server.clubs.handovers import merge, move, points
from tests.server.clubs.test_club_dailies import give_up
from tests.support.clubs import Club
from tests.support.people import GAME, eventually, refused


async def winners(club, day="today"):
    return [row["player"] for row in (await club.get(f"/leaderboard/{day}"))["entries"]]


async def test_results_and_titles_follow_and_go_with_the_new_account(site, clock, ada, ben, cy):
    club, other = await Club.of(ada, ben), await Club.of(ada, ben)
    for race_id in (await club.daily(ben), await other.daily(ben), await ben.ranked("daily")):
        await site.win(race_id, ben)
    await give_up(site, club, ada)
    clock.set("2030-07-02T12:00:00")
    await give_up(site, club, ben)

    async def champions():
        return [who["id"] for who in (await club.get("/seasons"))["seasons"][0]["champions"]]

    assert await champions() == [ben.id]
    assert (await club.get(f"/members/{ben.id}/merge"))["member"]["dailies"] == 2
    await move(club, ben, cy)
    assert await points(other) == {ben.id: 1}
    public = await ada.get(f"/api/leaderboard/{GAME}/2030-06-15")
    assert [row["player"] for row in public["entries"]] == [ben.id]
    await ben.request("DELETE", "/api/me")
    assert await points(club) == {cy.id: 2, ada.id: 0}
    assert (await points(club, "2030-07"), await champions()) == ({cy.id: 0}, [cy.id])
    assert (await club.get("/leaderboard/2030-06-15", by=cy))["you"]["rank"] == 1
    await cy.request("DELETE", "/api/me")
    assert (await points(club), await champions()) == ({ada.id: 0}, [])


@pytest.mark.parametrize("first_stays", [True, False])
async def test_the_first_attempt_counts_and_nobody_loses_a_point(
    site, redis, ada, ben, cy, first_stays
):
    club = await Club.of(ada, ben, cy)
    await give_up(site, club, ben)
    await site.win(await club.daily(cy), cy, after_s=60)
    await site.win(await club.daily(ada), ada)
    assert await points(club) == {ada.id: 3, cy.id: 2, ben.id: 0}
    giver, taker = (cy, ben) if first_stays else (ben, cy)
    await merge(club, giver, taker)
    assert (await points(club), await winners(club)) == ({ada.id: 3, taker.id: 0}, [ada.id])
    assert (await club.get(by=taker))["today"]["played"] == "lost"

    await site.features.players.accounts.ban(taker.id)
    assert await points(club) == {ada.id: 1}
    await site.features.players.accounts.unban(taker.id)
    assert await points(club) == {ada.id: 3, taker.id: 0}

    await ada.request("DELETE", club.path)

    async def erased():
        return not [key for key in redis.keys(f"*{club.id}*") if redis.ttl(key) < 0]

    await eventually(erased)
    for kind in ("result-index", "daily-results", "club-moved"):
        assert not redis.keys(f"*{kind}*")


async def test_an_attempt_left_running_is_the_days_attempt(site, ada, ben, cy):
    club = await Club.of(ada, ben, cy)
    async with site.racing(await club.daily(ben), ben):
        pass
    await site.win(await club.daily(cy), cy)
    await merge(club, ben, cy)
    assert (await points(club), await winners(club)) == ({cy.id: 0}, [])


async def test_a_move_gives_no_second_attempt_and_spends_none(site, clock, ada, ben, cy):
    club = await Club.of(ada, ben)
    await site.win(await club.daily(ben), ben)
    await move(club, ben, cy)
    assert (await refused(club.daily(cy))).code == "forbidden"
    today = (await club.get(by=cy))["today"]
    assert (today["played"], today["attempt"]) == ("won", None)

    clock.set("2030-06-16T12:00:00")
    await club.daily(cy)  # Opened, but not started.
    await move(club, cy, ben)
    await site.win(await club.daily(ben), ben)
    assert await points(club) == {ben.id: 2}


@pytest.mark.parametrize("expired", [False, True])
async def test_a_ruling_reaches_a_moved_win(strict_site, redis, expired):
    ada, ben, cy = await strict_site.people("Ada", "Ben", "Cy")
    club, rulings = await Club.of(ada, ben), strict_site.features.rulings
    await strict_site.win(race_id := await club.daily(ben), ben)
    await move(club, ben, cy)
    if expired:
        redis.delete(keys.race(race_id))
    assert await points(club) == {}
    assert [held.race for held in await rulings.held()] == [race_id]
    for counts in (True, False, True):
        await rulings.rule_on(race_id, counts=counts)
        assert await points(club) == ({cy.id: 1} if counts else {})
        [[game]] = [page async for page in PastGames(strict_site.database, ben.id).pages()]
        assert game.held != counts
    assert not redis.keys("*moderation-items*")


async def test_a_ruling_does_not_bring_back_what_went_with_the_new_account(site, ada, ben, cy):
    club = await Club.of(ada, ben)
    await site.win(race_id := await club.daily(ben), ben)
    await move(club, ben, cy)
    await cy.request("DELETE", "/api/me")
    for counts in (False, True):
        await site.features.rulings.rule_on(race_id, counts=counts)
    assert await points(club) == {}


async def test_a_ruling_that_a_move_overtakes_follows_it(site, monkeypatch, ada, ben, cy):
    club, put = await Club.of(ada, ben), Results.put
    await site.win(race_id := await club.daily(ben), ben)
    race = await site.races.get(race_id)
    race.seats[0].held, race.seats[0].rulings = True, 1

    async def late(*arguments):
        monkeypatch.setattr(Results, "put", put)
        await move(club, ben, cy)
        return await put(*arguments)

    monkeypatch.setattr(Results, "put", late)
    await site.features.daily.service.save(DailyResult.of(race, race.seats[0]))
    assert await points(club) == {}
    assert await site.features.daily.results.all_of(ben.id) == []


@pytest.mark.parametrize(
    "step",
    [
        "saratoga._daily.store.results.Results.put",
        "saratoga._daily.store.results.Results.index",
        "saratoga._daily.service.remove_results",
        "saratoga._daily.service.Dailies.update_row",
        "saratoga._clubs.handover.store.HandoverStore.end",
    ],
)
async def test_a_merge_that_is_cut_off_is_finished(site, redis, monkeypatch, ada, ben, cy, step):
    async def die(*_, **__):
        raise Unavailable

    club = await Club.of(ada, ben, cy)
    await site.win(await club.daily(ben), ben)
    with monkeypatch.context() as patch:
        patch.setattr(step, die)
        assert (await refused(merge(club, ben, cy))).code == "unavailable"
        assert (await refused(club.daily(cy))).code in ("unavailable", "forbidden")
    await club.join(ben)  # Which stops the club from seeing him out.
    site.clock.skip(6)

    async def finished():
        return not redis.keys("*club-handover*")

    await eventually(finished)
    assert (await points(club), await winners(club)) == ({cy.id: 1}, [cy.id])
