"""The games that are not won at 52 cards home, through each feature that counts them."""

import csv
import io

import pytest

from saratoga._races.store import keys
from saratoga_engine import Game, goal_of
from tests.engine.reference import SURVEYS
from tests.server.fair_play import playing
from tests.server.tournaments.arena.helpers import Arena
from tests.server.tournaments.helpers import Cup
from tests.support.clubs import Club
from tests.support.people import seat_of

LIMITS_S = {"tripeaks": 480, "pyramid": 600, "spider-1": 1200, "spider-2": 2400}


def known_win(game):
    deal, line = next(iter(SURVEYS[game]["wins"].items()))
    return int(deal), line.split()


def stock(redis, game):
    """Fills the pool with one deal whose win is known, and returns that win."""
    deal, line = known_win(game)
    redis.delete(keys.pool(game))
    redis.rpush(keys.pool(game), *[deal] * 10)
    return line


def stopping_at(game, home):
    """The known win, until at least so many cards are home, and the number that then are."""
    deal, line = known_win(game)
    played = Game(game, deal)
    while played.home < home or not played.moves:
        played.play(line[len(played.moves)])
    return played.moves, played.home


async def play(site, race_id, person, moves):
    async with site.racing(race_id, person) as [seat]:
        await seat.play(*moves)
        if not Game(seat.race["game"], known_win(seat.race["game"])[0], moves).won:
            await seat.resign()
        return await seat.finished()


@pytest.mark.parametrize("game", LIMITS_S)
async def test_a_match_is_rated_and_can_be_looked_back_on(site, redis, ada, ben, game):
    line, goal = stock(redis, game), goal_of(game)
    race_id = await site.pair(ada, ben, game)
    async with site.racing(race_id, ada, ben) as (winner, loser):
        await loser.play("S")
        await winner.play(*line)
        race = await winner.finished()
    assert (race["goal"], race["time_limit_s"]) == (goal, LIMITS_S[game])
    won = seat_of(race, ada)
    assert (won["home"], won["percent"], won["place"]) == (goal, 100, 1)
    assert won["rating"]["after"] > won["rating"]["before"]
    path = f"/api/races/{race_id}"
    boards = (await ben.get(f"{path}/replay/{ada.id}"))["boards"]
    assert boards[-1] == Game(game, race["deal"], line).view()
    chart = await ben.get(f"{path}/chart")
    assert chart["players"][0]["points"][-1][1] == chart["goal"] == goal
    [past] = (await ada.get("/api/me/history"))["races"]
    assert (past["home"], past["goal"], past["status"]) == (goal, goal, "won")
    assert (await ben.get(f"/api/players/{ada.id}"))["stats"][game]["best_ms"] == won["time_ms"]
    again = await ben.post(f"{path}/try-again", {"player": ada.id, "move_count": len(line) - 1})
    async with site.racing(again, ben) as [seat]:
        assert (await seat.hint())["move"] in Game(game, race["deal"], line[:-1]).legal_moves()
        await seat.play(line[-1])
        assert (await seat.finished())["players"][0]["home"] == goal


