"""Leagues, added up from tournaments that are really played."""

import asyncio
import csv
import io

import pytest

from saratoga._clubs.leagues import rules, service, store
from saratoga._tournaments.store import TournamentStore
from tests.server.clubs.test_club_events import begin, hold
from tests.server.moderation.test_admin import admin  # noqa: F401 - A fixture.
from tests.support.clubs import Club
from tests.support.people import eventually, refused

TERM = {"name": "Summer term", "first_day": "2030-06-10", "last_day": "2030-06-20"}


@pytest.fixture
async def club(site, ada, ben, cy):
    site.clock.set("2030-06-12T12:00:00")
    return await Club.of(ada, ben, cy)


async def make(club, by=None, **terms):
    made = await (by or club.founder).post(f"{club.path}/leagues", TERM | terms)
    return f"/leagues/{made}"


async def until(club, tournament, **wanted):
    async def reached():
        shown = await club.founder.get(f"/api/tournaments/{tournament}")
        return wanted.items() <= (shown | {"scored": len(shown["standings"][0]["rounds"])}).items()

    await eventually(reached, str(wanted))


async def play(site, heat, winners, idle=()):
    """The winners finish in order. The idle take their seats and resign."""
    async with site.racing(heat, *winners, *idle) as seats:
        for seat in seats[len(winners) :]:
            await seat.send("resign")
        for seat in seats[: len(winners)]:
            site.clock.skip(2)
            await seat.play(*site.line_for(heat))


async def evening(site, club, *winners, idle=(), absent=(), rounds=1):
    """Plays its first round."""
    tournament = await hold(club, rounds=rounds, pause_s=600)
    await play(site, await begin(club, tournament, *winners, *idle, *absent), winners, idle)
    if absent:
        await club.founder.request("POST", f"/api/tournaments/{tournament}/end-round")
    await until(club, tournament, scored=1)
    return tournament


async def table(club, league):
    rows = (await club.get(league))["standings"]
    return sorted((row["rank"], row["name"], row["points"], row["played"]) for row in rows)


async def test_evenings_add_up_and_the_best_so_many_count(site, club, ada, ben, cy):
    first = await evening(site, club, ada, ben, cy)
    league = await make(club)
    assert await table(club, league) == [(1, "Ada", 3, 1), (2, "Ben", 2, 1), (3, "Cy", 1, 1)]
    second = await evening(site, club, ben, ada)
    assert await table(club, league) == [(1, "Ada", 4, 2), (1, "Ben", 4, 2), (3, "Cy", 1, 1)]
    await ada.request("PATCH", club.path + league, {"best": 1})
    assert await table(club, league) == [(1, "Ada", 3, 2), (2, "Ben", 2, 2), (3, "Cy", 1, 1)]
    made_up = await club.get(f"{league}/players/{ada.id}", by=cy)
    assert made_up["points"] == 3
    results = [(r["tournament"], r["day"], r["points"], r["counted"]) for r in made_up["results"]]
    assert results == [(first, "2030-06-12", 3, True), (second, "2030-06-12", 1, False)]
    page = await club.get(f"{league}?offset=1&limit=1", by=cy)
    assert (page["total"], page["tournaments"], page["you"]["rank"]) == (3, 2, 3)
    assert [row["name"] for row in page["standings"]] == ["Ben"]
    await ada.request("PATCH", club.path + league, {"best": None})
    assert (await club.get(league))["you"]["points"] == 4


async def test_coming_earns_a_point_and_equals_do_not_beat_each_other(site, club, ada, ben, cy):
    [dee] = await site.people("Dee")
    await club.join(dee)
    await evening(site, club, ada, idle=[ben, cy], absent=[dee])
    assert await table(club, await make(club)) == [
        (1, "Ada", 4, 1),
        (2, "Ben", 1, 1),
        (2, "Cy", 1, 1),
    ]


