"""The ladder, through a real server."""

import asyncio
from contextlib import suppress
from itertools import count
from random import Random

import pytest

from saratoga._ladder import rules, service
from saratoga._platform.errors import Unavailable
from saratoga._races.rules import bots, seating
from saratoga._races.rules.bots import Form
from saratoga_engine import Game
from tests.server.races.doomed import deliver_again, doomed_process
from tests.support.people import GAME, eventually, refused

LADDER = f"/api/ladder/{GAME}"
CLEARS_IN_100_S, STUCK_AT_3 = Form(100_000, None), Form(100_000, 3)


@pytest.fixture
def opponents(monkeypatch):
    """Fixes how the next opponents' games go."""
    return lambda form: monkeypatch.setattr(bots, "draw_form", lambda skill, dice: form)


async def levels(person, of=None):
    return (await person.get(f"/api/players/{(of or person).id}/levels"))["levels"]


async def stop_at(site, person, home=0):
    """Plays the next ladder race until so many cards are home, and resigns."""
    race_id = await person.post(LADDER)
    async with site.racing(race_id, person) as [seat]:
        game = Game(GAME, seat.race["deal"])
        for move in site.line_for(race_id):
            if game.home < home:
                game.play(move)
        await seat.play(*game.moves)
        await seat.resign()
        return await seat.finished()


async def rival_in(person, race_id):
    return (await person.race(race_id))["players"][1]


async def test_a_lone_player_climbs_until_the_bots_are_as_quick(site, ada, ben, monkeypatch):
    dice = Random(1)
    monkeypatch.setattr(service, "Random", lambda: dice)
    rungs, names = [], set()
    for _ in range(10):
        race = await site.win(await ada.post(LADDER), ada, after_s=75)
        own, bot = race["players"]
        rung = race["rung"]
        assert (race["kind"], race["ranked"], race["hints"]) == ("ladder", False, False)
        assert (bot["bot"], bot["ghost"]) == (True, False)
        assert rung["after"] == rung["if_won" if own["place"] == 1 else "if_lost"]
        rungs.append(rung)
        names.add(bot["name"])
    assert [rung["level"] for rung in rungs[1:]] == [rung["after"] for rung in rungs[:-1]]
    assert rungs[0]["level"] == 10 and rungs[-1]["after"] > 30 and len(names) > 3
    assert await levels(ben, ada) == {GAME: {"level": rungs[-1]["after"], "races": 10}}
    assert (await ada.get("/api/me"))["ratings"] == {}


@pytest.mark.parametrize(("lead", "after"), [(-1, 4), (0, 11), (1, 16)])
async def test_a_stuck_bot_is_beaten_by_cards_home(site, ada, opponents, lead, after):
    opponents(STUCK_AT_3)
    race = await stop_at(site, ada, Game(GAME, 1).home + 3 + lead)
    assert race["players"][1]["status"] == "resigned"
    assert race["rung"]["after"] == (await levels(ada))[GAME]["level"] == after


async def test_resigning_at_once_loses_all_the_way_to_the_first_level(site, ada):
    races = [await stop_at(site, ada) for _ in range(4)]
    assert [race["rung"]["after"] for race in races] == [4, 1, 1, 1]


async def test_two_tabs_get_one_race_and_leaving_it_unseen_is_free(site, serve, ada):
    other_tab = ada.via((await serve()).url)
    [race_id] = set(await asyncio.gather(*(tab.post(LADDER) for tab in [ada, other_tab] * 3)))
    await ada.request("POST", f"/api/races/{race_id}/resign")
    assert await levels(ada) == {}
    following = await ada.race(await ada.post(LADDER))
    assert following["id"] != race_id and following["rung"]["level"] == 10


@pytest.mark.parametrize("comes_back", [True, False])
async def test_an_abandoned_race_is_lost(site, ada, comes_back):
    race_id = await ada.post(LADDER)
    async with site.racing(race_id, ada):
        site.clock.skip(70)
        assert await ada.post(LADDER) == race_id

    async def has_left():
        return not (await ada.race(race_id))["players"][0]["connected"]

    await eventually(has_left)
    assert await ada.post(LADDER) == race_id
    site.clock.skip(61 if comes_back else 900)
    if comes_back:
        assert (await ada.race(await ada.post(LADDER)))["rung"]["level"] == 4
    assert await eventually(lambda: levels(ada)) == {GAME: {"level": 4, "races": 1}}


