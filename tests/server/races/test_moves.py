"""Acknowledgements, refusals, reconnects and results."""

from unittest.mock import Mock

import pytest

from saratoga._platform.limits import MAX_MOVES
from saratoga._races.store import keys
from saratoga_engine import GAMES, Game, goal_of
from tests.support.peek import stored_moves
from tests.support.people import DEAL, GAME, refused, seat_of, winning_line


@pytest.fixture
async def practice(ada):
    return await ada.create_race(GAME, deal=DEAL, seats=1)


@pytest.mark.parametrize("game", GAMES)
async def test_every_game_deals_a_race_that_can_be_won(site, ada, ben, game):
    race_id = await ada.create_race(game)
    race = await site.win(race_id, ada, ben)
    winner, loser = seat_of(race, ada), seat_of(race, ben)
    assert (winner["status"], winner["home"], winner["place"]) == ("won", goal_of(game), 1)
    assert race["goal"] == winner["home"]
    assert (loser["status"], loser["time_ms"], loser["place"]) == ("resigned", None, 2)
    replay = await ben.get(f"/api/races/{race_id}/replay")
    log = replay["players"][0]["log"]
    assert Game(game, replay["deal"], [move for _, move in log]).won
    assert log[-1][0] == winner["time_ms"] and len(log) == winner["move_count"]


@pytest.mark.parametrize("binary", [False, True])
async def test_each_move_is_stored_before_its_board(ada, practice, redis_process, binary):
    line, game = winning_line(), Game(GAME, DEAL)
    async with ada.wire(practice, binary=binary) as wire:
        assert (await wire.start())["board"] == game.view()
        for seq, move in enumerate(line, 1):
            await wire.move(seq, move)
        for seq, move in enumerate(line, 1):
            game.play(move)
            assert await wire.next() == {
                "type": "board",
                "player": ada.id,
                "seq": seq,
                "board": game.view(),
                "percent": game.percent,
            }
            assert stored_moves(redis_process.url, practice, ada.id)[:seq] == list(line[:seq])
        assert (await wire.race())["state"] == "over"
        await wire.move(len(line), line[-1])
        assert (await wire.next())["seq"] == len(line)
        await wire.move(len(line) + 1, "U")
        assert (await wire.next())["code"] == "not_running"


@pytest.mark.parametrize(
    ("seq", "move", "code"),
    [
        (3, "KS-9", "illegal_move"),
        (3, "FINISH", "illegal_move"),
        (3, "", "illegal_move"),
        (4, "S", "out_of_sync"),
        (2, "U", "out_of_sync"),
        (2, "S", None),
        (1, "S", None),
    ],
)
async def test_a_move_that_changes_nothing_gets_the_board(ada, practice, seq, move, code):
    async with ada.wire(practice) as wire:
        await wire.start()
        await wire.move(1, "S")
        await wire.move(2, "S")
        await wire.move(seq, move)
        await wire.next("board", seq=1)
        latest = await wire.next()
        if code:
            error = await wire.next()
            assert (error["code"], error["seq"]) == (code, seq)
        assert await wire.next() == latest
        await wire.move(3, "U")
        assert (await wire.next())["seq"] == 3


async def test_the_client_reports_a_refused_move_and_carries_on(site, ada, practice):
    async with site.racing(practice, ada) as [seat]:
        assert (await refused(seat.play("S", "FINISH", "S", "S"))).code == "illegal_move"
        assert await seat.play("S", "S", "U") == Game(GAME, DEAL, ["S", "S", "S", "U"]).view()


async def test_an_opponent_gets_counts_and_no_cards(ada, ben):
    race_id, game = await ada.create_race(GAME, deal=DEAL), Game(GAME, DEAL)
    async with ada.join(race_id) as mover, ben.wire(race_id) as opponent:
        await opponent.send("ready")
        await mover.ready()
        await opponent.next("board")
        await mover.play(*winning_line()[:40])
        for seq, move in enumerate(winning_line()[:40], 1):
            game.play(move)
            counts = {"seq": seq, "home": game.home, "reserve_count": game.reserve_count}
            counts |= {"goal": 52, "percent": game.percent}
            assert await opponent.next() == {"type": "progress", "player": ada.id} | counts


