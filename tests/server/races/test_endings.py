"""Nobody waits for someone who has left: the grace, the host's end, and decided matches."""

import asyncio

import pytest

from saratoga_engine import Game
from tests.support.peek import secret_deal
from tests.support.people import DEAL, GAME, refused, seat_of, winning_line


def moves_to_lead(deal):
    """The solver's line as far as its first card home."""
    game, line = Game(GAME, deal), winning_line(GAME, deal)
    dealt = game.home
    for count, move in enumerate(line, 1):
        game.play(move)
        if game.home > dealt:
            return line[:count]
    raise AssertionError


async def test_the_grace_ends_it_and_moves_go_on_until_then(site, ada, ben, clock):
    race_id = await ada.create_race(GAME, deal=DEAL, grace_s=120)
    async with ben.wire(race_id) as slower:
        await slower.send("ready")
        async with site.racing(race_id, ada) as [winner]:
            await winner.play(*winning_line())
        race = await slower.race(lambda race: seat_of(race, ada)["status"] == "won")
        assert race["ends_at"] == race["starts_at"] + seat_of(race, ada)["time_ms"] + 120_000
        await slower.move(1, "S")
        assert (await slower.next("board", "error"))["seq"] == 1
        clock.skip(120)
        await slower.move(2, "S")
        race = await slower.race(lambda race: race["state"] == "over")
    loser = seat_of(race, ben)
    assert (loser["status"], loser["move_count"], race["ended_at"]) == (
        "timed_out",
        1,
        race["ends_at"],
    )


@pytest.mark.parametrize("grace_s", [0, 7201, "2"])
async def test_a_grace_out_of_range_is_refused(ada, grace_s):
    assert "grace_s" in str(await refused(ada.create_race(GAME, grace_s=grace_s)))


async def test_the_host_sets_and_clears_the_grace(ada):
    async with ada.wire(await ada.create_race(GAME)) as host:
        assert (await host.race())["grace_s"] is None
        for change, expected in (
            ({"grace_s": 60}, 60),
            ({"seats": 3}, 60),
            ({"grace_s": None}, None),
        ):
            await host.send("configure", **change)
            assert (await host.race())["grace_s"] == expected


async def test_the_host_ends_it_and_the_rest_are_placed_by_cards_home(site, ada, ben):
    race_id = await ada.create_race(GAME, deal=DEAL)
    async with site.racing(race_id, ada, ben) as (host, guest):
        await guest.play(*moves_to_lead(DEAL))
        await guest.send("end")
        assert (await guest.receive("error"))["code"] == "forbidden"
        await host.send("end")
        race = await guest.finished()
    assert [(p["status"], p["place"]) for p in race["players"]] == [
        ("timed_out", 2),
        ("timed_out", 1),
    ]
    assert (await ada.get(f"/api/races/{race_id}/replay"))["deal"] == DEAL


@pytest.mark.parametrize("order", ["leads first", "resigns first", "at once"])
async def test_the_player_left_wins_the_moment_they_lead(
    serve, site, ada, ben, redis_process, order
):
    race_id = await site.pair(ada, ben)
    line = moves_to_lead(secret_deal(redis_process.url, race_id))
    async with site.racing(race_id, ada, ben.via((await serve()).url)) as (leader, quitter):
        if order == "leads first":
            await leader.play(*line)
            await quitter.resign()
        elif order == "resigns first":
            await quitter.resign()
            await leader.play(*line)
        else:
            await leader.play(*line[:-1])
            await asyncio.gather(quitter.resign(), leader.play(line[-1]))
        winner = seat_of(await leader.finished(), ada)
    assert (winner["place"], winner["status"], winner["time_ms"]) == (1, "timed_out", None)
    assert winner["rating"]["after"] > 1500


async def test_only_one_of_two_simultaneous_wins_of_a_match_stands(site, ada, ben):
    race_id = await site.pair(ada, ben)
    *opening, last = site.line_for(race_id)
    async with site.racing(race_id, ada, ben) as seats:
        await asyncio.gather(*(seat.play(*opening) for seat in seats))
        await asyncio.gather(*(seat.play(last) for seat in seats), return_exceptions=True)
        race = await seats[0].finished()
    assert sorted(player["status"] for player in race["players"]) == ["timed_out", "won"]


async def test_someone_who_resigned_gets_a_new_match(site, ada, ben):
    race_id, again = await site.pair(ada, ben), f"/api/match/{GAME}"
    async with site.racing(race_id, ada, ben) as (quitter, _):
        assert await ada.post(again) == race_id
        await quitter.resign()
        fresh = await ada.post(again)
        assert race_id != fresh == await ada.post(again) == await ada.ranked("match")


async def test_two_who_resign_level_draw(site, ada, ben, clock):
    race_id = await ada.create_race(GAME)
    async with site.racing(race_id, ada, ben) as seats:
        await seats[0].play("S")
        clock.skip(29)
        await asyncio.gather(*(seat.resign() for seat in seats))
        race = await seats[0].finished()
    assert race["draw"] and min(player["ended_ms"] for player in race["players"]) >= 29_000
    await ada.post(f"/api/races/{race_id}/rematch")
    assert [row["wins"] for row in (await ada.get(f"/api/series/{race_id}"))["standings"]] == [0, 0]


async def test_untouched_games_come_last_and_can_be_dismissed(site, ada):
    real = await ada.create_race(GAME, seats=1)
    async with site.racing(real, ada) as [seat]:
        await seat.play("S")
    untouched = [await ada.create_race(GAME, seats=1) for _ in range(31)]

    async def unfinished():
        return [race["id"] for race in (await ada.get("/api/me"))["unfinished"]]

    assert (await unfinished())[0] == real
    for race_id in (real, *untouched[1:]):
        await ada.request("POST", f"/api/races/{race_id}/resign")
    assert await unfinished() == untouched[:1]


async def test_an_attempt_without_a_win_follows_the_winners(site, ada, ben, cy, redis_process):
    await site.win(await ada.ranked("daily"), ada)
    for person, tries in ((ben, False), (cy, True)):
        race_id = await person.ranked("daily")
        async with site.racing(race_id, person) as [seat]:
            await seat.play(*moves_to_lead(secret_deal(redis_process.url, race_id)) * tries)
            await seat.resign()
    board = await ben.get(f"/api/leaderboard/{GAME}/today")
    assert [(row["name"], row["home"]) for row in board["unfinished"]] == [("Cy", 2), ("Ben", 1)]
    assert (board["total"], board["you"], board["your_unfinished"]["home"]) == (1, None, 1)
    page = await ben.get(f"/api/leaderboard/{GAME}/today?offset=2&limit=1")
    assert (page["entries"], [row["name"] for row in page["unfinished"]]) == ([], ["Ben"])
    assert (await ben.get("/api/me"))["streak"] == 0
    assert (await ben.get("/api/lobby"))["played"] == {GAME: "lost"}
    await cy.request("DELETE", "/api/me")
    assert (await ben.get(f"/api/leaderboard/{GAME}/today"))["unfinished_total"] == 1


async def test_a_best_time_is_called_out_once(site, ada):
    async def wins(after_s):
        race_id = await ada.create_race(GAME, deal=DEAL, seats=1)
        return seat_of(await site.win(race_id, ada, after_s=after_s), ada)["personal_best"]

    assert [await wins(90), await wins(120), await wins(60)] == [True, False, True]