async def test_a_tournament_belongs_to_the_local_day_of_its_first_round(site, club, ada, ben):
    await club.edit(time_zone="Pacific/Auckland")
    league = await make(club, first_day="2030-06-14", last_day="2030-06-15")
    for instant, count in (("13T11:50", 0), ("13T12:00", 1)):
        site.clock.set(f"2030-06-{instant}:00")
        await evening(site, club, ada, ben)
        assert (await club.get(league))["tournaments"] == count
    site.clock.set("2030-06-15T11:59:00")
    heat = await begin(club, late := await hold(club), ada, ben)
    site.clock.skip(120)

    async def state():
        shown, [listed] = await club.get(league), (await club.get("/leagues"))["leagues"]
        assert listed["over"] == shown["over"]
        return shown["tournaments"], shown["running"], shown["over"]

    assert await state() == (1, 1, False)
    await play(site, heat, [ben, ada])
    await until(club, late, state="over")
    await evening(site, club, ada, ben)
    assert await state() == (2, 0, True)
    await club.edit(time_zone="UTC")
    assert await state() == (2, 0, False)


async def test_a_cancelled_or_wholly_void_tournament_does_not_count(site, club, ada, ben):
    league, cancelled = await make(club), await evening(site, club, ada, ben, rounds=2)
    assert await table(club, league) == []
    await ada.request("POST", f"/api/tournaments/{cancelled}/cancel")
    assert (await club.get(league))["tournaments"] == 0
    void = f"/api/tournaments/{await evening(site, club, ada, ben)}/rounds/1/void"
    whole = await table(club, league)
    await ada.request("PUT", void, {"reason": "Fire alarm"})
    assert ((await club.get(league))["tournaments"], await table(club, league)) == (0, [])
    await ada.request("DELETE", void)
    assert await table(club, league) == whole == [(1, "Ada", 2, 1), (2, "Ben", 1, 1)]


async def test_it_follows_corrections_names_bans_and_deletions(site, club, ada, ben, cy):
    league, tournament = await make(club), await evening(site, club, ada, ben, cy)
    await table(club, league)
    news = (await club.get())["news"]
    correction = {"points": 9, "reason": "Her phone froze"}
    await ada.request("PUT", f"/api/tournaments/{tournament}/rounds/1/points/{cy.id}", correction)
    assert (await club.get())["news"] > news
    await ada.request("PATCH", f"{club.path}/members/{cy.id}", {"name": "Cynthia"})
    await club.remove(cy)
    whole = [(1, "Cynthia", 3, 1), (2, "Ada", 2, 1), (3, "Ben", 1, 1)]
    assert await table(club, league) == whole
    await site.features.players.accounts.ban(ben.id)
    assert await table(club, league) == [(1, "Cynthia", 2, 1), (2, "Ada", 1, 1)]
    await site.features.players.accounts.unban(ben.id)
    assert await table(club, league) == whole
    await cy.request("DELETE", "/api/me")
    assert await table(club, league) == [(1, "Ada", 2, 1), (2, "Ben", 1, 1)]
    await club.edit(generated_names=True)
    assert not {"Ada", "Ben"} & {name for _, name, *_ in await table(club, league)}


async def test_it_follows_a_ruling_and_a_merge(site, club, ada, ben, cy, admin):  # noqa: F811
    league, first = await make(club), await evening(site, club, ben, ada)
    await evening(site, club, cy, ada)
    assert await table(club, league) == [(1, "Ada", 2, 2), (1, "Ben", 2, 1), (1, "Cy", 2, 1)]
    [heat] = (await ada.get(f"/api/tournaments/{first}"))["heats"]
    await admin("strike", heat, "--player", ben.id)
    assert await table(club, league) == [(1, "Ada", 3, 2), (2, "Cy", 2, 1), (3, "Ben", 1, 1)]
    await ada.request("POST", f"{club.path}/members/{cy.id}/merge", {"into": ben.id})
    assert await table(club, league) == [(1, "Ada", 3, 2), (1, "Ben", 3, 2)]