async def test_returning_through_another_server_restores_everything(serve, ada, practice):
    line = winning_line()[:12]
    async with ada.join(practice) as old:
        await old.ready()
        await old.play(*line)
        async with ada.via((await serve()).url).join(practice) as new:
            assert (await refused(old.until(lambda: False))).code == "replaced"
            await new.until(lambda: new.seq == 12)
            assert (new.board, new.race["starts_at"]) == (old.board, old.race["starts_at"])
            assert await new.play(*["U"] * 12) == Game(GAME, DEAL).view()
            assert seat_of(await ada.race(practice), ada)["connected"]


async def test_redis_refuses_a_socket_that_has_not_heard_it_was_replaced(
    serve, site, ada, practice
):
    async with ada.wire(practice) as old:
        await old.start()
        site.platform.subscriber.subscribe(keys.race(practice), Mock())
        async with ada.via((await serve()).url).join(practice):
            await old.move(1, "S")
            assert (await old.next("error", "board"))["code"] == "replaced"
    assert seat_of(await ada.race(practice), ada)["move_count"] == 0


async def test_a_move_after_the_end_is_late_and_not_replaced(serve, site, ada, practice):
    async with ada.wire(practice) as deaf:
        await deaf.start()
        await deaf.move(1, "S")
        await deaf.next("board")
        site.platform.subscriber.subscribe(keys.race(practice), Mock())
        await ada.via((await serve()).url).request("POST", f"/api/races/{practice}/resign")
        await deaf.move(2, "S")
        assert (await deaf.next("error", "board"))["code"] == "not_running"


async def test_the_time_limit_ranks_by_cards_home_and_ties_share(site, ada, ben, cy, clock):
    race_id = await ada.create_race(GAME, deal=DEAL, seats=3, time_limit_s=600)
    async with site.racing(race_id, ada, ben, cy) as seats:
        await seats[0].play(*winning_line()[:-1])
        await seats[1].play(*winning_line()[:-1])
        await seats[1].send("resign")
        await seats[0].until(lambda: seat_of(seats[0].race, ben)["status"] == "resigned")
        clock.skip(600)
        assert (await refused(seats[2].play("S"))).code == "not_running"
        assert (await refused(seats[0].play(winning_line()[-1]))).code == "not_running"
        race = await seats[0].finished()
    results = [(player["status"], player["place"]) for player in race["players"]]
    assert results == [("timed_out", 1), ("resigned", 1), ("timed_out", 3)]


async def test_a_winner_has_a_place_while_others_play_on(site, ada, ben, clock):
    race_id = await ada.create_race(GAME, deal=DEAL)
    async with site.racing(race_id, ada, ben) as (slow, fast):
        await fast.play(*winning_line())
        await slow.until(lambda: seat_of(slow.race, ben)["place"] == 1)
        assert (slow.race["state"], seat_of(slow.race, ada)["place"]) == ("running", None)
        assert (await refused(ada.get(f"/api/races/{race_id}/replay"))).code == "forbidden"
        clock.skip(5)
        await slow.play(*winning_line())
        assert seat_of(await slow.finished(), ada)["place"] == 2


async def test_practice_times_out_after_thirty_idle_days(site, ada, practice, clock):
    async with site.racing(practice, ada) as [seat]:
        clock.skip(20 * 86400)
        await seat.play("S")
    clock.skip(29 * 86400)
    assert (await ada.race(practice))["state"] == "running"
    clock.skip(86401)
    assert seat_of(await ada.race(practice), ada)["status"] == "timed_out"


async def test_a_game_has_a_longest_length(site, ada, practice):
    async with site.racing(practice, ada) as [seat]:
        for _ in range(MAX_MOVES // 200):
            await seat.play(*["S"] * 200)
        error = await refused(seat.play("S"))
        assert (error.code, seat.seq) == ("forbidden", 10_000)


async def test_a_hint_marks_the_player_first(ada, practice):
    async with ada.wire(practice) as wire:
        await wire.send("hint")
        assert (await wire.next("error"))["code"] == "not_running"
        await wire.start()
        await wire.move(1, "S")
        await wire.send("hint")
        assert seat_of(await wire.race(), ada)["assisted"]
        hint = await wire.next("hint")
        assert hint["seq"] == 1 and hint["reason"]
        assert hint["move"] in Game(GAME, DEAL, ["S"]).legal_moves()


async def test_hints_can_be_off(site, ada):
    race_id = await ada.create_race(GAME, seats=1, hints=False)
    async with site.racing(race_id, ada) as [seat]:
        assert (await refused(seat.hint())).code == "forbidden"
    assert not seat_of(await ada.race(race_id), ada)["assisted"]
