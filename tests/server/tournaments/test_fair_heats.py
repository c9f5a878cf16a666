"""A heat under a club evening's terms: scores only, hints, and added time."""

import re

import pytest

from saratoga.client import Client
from saratoga_engine import Game, hint
from tests.server.fair_play.playing import verdict
from tests.server.tournaments.helpers import Cup
from tests.support.clubs import Club
from tests.support.honest import honest_win
from tests.support.people import GAME, refused, seat_of


async def watch(wire, token):
    await wire.send("watch", token=token)
    await wire.race()


def boards(messages):
    return [message for message in messages if message["type"] == "board"]


@pytest.mark.parametrize("game", [GAME, "canister"])
async def test_a_clubs_spectators_get_scores_only_until_the_round_ends(site, ada, ben, cy, game):
    club = await Club.of(ada, ben, cy)
    terms = {"club": club.id, "games": [game], "spectator_delay_s": 0}
    cup = await Cup.of(site, ada, ben, organiser=ada, **terms)
    screen = (await ada.request("POST", f"{club.path}/screens/{cup.id}"))["token"]
    await cup.do("start")
    heat = await cup.heat_of(ada)
    async with ada.wire(heat, None) as early, ada.wire(heat, None) as winner:
        await watch(early, screen)
        await cup.play(ben, home=10)
        await cup.play(ada)
        await watch(winner, ada.token)
        for wire in (early, winner):
            await wire.next("progress", player=ada.id, home=52)
            heard = await wire.everything_so_far()
            assert not boards(heard)
            races = [message["race"] for message in heard if message["type"] == "race"]
            assert {(race["scores_only"], race["deal"]) for race in races} == {(True, None)}
        for reader in (ada, cy, Client(site.url, screen)):
            for rest in ("replay", f"replay/{ada.id}", f"review/{ada.id}", f"ghost/{ada.id}"):
                asked = reader.request("GET", f"/api/races/{heat}/{rest}")
                assert (await refused(asked)).code == "forbidden"
        for rest in ("retry", "ghost", "try-again"):
            body = {"player": ada.id} | ({"move_count": 5} if rest == "try-again" else {})
            asked = ada.request("POST", f"/api/races/{heat}/{rest}", body)
            assert (await refused(asked)).code == "forbidden"
        await cup.do("end-round")
        for wire in (early, winner):
            race = await wire.race(lambda race: not race["scores_only"])
            shown = {each["player"]: each["seq"] for each in boards(await wire.everything_so_far())}
            assert shown == {player["id"]: player["move_count"] for player in race["players"]}


async def test_a_heat_that_is_over_shows_no_board_while_another_plays_on(site, monkeypatch):
    monkeypatch.setattr("saratoga._tournaments.rules.standings.MAX_SEATS", 1)
    ada, ben = await site.people("Ada", "Ben")
    cup = await Cup.of(site, ada, ben, scores_only=True, spectator_delay_s=0)
    await cup.do("start")
    await cup.play(ada)
    async with ben.wire(await cup.heat_of(ada), "watch") as wire:
        assert (await wire.race())["state"] == "over"
        assert not boards(await wire.everything_so_far())
        await cup.play(ben)
        assert (await wire.next("board"))["percent"] == 100


async def test_a_hinted_clear_scores_like_any_other_and_a_hint_tells_no_secret(strict_site):
    site = strict_site
    ada, ben = await site.people("Ada", "Ben")
    cup = await Cup.of(site, ada, ben, format="relaxed", hints=True, rounds=1)
    await cup.do("start")
    heat = await cup.heat_of(ada)
    async with cup.seat(ada) as seat:
        site.clock.skip(120)
        game = Game(GAME, cup.deal_of(heat))
        for _ in range(12):
            given = await seat.hint()
            assert set(given) == {"type", "seq", "move", "reason", "key", "values"}
            from_seen_cards = hint(game.seen())
            assert (given["move"], given["reason"]) == (
                from_seen_cards.move,
                from_seen_cards.reason,
            )
            assert not re.search(r"\d{3}", given["reason"])
            await seat.play(given["move"])
            game.play(given["move"])
        await seat.play(*["U"] * 12, *site.line_for(heat))
        await seat.until(lambda: seat.me["status"] == "won")
        assert (seat.race["deal"], seat.me["assisted"]) == (None, True)
    await cup.play(ben, after_s=200)  # As if from a neighbour's hints.
    await cup.until(state="over")
    assert await cup.column("points") == {"Ada": 1, "Ben": 1}
    race = await ada.race(heat)
    assert ([player["place"] for player in race["players"]], race["draw"]) == ([1, 1], False)
    assert [(await verdict(site, heat, each)).findings for each in (ada, ben)] == [(), ()]


@pytest.mark.parametrize(("format_", "flagged"), [("points", True), ("relaxed", False)])
async def test_without_hints_a_copy_is_held_and_an_even_pace_flagged_only_if_time_counts(
    strict_site, format_, flagged
):
    site = strict_site
    ada, ben = await site.people("Ada", "Ben")
    cup = await Cup.of(site, ada, ben, format=format_, time_limit_s=7200, grace_s=None)
    await cup.do("start")
    heat = await cup.heat_of(ada)
    async with cup.seat(ada) as seat:
        assert (await refused(seat.hint())).code == "forbidden"
        for move in honest_win(GAME, cup.deal_of(heat), 0):
            site.clock.skip(8)
            await seat.play(move)
    await cup.play(ben)
    reasons = [finding.reason for finding in (await verdict(site, heat, ada)).findings]
    assert ("rhythm" in reasons) == flagged
    assert (await verdict(site, heat, ben)).held


async def test_moves_timers_and_spectators_follow_time_added_to_a_countdown(site, ada, ben):
    cup = await Cup.of(site, ada, ben, grace_s=60, time_limit_s=600)
    await cup.do("start")
    heat = await cup.heat_of(ben)
    async with cup.seat(ben) as seat, ada.wire(heat, "watch") as wire:
        await cup.play(ada)
        await seat.until(lambda: seat.race["ends_at"] < seat.race["starts_at"] + 600_000)
        ends_at = seat.race["ends_at"] + 120_000
        await cup.organiser.request("PUT", f"{cup.path}/rounds/1/time", {"added_s": 120})
        await seat.until(lambda: seat.race["time_limit_s"] == 720)
        await wire.race(lambda race: race["ends_at"] == ends_at)
        site.clock.skip(150)
        await seat.play("S")
        assert seat.race["ends_at"] == ends_at
        site.clock.skip(31)
        race = await seat.finished()
    assert (race["ended_at"], seat_of(race, ben)["move_count"]) == (ends_at, 1)
