"""Ranked deals in the games that can draw on a published list."""

import asyncio
from types import SimpleNamespace

import pytest

from saratoga._platform.jobs.workers import Workers
from saratoga._races import dealer, rare_deals
from saratoga._races.rare_deals import RARE_GAME, find_rare_deal
from saratoga._races.store import keys
from saratoga_engine import DIFFICULTIES, grade, shipped_deals
from tests.server.tournaments.helpers import Cup
from tests.support.peek import secret_deal
from tests.support.people import GAME, eventually

LISTED = shipped_deals(RARE_GAME)
FOUND, SPARE = 7_000_000_000_000_001, 7_000_000_000_000_002


@pytest.fixture(autouse=True)
def new_server(redis):
    redis.delete(keys.pool(RARE_GAME))


@pytest.fixture
def deal_of(redis_process):
    return lambda race_id: secret_deal(redis_process.url, race_id)


@pytest.fixture
def short_list(monkeypatch):
    monkeypatch.setattr(dealer, "shipped_deals", lambda *pool: shipped_deals(*pool)[:3])


class Jobs:
    """In place of the workers. Each job waits until the test gives its outcome."""

    def __init__(self):
        self.started, self._outcomes = [], asyncio.Queue()
        self.give = self._outcomes.put_nowait

    def run(self, workers, job, *_):
        self.started.append((workers, job))
        return self._outcomes.get()

    async def reach(self, count):
        await eventually(lambda: len(self.started) >= count, f"{count} jobs")


@pytest.fixture
def jobs(monkeypatch):
    jobs = Jobs()
    monkeypatch.setattr(Workers, "run", lambda *arguments: jobs.run(*arguments))
    monkeypatch.setattr(dealer, "_SETTLED_AFTER_S", 0)
    monkeypatch.setattr(dealer, "_RECOUNT_S", 0.01)
    return jobs


async def begin(site, person, game, deal):
    """Starts a practice game, and leaves it running."""
    async with site.racing(await person.create_race(game, deal=deal, seats=1), person):
        pass


def test_a_job_finds_a_win_if_its_run_of_numbers_has_one(monkeypatch):
    starts = iter([LISTED[0] - 300, LISTED[0]])
    monkeypatch.setattr(rare_deals.secrets, "randbelow", lambda _: next(starts))
    assert find_rare_deal() == LISTED[0]
    assert find_rare_deal() is None


async def test_a_new_server_starts_on_the_list_and_finds_the_next_days_deal(
    serve, jobs, redis, clock, deal_of
):
    site, other = await serve(pool_size=1), await serve(pool_size=1)
    ada, ben = await site.people("Ada", "Ben")
    today = deal_of(await ada.ranked("daily", RARE_GAME))
    assert today in LISTED
    for outcome in (None, None, FOUND, None, SPARE):
        jobs.give(outcome)
    await eventually(lambda: redis.lrange(keys.pool(RARE_GAME), 0, -1) == [str(SPARE)])
    assert len(jobs.started) == 5 and len(set(jobs.started)) == 1  # One process did them all.
    assert deal_of(await ben.ranked("daily", RARE_GAME)) == today
    assert str(FOUND) not in await site.everything_stored()

    clock.set("2030-06-19T00:00:00")  # Days later, both processes are asked at once.
    askers = [ada, ben.via(other.url)]
    attempts = await asyncio.gather(*(each.ranked("daily", RARE_GAME) for each in askers))
    assert list(map(deal_of, attempts)) == [FOUND, FOUND]
    await jobs.reach(6)
    assert redis.lrange(keys.pool(RARE_GAME), 0, -1) == [str(SPARE)]


async def test_a_win_that_is_found_beyond_the_spare_is_kept_for_its_grade(serve, jobs, redis):
    redis.set(keys.next_daily(RARE_GAME), 1)
    redis.rpush(keys.pool(RARE_GAME), SPARE)
    redis.delete(key := keys.pool(RARE_GAME, "hard"))
    await serve(pool_size=1)
    for outcome in (FOUND, "hard"):
        jobs.give(outcome)
    await eventually(lambda: redis.lrange(key, 0, -1) == [str(FOUND)])
    await asyncio.sleep(0.1)
    assert [job for _, job in jobs.started] == [find_rare_deal, grade]


async def test_a_deal_of_another_grade_is_kept_if_its_pool_has_room(serve, jobs, redis):
    easy, medium, hard = (keys.pool(GAME, difficulty) for difficulty in DIFFICULTIES)
    redis.delete(easy, medium, hard)
    redis.rpush(easy, *[5] * 8)
    await serve(pool_size=1)
    for outcome in (71, "easy", 72, "medium", 73, "hard"):
        jobs.give(outcome)
    await eventually(lambda: redis.lrange(hard, 0, -1) == ["73"])
    assert (redis.llen(easy), redis.lrange(medium, 0, -1)) == (8, ["72"])