async def test_another_process_scores_only_what_has_changed(
    site, serve, club, ada, ben, monkeypatch
):
    league = await make(club)
    first, _ = [await evening(site, club, ada, ben) for _ in range(2)]
    await table(club, league)
    correction = {"points": 9, "reason": "His phone froze"}
    await ada.request("PUT", f"/api/tournaments/{first}/rounds/1/points/{ben.id}", correction)
    other, scored, field = await serve(), [], TournamentStore.field
    monkeypatch.setattr(
        TournamentStore, "field", lambda s, e: scored.append(e.tournament.id) or field(s, e)
    )
    asks = [ada.via(other.url).get(club.path + league) for _ in range(3)]
    for shown in [*await asyncio.gather(*asks), await club.get(league)]:
        assert [(row["rank"], row["points"]) for row in shown["standings"]] == [(1, 3), (1, 3)]
    assert scored == [first]


async def test_the_spreadsheet_has_a_column_for_each_evening(site, http, club, ada, ben, cy):
    for instant, order in (("12T19", [ada, ben]), ("13T10", [ada, cy]), ("13T19", [cy, ben])):
        site.clock.set(f"2030-06-{instant}:00:00")
        await evening(site, club, *order)
    path = f"{club.path}{await make(club)}?format=csv"
    reply = await http.get(path, headers={"Authorization": f"Bearer {ben.token}"})
    assert "Summer term, 2030-06-13.csv" in reply.headers["Content-Disposition"]
    assert [row[:-2] for row in csv.reader(io.StringIO(await reply.text("utf-8-sig")))] == [
        ["Place", "Name", "Points", "Played", "2030-06-12", "2030-06-13", "2030-06-13, no. 2"],
        ["1", "Ada", "4", "2", "2", "2", ""],
        ["2", "Cy", "3", "2", "", "1", "2"],
        ["3", "Ben", "2", "2", "1", "", "1"],
    ]


async def test_only_members_read_and_only_organisers_write(site, club, ada, ben):
    league, [stranger] = await make(club), await site.people("Dee")
    path = club.path + league
    for where in (f"{club.path}/leagues", path, f"{path}?format=csv", f"{path}/players/{ada.id}"):
        assert (await refused(stranger.get(where))).code == "forbidden"
    for attempt in (make(club, ben), ben.request("PATCH", path, {}), ben.request("DELETE", path)):
        assert (await refused(attempt)).code == "forbidden"
    elsewhere = (await Club.of(stranger)).path + league
    for method in ("GET", "PATCH", "DELETE"):
        assert (await refused(stranger.request(method, elsewhere))).code == "not_found"
    await ada.request("DELETE", path)
    assert (await refused(ada.get(path))).code == "not_found"
    assert (await club.get("/leagues"))["leagues"] == []


async def test_bad_terms_are_refused_by_name(club, ada):
    league = await make(club, first_day=" ２０３０-06-10 ")
    for terms, cause in (
        ({"name": " "}, "name"),
        ({"first_day": "2030-02-30"}, "first_day"),
        ({"last_day": "20/06/2030"}, "last_day"),
        ({"last_day": "2030-06-09"}, "before its first"),
        ({"best": 0}, "best"),
    ):
        for attempt in (make(club, **terms), ada.request("PATCH", club.path + league, terms)):
            refusal = await refused(attempt)
            assert (refusal.code, cause in str(refusal)) == ("bad_message", True)
    [listed] = (await club.get("/leagues"))["leagues"]
    assert TERM.items() <= listed.items()


async def test_the_limit_holds_under_a_rush(club, monkeypatch):
    for module in (rules, service, store):
        monkeypatch.setattr(module, "MAX_LEAGUES", 3)
    made = await asyncio.gather(*(make(club) for _ in range(5)), return_exceptions=True)
    assert [each.code for each in made if isinstance(each, Exception)] == ["forbidden"] * 2
    assert len((await club.get("/leagues"))["leagues"]) == 3


async def test_leagues_are_erased_with_their_club(site, redis, club, ada, ben):
    await evening(site, club, ada, ben)
    await table(club, await make(club))
    assert redis.keys(f"*club-scores:{club.id}")
    await ada.request("DELETE", club.path)
    await eventually(lambda: not redis.keys(f"*:{club.id}*"))
