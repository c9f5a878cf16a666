"""What nobody may learn while a round is being played."""

import json
import re

import pytest

from saratoga_engine import Game
from tests.server.tournaments.arena.helpers import ROUND_S, Arena, bots_in
from tests.support.people import GAME, refused


@pytest.fixture
async def arena(serve):
    return await Arena.on(serve, spectator_delay=0)


def cards_in(value):
    return set(re.findall(r'"([A2-9TJQK][CDHS])"', json.dumps(value)))


async def test_no_move_of_a_bot_is_shown_until_the_round_is_over(arena, ada, ben):
    heat = await arena.deal(ada)
    bot_ids = {bot["id"] for bot in bots_in(await ada.race(heat))}
    async with ben.wire(heat, "watch") as watcher, ada.wire(heat) as player:
        await player.next("board")
        arena.site.clock.skip(40)
        await ada.race(heat)
        assert (await watcher.next("progress"))["player"] in bot_ids
        await player.send("resign")
        await watcher.race(lambda race: race["state"] == "over")
        heard = await watcher.everything_so_far() + await player.everything_so_far()
        assert {message["seq"] for message in heard if message["type"] == "board"} == {0}
        await arena.end_round(ada)
        shown = await watcher.next("board")
        assert shown["seq"] > 0 and shown["player"] in bot_ids


async def test_a_latecomer_holds_back_the_cards_of_other_heats(arena, ada, ben, cy):
    heat = await arena.deal(ada)
    opening = cards_in(Game(GAME, arena.deal_of(heat)).view())
    async with arena.seat(ada) as seat:
        await seat.play("S")
        async with cy.wire(heat, "watch") as watcher:
            while not cards_in(await watcher.next("board", player=ada.id)) - opening:
                pass  # Bots hold nothing back.
            await arena.deal(ben)
            assert "*" in (await watcher.next("board", player=ada.id))["board"]["waste"]
            await seat.play("S")
            assert cards_in(await watcher.next("board", player=ada.id, seq=2)) <= opening
        async with cy.wire(heat, "watch") as watcher:
            assert cards_in(await watcher.next("board", player=ada.id)) <= opening


async def test_a_moderator_sees_no_deal_that_they_could_still_play(arena, site, ada, ben):
    await site.features.players.store.set_trait(ben.id, "moderator", on=True)
    heat = await arena.deal(ada)
    await arena.play(ada)
    path = f"/api/admin/races/{heat}/replay"
    assert "stays secret" in str(await refused(ben.get(path)))
    await arena.end_round(ada)
    assert (await ben.get(path))["race"]["deal"] == arena.deal_of(heat)


async def test_whoever_could_still_enter_is_told_of_no_heat(arena, ada, ben, cy):
    heat = await arena.deal(ada, ben)
    await arena.play(ben, 3)
    async with (
        arena.seat(ada) as seat,
        arena.follow(cy, live=True) as outsider,
        arena.follow(ben, live=True) as finisher,
    ):
        live = await finisher.next("live")
        assert [(each["name"], each["race"]) for each in live["leaders"]] == [("Ada", heat)]
        profile = f"/api/players/{ben.id}"
        paths = ("/api/arena", "/api/races", "/api/lobby", profile, f"{profile}/history")
        told = [await cy.get(path) for path in paths] + await outsider.everything_so_far()
        assert heat not in str(told)
        arena.site.clock.skip(ROUND_S - 59)
        await seat.play("S")
        assert heat in str(await outsider.next("live"))