async def test_the_level_moves_once_wherever_the_process_dies(site):
    async with doomed_process(site) as doomed:
        for commits in count(1):
            [ada] = await site.people("Ada")
            race_id = await ada.post(LADDER)
            async with site.racing(race_id, ada):
                doomed.commits_left = commits
                with suppress(Unavailable):
                    await doomed.races.service.update(
                        race_id, lambda edit, who=ada.id: seating.resign(edit.race, who, edit.now)
                    )
                assert (await ada.race(race_id))["rung"]["after"] == 4
            await ada.post(LADDER)
            await deliver_again(site, await site.races.get(race_id))
            assert await levels(ada) == {GAME: {"level": 4, "races": 1}}
            if doomed.commits_left >= 0:
                break
    assert commits > 3


async def test_an_outage_a_rematch_and_a_second_go_move_nothing(site, ada):
    lost = (await stop_at(site, ada))["id"]
    for route in ("rematch", "retry"):
        race = await site.win(await ada.post(f"/api/races/{lost}/{route}"), ada)
        assert (race["kind"], race["rung"]) == ("casual", None)
    async with site.racing(await ada.post(LADDER), ada) as [seat]:
        assert (await refused(seat.hint())).code == "forbidden"
        await site.outage(40)
        await seat.resign()
        race = await seat.finished()
    assert race["interrupted"] and race["rung"]["after"] == 4
    assert await levels(ada) == {GAME: {"level": 4, "races": 1}}


async def test_past_times_set_the_first_level(site, ada):
    for _ in range(3):
        await site.win(await ada.create_race(GAME, seats=1), ada, after_s=90)
    level = (await ada.race(await ada.post(LADDER)))["rung"]["level"]
    assert 90_000 < rules.skill_at(level, GAME).time_ms < 135_000


async def test_a_recording_stands_in_only_for_a_bot_of_its_time(site, ada, ben, cy, opponents):
    await site.win(await site.pair(ada, ben), ada, ben, after_s=100)
    for form in (STUCK_AT_3, Form(130_000, None), Form(80_000, None)):
        opponents(form)
        assert not (await stop_at(site, cy))["players"][1]["ghost"]
    opponents(CLEARS_IN_100_S)
    ghost = (await stop_at(site, cy))["players"][1]
    assert (ghost["name"], ghost["ghost"], ghost["time_ms"] // 1000) == ("Ada", True, 100)
    for has_had_the_cards in (ada, ben, cy):
        assert not (await rival_in(has_had_the_cards, await has_had_the_cards.post(LADDER)))[
            "ghost"
        ]


@pytest.mark.parametrize("reason", ["blocks", "is blocked", "held"])
async def test_some_wins_are_nobodys_recording(site, ada, ben, cy, opponents, reason):
    opponents(CLEARS_IN_100_S)
    race = await site.win(await site.pair(ada, ben), ada, ben, after_s=100)
    if reason == "held":
        await site.features.rulings.rule_on(race["id"], counts=False)
    else:
        one, other = (ada, cy) if reason == "blocks" else (cy, ada)
        await one.request("PUT", f"/api/me/blocked/{other.id}")
    assert not (await rival_in(cy, await cy.post(LADDER)))["ghost"]
    assert (await refused(cy.post(f"/api/pacer/{GAME}"))).code == "not_found"


async def test_levels_go_with_the_account_even_during_a_race(site, ada, ben):
    await stop_at(site, ada)
    async with site.racing(await ada.post(LADDER), ada):
        assert f"ladder:{GAME}" in await site.everything_stored()
        await ada.request("DELETE", "/api/me")
    assert f"ladder:{GAME}" not in await site.everything_stored()
    assert (await refused(levels(ben, ada))).code == "not_found"
    assert (await refused(ben.post("/api/ladder/chess"))).code == "not_found"
