"""Past games are stored in pages, and must read as the plain list that they stand for."""

import random

import pytest

from saratoga._history import store
from saratoga._history.rules import PastGame
from saratoga._history.store import PastGames
from saratoga._platform.ids import new_id
from saratoga._platform.redis import open_database
from saratoga._platform.redis.database import Transaction
from saratoga._platform.redis.packing import compress, decompress
from saratoga._players.store import lasting_keys
from saratoga._races.rules.race import Race
from saratoga._races.rules.seat import Seat
from tests.support.people import GAME

ADA = "c" * 14


@pytest.fixture
async def database(redis_process, redis):
    async with open_database(redis_process.url) as opened:
        yield opened


def game_at(started_at, *, public=False):
    seat = Seat(ADA, status="resigned", ended_ms=1, move_count=1)
    race = Race(new_id(), GAME, 1, "casual", 1, 0, [seat], 0, state="over", public=public)
    race.starts_at = started_at
    return PastGame.of(race, seat, repeated=False)


async def save(database, games):
    games.write_in(transaction := Transaction())
    return await database.commit(transaction)


async def add(database, *new):
    games = PastGames(database, ADA)
    for game in new:
        await games.add(game)
    assert await save(database, games)


@pytest.mark.parametrize("seed", range(5))
async def test_any_page_is_a_slice_of_all_the_games(database, monkeypatch, seed):
    monkeypatch.setattr(store, "PAGE_SIZE", 3)
    dice, expected = random.Random(seed), []
    for now in range(100, 180):
        games = PastGames(database, ADA)
        if expected and dice.random() < 0.2:
            await games.remove(expected.pop(dice.randrange(len(expected))))
        else:  # Some end long after they began, and some begin together.
            started_at = now - dice.choice((0, 0, 0, 1, dice.randrange(100)))
            await games.add(game := game_at(started_at, public=dice.random() < 0.3))
            expected.append(game)
        assert await save(database, games)
        expected.sort(key=lambda game: (game.started_at, game.race), reverse=True)
        for public in False, True:
            offset, limit = dice.randrange(len(expected) + 2), dice.randrange(1, 12)
            shown = [game for game in expected if game.public or not public][offset:][:limit]
            assert await PastGames(database, ADA).latest(offset, limit, public=public) == shown
    games = PastGames(database, ADA)
    assert [game async for page in games.pages() for game in page] == expected
    assert [await games.find(game.race, game.started_at) for game in expected] == expected
    assert await games.count() == len(expected)


async def test_of_two_writers_the_second_fails(database):
    writers = PastGames(database, ADA), PastGames(database, ADA)
    for games in writers:
        await games.add(game_at(1))
    assert [await save(database, games) for games in writers] == [True, False]


async def test_a_download_has_each_game_once_while_more_are_added(database):
    await add(database, *(old := [game_at(at) for at in range(100)]))
    found = []
    async for page in PastGames(database, ADA).pages():
        found += page
        await add(database, *(game_at(1000 * len(found) + at) for at in range(40)))
    assert found == old[::-1]


async def test_a_page_reads_less_than_it_shows_among_the_most_games_kept(database, redis):
    await add(database, *(game_at(at * 3_600_123, public=at % 4 == 0) for at in range(10_000)))
    for offset in 0, 2000:
        before = redis.info("stats")["total_net_output_bytes"]
        games = await PastGames(database, ADA).latest(offset, 50, public=True)
        # The count includes one reply to INFO. A game takes 300 bytes in an answer.
        assert redis.info("stats")["total_net_output_bytes"] - before < 300 * len(games)


async def test_what_a_later_release_adds_to_a_game_survives_its_neighbours(database, redis):
    await add(database, first := game_at(1))
    key = lasting_keys.past_games(ADA)
    redis.hset(key, "head", compress(decompress(redis.hget(key, "head"))[:-1] + ',"later"]'))
    await add(database, second := game_at(2))
    assert await PastGames(database, ADA).latest(0, 5, public=False) == [second, first]
    assert '"later"' in decompress(redis.hget(key, "head"))


async def test_a_reader_misses_no_game_of_a_page_that_is_split_meanwhile(database, monkeypatch):
    monkeypatch.setattr(store, "PAGE_SIZE", 3)
    early = [game_at(at) for at in range(100, 190, 10)]
    await add(database, *early)
    paged, listed = PastGames(database, ADA), PastGames(database, ADA)
    await listed.count()
    pages = paged.pages()
    seen = await anext(pages)
    await add(database, *(late := [game_at(at) for at in (101, 102, 103, 131, 132, 133)]))
    expected = sorted(early + late, key=lambda game: -game.started_at)
    assert seen + [game async for page in pages for game in page] == expected
    assert await listed.latest(0, 50, public=False) == expected