async def test_a_found_deal_is_secret_until_its_day_closes_and_goes_to_nobody_else(
    site, ada, ben, redis, clock, deal_of
):
    redis.set(keys.next_daily(RARE_GAME), FOUND)
    club = await ada.post("/api/clubs", {"name": "Tuesdays", "game": RARE_GAME})
    cup = await Cup.of(site, ada, ben, games=[RARE_GAME])
    await cup.do("start")
    others = [
        (await cup.until(round=1))["heats"][0],
        await ada.post(f"/api/clubs/{club}/daily"),
        await site.pair(ada, ben, RARE_GAME),
        await ada.create_race(RARE_GAME),
        await ada.post(f"/api/daily/{RARE_GAME}/2030-06-01/practice"),
    ]
    assert set(map(deal_of, others)) <= set(LISTED)
    attempt = await ada.ranked("daily", RARE_GAME)
    async with site.racing(attempt, ada) as [seat]:
        await seat.send("resign")
        await seat.finished()
    paths = (f"races/{attempt}", f"leaderboard/{RARE_GAME}/2030-06-15", "me/history")
    for time, public in (("00:59:00", False), ("01:00:00", True)):
        clock.set(f"2030-06-16T{time}")
        assert [str(FOUND) in str(await ada.get(f"/api/{path}")) for path in paths] == [public] * 3


async def test_a_listed_daily_cannot_be_told_by_trying_numbers(site, ada, ben, deal_of):
    today = deal_of(await ada.ranked("daily", RARE_GAME))
    assert (await ben.race(await ben.create_race(RARE_GAME, deal=today)))["closes_at"] is None


async def test_the_search_is_taken_over_from_a_dead_process(serve, jobs, redis):
    redis.set(keys.searcher(RARE_GAME), "another")
    await serve(pool_size=1)
    await asyncio.sleep(0.1)
    assert not jobs.started
    redis.pexpire(keys.searcher(RARE_GAME), 1)
    await jobs.reach(1)
    assert redis.pttl(keys.searcher(RARE_GAME)) > 0


async def test_the_search_gives_way_to_a_pool_that_is_low(serve, jobs, redis):
    await serve(pool_size=1)
    await jobs.reach(1)
    redis.delete(keys.pool(GAME))
    for outcome in (None, 77):
        jobs.give(outcome)
    await jobs.reach(3)
    assert [job is find_rare_deal for _, job in jobs.started] == [True, False, True]


async def test_a_server_that_has_just_started_does_not_search(serve, jobs, monkeypatch, redis):
    redis.delete(keys.pool(GAME, "easy"))
    monkeypatch.setattr(dealer, "_SETTLED_AFTER_S", 60)
    await serve(pool_size=1)
    await asyncio.sleep(0.1)
    assert not jobs.started


@pytest.mark.parametrize("game", [RARE_GAME, "freecell"])
async def test_no_match_is_dealt_cards_that_either_player_has_had(
    site, ada, ben, redis, short_list, deal_of, game
):
    first, second, third = shipped_deals(game)[:3]
    redis.delete(keys.pool(game))
    await begin(site, ada, game, first)
    await begin(site, ben, game, second)
    redis.delete(keys.met_by(ada.id, game), keys.met_by(ben.id, game))  # As if long ago.
    race_id = await site.pair(ada, ben, game)
    assert deal_of(race_id) == third
    async with site.racing(race_id, ada, ben) as seats:
        for seat in seats:
            await seat.send("resign")
        await seat.finished()

    race_id = await site.pair(ada, ben, game)
    assert (await ada.race(race_id))["shuffling"]
    redis.rpush(keys.pool(game), SPARE)
    assert not (await ada.race(race_id))["shuffling"]
    assert deal_of(race_id) == SPARE


async def test_a_round_gets_the_spare_or_the_listed_deal_that_fewest_have_had(
    site, ada, ben, cy, redis, short_list, monkeypatch
):
    monkeypatch.setattr(dealer, "secrets", SimpleNamespace(choice=min))  # So luck cannot pass.
    for person, count in ((ada, 3), (ben, 2), (cy, 2)):
        for deal in LISTED[:count]:
            await begin(site, person, RARE_GAME, deal)
    for deal in (LISTED[2], SPARE):
        if deal == SPARE:
            redis.rpush(keys.pool(RARE_GAME), SPARE)
        cup = await Cup.of(site, ada, ben, cy, games=[RARE_GAME])
        await cup.do("start")
        assert cup.deal_of((await cup.until(round=1))["heats"][0]) == deal
        await cup.do("cancel")