@pytest.mark.parametrize("game", ["tripeaks", "spider-1"])
async def test_more_cards_home_rank_higher_in_every_table(site, redis, http, game):
    line, goal = stock(redis, game), goal_of(game)
    people = await site.people("Ada", "Ben", "Cy", "Di")
    club = await Club.of(*people, game=game)
    tries = [stopping_at(game, home) for home in (0, goal // 4, goal * 3 // 4)] + [(line, goal)]
    homes = [home for _, home in reversed(tries)]
    assert homes == sorted(set(homes), reverse=True)
    recorded = await play(site, await people[0].create_race(game, seats=1), people[0], line)
    for person, (moves, _) in zip(people, tries, strict=True):
        ghost = await person.post(f"/api/races/{recorded['id']}/ghost", {"player": people[0].id})
        daily, clubs = await person.ranked("daily", game), await person.post(f"{club.path}/daily")
        for race_id in (ghost, daily, clubs):
            await play(site, race_id, person, moves)
    ada, best_first = people[0], ["Di", "Cy", "Ben", "Ada"]
    board = await ada.get(f"/api/leaderboard/{game}/today")
    assert [row["name"] for row in board["entries"] + board["unfinished"]] == best_first
    assert [board["goal"], *(row["home"] for row in board["unfinished"])] == homes
    sheet = await (await http.get(f"/api/leaderboard/{game}/today?format=csv")).text("utf-8-sig")
    assert [int(row["Cards cleared"]) for row in csv.DictReader(io.StringIO(sheet))] == homes
    ghosts = await ada.get(f"/api/races/{recorded['id']}/ghost/{ada.id}")
    assert [row["home"] for row in ghosts["entries"]] == homes
    season = await ada.get(f"{club.path}/season/2030-06")
    assert [row["name"] for row in season["standings"]] == best_first
    assert board["histogram"][0]["to_ms"] == {"tripeaks": 30_000, "spider-1": 120_000}[game]


@pytest.mark.parametrize("game", ["tripeaks", "pyramid", "spider-1"])
async def test_bots_race_and_a_lost_game_is_reviewed(site, ada, game):
    for race_id in await ada.create_race(game, bot="hard"), await ada.post(f"/api/ladder/{game}"):
        async with site.racing(race_id, ada) as [seat]:
            await seat.play("S")
            await seat.resign()
            race = await seat.finished()
        bot = race["players"][1]
        assert bot["place"] == 1 and (bot["status"] == "won") == (bot["home"] == race["goal"])
        assert race["kind"] == "ladder" or bot["status"] == "won"
    review = await ada.worked_out(f"/api/races/{race_id}/review/{ada.id}")
    assert Game(game, race["deal"], review["line"][: review["winnable_until"]] + review["win"]).won


@pytest.mark.parametrize("game", ["tripeaks", "pyramid", "spider-2"])
async def test_a_spectator_is_shown_what_the_stock_gives_once_both_have_turned_it(
    serve, redis, game
):
    site = await serve(spectator_delay=0)
    ada, ben, cy = await site.people("Ada", "Ben", "Cy")
    stock(redis, game)
    turned = Game(game, known_win(game)[0], ["S"]).view()
    race_id = await site.pair(ada, ben, game)
    async with site.racing(race_id, ada, ben) as seats, cy.wire(race_id, "watch") as watcher:
        await watcher.next("board", player=ada.id, seq=0)
        await seats[0].play("S")
        withheld = {
            "tripeaks": {"waste": ["*"]},
            "pyramid": {"stock_top": "*"},
            "spider-2": {"columns": [[*column[:-1], "*"] for column in turned["columns"]]},
        }
        first = await watcher.next("board", player=ada.id, seq=1)
        assert first["board"] == turned | withheld[game]
        await seats[1].play("S")
        assert (await watcher.next("board", player=ada.id, seq=1))["board"] == turned


@pytest.mark.parametrize("game", ["tripeaks", "pyramid"])
async def test_a_ranked_win_is_checked(strict_site, redis, game):
    """The known win is that of another solver."""
    line, [ada] = stock(redis, game), await strict_site.people("Ada")
    race_id = await ada.ranked("daily", game)
    await playing.play(strict_site, race_id, line, ada)
    seat = await playing.verdict(strict_site, race_id, ada)
    assert seat.status == "won" and not seat.held


async def test_a_tournaments_limit_suits_its_longest_game(site, ada, ben):
    limits = (await ada.get("/api/site"))["time_limits"]
    assert {game: limits[game]["race_s"] for game in LIMITS_S} == LIMITS_S
    assert limits["freecell"] == {"race_s": 900, "round_s": 600}
    for games, limit_s in (["tripeaks"], 300), (["spider-1", "freecell"], 900):
        cup = await Cup.of(site, ada, ben, games=games, rounds=1)
        await cup.do("start")
        await cup.until(round=1)
        assert (await ada.race(await cup.heat_of(ada)))["time_limit_s"] == limit_s
    await cup.round({ada: 60, ben: 104})
    assert await cup.champions() == ["Ben"]


async def test_the_usual_arena_plays_the_short_games(serve):
    arena = await Arena.on(serve, arena=None)
    [ada] = await arena.site.people("Ada")
    games = set()
    for _ in range(5):
        await arena.deal(ada)
        async with arena.seat(ada) as seat:
            await seat.play(arena.site.line_for(seat.race["id"], seat.race["game"])[0])
            assert len(seat.race["players"]) > 1  # Bots have come.
        last = (await arena.end_round(ada))["last"]
        assert last["results"][0]["goal"] == goal_of(last["game"])
        games.add(last["game"])
    assert {"tripeaks", "pyramid"} < games and "spider-2" not in games
