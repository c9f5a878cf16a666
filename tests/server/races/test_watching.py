"""Spectators, charts and replays."""

import json
import re

import pytest

from saratoga_engine import Game
from tests.support.peek import secret_deal
from tests.support.people import DEAL, GAME, refused, winning_line


def boards_in(messages):
    return [message for message in messages if message["type"] == "board"]


async def test_a_late_spectator_on_another_server_gets_the_boards(serve, site, ada, ben):
    race_id, line = await ada.create_race(GAME, deal=DEAL), winning_line()
    async with site.racing(race_id, ada, ben) as (first, second):
        await first.play(*line[:9])
        async with ada.via((await serve()).url).wire(race_id, "watch") as spectator:
            assert (await spectator.next())["type"] == "race"
            assert (await spectator.next("board", player=ada.id))["board"] == first.board
            assert (await spectator.next("board", player=ben.id))["seq"] == 0
            await spectator.move(1, "S")
            assert (await spectator.next("error"))["code"] == "forbidden"
            await second.send("resign")
            for move in line[9:]:
                await first.play(move)
            await spectator.race(lambda race: race["state"] == "over")
    seen = [board for board in boards_in(spectator.heard) if board["player"] == ada.id]
    assert [board["seq"] for board in seen] == list(range(9, len(line) + 1))
    assert seen[-1]["board"] == first.board


async def test_spectators_are_counted_across_servers(serve, ada):
    race_id = await ada.create_race(GAME)
    async with ada.wire(race_id, "watch") as here:
        async with ada.via((await serve()).url).wire(race_id, "watch"):
            await here.next("audience", count=2)
        await here.next("audience", count=1)


async def test_a_quick_match_shows_counts_live_and_boards_late(site, ada, ben, clock):
    race_id = await site.pair(ada, ben)
    line = site.line_for(race_id)
    async with site.racing(race_id, ada, ben) as (seat, _), ada.wire(race_id, "watch") as early:
        await early.race()
        await seat.play(*line[:3])
        await early.next("progress", seq=3)
        assert not boards_in(await early.everything_so_far())
        clock.skip(90)
        await ada.race(race_id)
        await seat.play(*line[3:6])
        async with ada.wire(race_id, "watch") as late:
            await late.next("progress", seq=6)
            await early.next("progress", seq=6)
            for wire in (early, late):
                assert max(board["seq"] for board in boards_in(await wire.everything_so_far())) == 3
            await seat.play(*line[6:])
            await late.race(lambda race: race["state"] == "over")
            assert max(board["seq"] for board in boards_in(late.heard)) == len(line)


async def test_delayed_boards_arrive_by_themselves(serve):
    site = await serve(spectator_delay=0.3)
    ada, ben = await site.people("Ada", "Ben")
    race_id = await site.pair(ada, ben)
    async with ada.wire(race_id, "watch") as spectator, site.racing(race_id, ada, ben) as seats:
        for seat in seats:
            await seat.play("S")
        await spectator.next("board", player=ben.id, seq=1, board=seats[1].board)


async def test_the_chart_the_replay_and_the_solution(site, ada):
    race_id, line = await ada.create_race(GAME, deal=DEAL, seats=1), winning_line()
    for path in ("replay", f"replay/{ada.id}", "solution"):
        assert (await refused(ada.get(f"/api/races/{race_id}/{path}"))).code == "forbidden"
    await site.win(race_id, ada)
    boards = (await ada.get(f"/api/races/{race_id}/replay/{ada.id}"))["boards"]
    assert boards == [Game(GAME, DEAL, line[:seq]).view() for seq in range(len(line) + 1)]
    points = (await ada.get(f"/api/races/{race_id}/chart"))["players"][0]["points"]
    assert (points[0], points[-1][1]) == ([0, 1], 52)
    solution = await ada.worked_out(f"/api/races/{race_id}/solution")
    assert Game(GAME, DEAL, solution["moves"]).won
    assert len(solution["boards"]) == len(solution["moves"]) + 1


@pytest.mark.parametrize("game", ["canfield-1", "canfield-3"])
async def test_nothing_sent_in_a_whole_match_gives_away_a_secret(serve, redis_process, game):
    site = await serve(spectator_delay=0)
    ada, ben = await site.people("Ada", "Ben")
    race_id = await site.pair(ada, ben, game)
    deal, line = secret_deal(redis_process.url, race_id), site.line_for(race_id, game)
    deck = [rank + suit for rank in "A23456789TJQK" for suit in "CDHS"]
    shadow, answers = Game(game, deal), []

    def check(messages, shown):
        text = json.dumps(messages)
        assert set(re.findall(r'"([A2-9TJQK][CDHS])"', text)) <= set(shown.seen().cards)
        assert not re.search(rf"(?<![\d.]){deal}(?!\d)", text)
        assert not any(person.token.partition(".")[2] in text for person in (ada, ben))

    async with (
        ada.wire(race_id) as player,
        ben.wire(race_id) as opponent,
        ben.wire(race_id, "watch") as spectator,
    ):
        await opponent.send("ready")
        await player.start()
        # Refusals must read the same wherever an unseen card lies.
        reasons = set()
        for card in set(deck) - set(shadow.seen().cards):
            await player.move(1, f"{card}-F")
            reasons.add(
                re.sub(r"(10|[A2-9JQK])[♣♦♥♠]", "", (await player.next("error"))["message"])
            )
        assert len(reasons) == 1
        for seq, move in enumerate(line[:-1], 1):
            shadow.play(move)
            await player.move(seq, move)
            check([await player.next("board", seq=seq)], shadow)
            check([await spectator.next("board", player=ada.id, seq=seq)], shadow)
        for path in ("races", f"races/{race_id}", f"races/{race_id}/chart", "me"):
            answers.append(await ben.get(f"/api/{path}"))
        check([await opponent.everything_so_far(), answers], Game(game, deal))
        check([player.heard, spectator.heard], shadow)
        await player.move(len(line), line[-1])
        assert (await opponent.race(lambda race: race["state"] == "over"))["deal"] == deal
