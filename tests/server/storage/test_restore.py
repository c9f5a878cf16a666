"""A store that is restored from a backup taken during play agrees with itself."""

import io
import json
from itertools import count

import pytest

from saratoga._history.store import PastGames
from saratoga._matches.store import keys as match_keys
from saratoga._platform.redis import codec, open_database
from saratoga._platform.redis.keys import PREFIX, owned_by
from saratoga._races.store import keys as race_keys
from saratoga._storage import backup
from saratoga._storage.backup import restoring
from saratoga._storage.backup.kinds import kind_of
from saratoga._storage.migration import format_2, migrate
from saratoga._tournaments.store import tournament_key
from saratoga_engine import shipped_deals
from tests.server.conftest import MOVABLE_CLOCK
from tests.server.matches.playing import beat, points
from tests.server.storage.test_migration import no_old_server  # noqa: F401
from tests.support.peek import secret_deal
from tests.support.people import GAME, eventually, insist, seat_of

TODAY = f"/api/leaderboard/{GAME}/today"
SCANS = range(2, 6)  # A backup's passes: tallies, races, the rest, and its look back.


@pytest.fixture
async def database(redis_process, site):
    async with open_database(redis_process.url, clock=MOVABLE_CLOCK) as opened:
        yield opened


@pytest.fixture
def restore(database, site, redis, monkeypatch):
    """The server stands by as it would, but is not given the time to notice."""

    async def load(data):
        monkeypatch.setattr(restoring, "_LOOK_EVERY_S", 0.05)
        await eventually(lambda: not site.platform.transport.peers)
        pool = site.database.pool
        with monkeypatch.context() as patch:
            patch.setattr(pool, "resume", lambda: None)
            pool.pause("a restore")
            await backup.restore(database, data, replace=True)
            await migrate(database)
        pool.resume()

    return load


async def dump(database, before_scan=None, interruption=None):
    scans, scan = count(), database.scan

    async def interrupted_scan(pattern):
        if next(scans) == before_scan:
            await interruption()
        async for batch in scan(pattern):
            yield batch

    database.scan = interrupted_scan
    await backup.dump(database, file := io.BytesIO())
    database.scan = scan
    return file.getvalue()


def spliced(earlier, later, kinds):
    """As an earlier release could write it: these kinds of key are newer than the races."""

    def lines(data, wanted):
        pieces = data.splitlines()[1:-1]
        return [line for line in pieces if (kind_of(json.loads(line)["key"]) in kinds) == wanted]

    pieces = lines(earlier, False) + lines(later, True)
    return b"\n".join([earlier.splitlines()[0], *pieces, b'{"lines":%d}' % len(pieces)])


async def begin(site, race_id, *people):
    async with site.racing(race_id, *people):
        return race_id


async def finish(site, race_id, winner):
    async with winner.join(race_id) as seat:
        await seat.play(*site.line_for(race_id))
        return await seat.finished()


async def check_counted_once(person, match):
    rating = seat_of(await person.race(match), person)["rating"]["after"]
    assert (await person.get("/api/me"))["ratings"] == {
        GAME: {"rating": rating, "matches": 1, "provisional": True}
    }
    top = (await person.get(f"/api/ratings/{GAME}"))["entries"]
    assert [row["rating"] for row in top if row["player"] == person.id] == [rating]
    return rating


@pytest.mark.parametrize("scan", SCANS)
async def test_results_that_come_during_a_backup_count_once(
    site, ada, ben, cy, database, restore, scan
):
    match = await begin(site, await site.pair(ada, ben), ada, ben)
    daily = await begin(site, await cy.ranked("daily"), cy)

    async def win_both():
        await finish(site, match, ada)
        await finish(site, daily, cy)

    await restore(await dump(database, scan, win_both))
    winner = ada
    if (await ada.race(match))["state"] != "over":
        assert (await cy.get(TODAY))["total"] == 0
        assert (await ada.get("/api/me"))["ratings"] == {}
        await finish(site, match, winner := ben)
        await finish(site, daily, cy)
    assert (winner is ada) == (scan <= 3)
    time_ms = seat_of(await cy.race(daily), cy)["time_ms"]
    assert [row["time_ms"] for row in (await cy.get(TODAY))["entries"]] == [time_ms]
    for person in (ada, ben):
        assert (await check_counted_once(person, match) > 1500) == (person is winner)
        totals = await PastGames(database, person.id).totals(GAME)
        assert (totals.played, totals.won) == (1, person is winner)
    rivalry = await PastGames(database, ada.id).record_against(ben.id)
    assert rivalry == ([1, 0, 0] if winner is ada else [0, 0, 1])


@pytest.mark.parametrize("scan", SCANS)
async def test_a_ban_during_a_backup_repays_once(site, ada, ben, cy, database, restore, scan):
    async def agrees():
        rows = (await ada.get(f"/api/ratings/{GAME}"))["entries"]
        return [(row["name"], row["rating"]) for row in rows] == table

    accounts = site.features.players.accounts
    for pair in (cy, ada), (ada, ben), (cy, ada):
        await beat(site, *pair, forfeit=True)
    before = await points(ada, ben, cy)
    data = await dump(database, scan, lambda: accounts.ban(cy.id))
    table = [(r["name"], r["rating"]) for r in (await ada.get(f"/api/ratings/{GAME}"))["entries"]]
    await restore(data)
    if (await site.features.players.store.account_state(cy.id)).banned:
        await eventually(agrees)
        await accounts.unban(cy.id)
    assert await points(ada, ben, cy) == before


async def test_a_refund_that_the_backup_caught_half_of_is_finished(
    site, ada, cy, database, restore
):
    matches = [(await beat(site, cy, ada, forfeit=True))["id"] for _ in range(3)]
    earlier = await dump(database)
    await site.features.players.accounts.ban(cy.id)
    header, *pieces, trailer = spliced(
        await dump(database), earlier, ("skills", "top")
    ).splitlines()
    for missed in matches:
        key = match_keys.rated(GAME, missed).removeprefix(PREFIX).encode()
        [old] = [line for line in earlier.splitlines() if key in line]
        await restore(b"\n".join([header, *(old if key in p else p for p in pieces), trailer]))
        await site.features.players.accounts.carry_out(cy.id)  # As the backup's deadline does.
        assert await points(ada) == [1500]


@pytest.mark.usefixtures("no_old_server")
@pytest.mark.parametrize("ahead", [(), ("skills", "top")])
async def test_an_earlier_releases_backup_is_mended_too(
    site, ada, ben, cy, database, restore, redis, ahead
):
    match = await begin(site, await site.pair(ada, ben), ada, ben)
    daily = await begin(site, await cy.ranked("daily"), cy)
    earlier = await dump(database)
    await finish(site, match, ada)
    await finish(site, daily, cy)
    receipt = json.loads(redis.get(match_keys.rated(GAME, match)))
    del receipt["steps"]
    redis.set(match_keys.rated(GAME, match), json.dumps(receipt))
    kinds = ("rated", "leaderboard", "results-of", *ahead)
    [result] = await site.features.daily.results.all_of(cy.id)
    redis.hset(format_2.results_of(cy.id), result.board, codec.encode(result))
    data = spliced(earlier, await dump(database), kinds)
    await restore(data.replace(b'"saratoga_format":3', b'"saratoga_format":2'))
    assert (await cy.get(TODAY))["total"] == 0
    await finish(site, match, ben)
    await finish(site, daily, cy)
    assert await check_counted_once(ada, match) < 1500 < await check_counted_once(ben, match)
    assert (await cy.get(TODAY))["you"]["time_ms"] == seat_of(await cy.race(daily), cy)["time_ms"]


@pytest.mark.parametrize("scan", [3, 4])
async def test_a_round_that_ends_during_a_backup_is_scored_as_its_heat_has_it(
    site, ada, ben, database, restore, scan
):
    async def view():
        return await ada.get(f"/api/tournaments/{cup}")

    async def champion():
        table = await view()
        return table["ending"] == "finished" and table["standings"][0]["player"]

    async def ada_wins():
        await finish(site, heat, ada)
        await eventually(champion)

    cup = await ada.create_tournament("Cup", [GAME], rounds=1, grace_s=1)
    for person in (ada, ben):
        await person.join_tournament(cup)
    await ada.request("POST", f"/api/tournaments/{cup}/start")
    heat = await begin(site, (await view())["you"]["race"], ada, ben)
    await restore(await dump(database, scan, ada_wins))
    if scan == 4:  # The heat had been read by then.
        await finish(site, heat, ben)
    assert await eventually(champion) == (ben if scan == 4 else ada).id


async def test_a_device_link_is_not_brought_back(site, database, restore, redis):
    redis.set(link := owned_by("digest", "device-link"), "player")
    await restore(await dump(database))
    assert not redis.exists(link)


async def test_an_account_deleted_during_a_backup_leaves_no_row(site, ada, ben, database, restore):
    await site.win(await ada.ranked("daily"), ada)
    await restore(await dump(database, 4, lambda: ada.request("DELETE", "/api/me")))

    async def is_gone():
        return (await ben.get(TODAY))["total"] == 0

    await eventually(is_gone)


async def test_no_number_that_was_waiting_in_a_backup_is_dealt(
    site, ada, ben, database, restore, redis
):
    def next_deal():
        return json.loads(redis.hget(tournament_key(cup), "tournament")).get("next_deal")

    match = await site.pair(ada, ben)
    starts_at = await site.database.now() + 50_000
    cup = await ada.create_tournament("Cup", [GAME], starts_at=starts_at)
    known = {await eventually(next_deal), secret_deal(site.settings.redis_url, match)}
    assert known < set(shipped_deals(GAME)[1:31])
    data = await dump(database)
    pool = {"key": race_keys.pool(GAME).removeprefix(PREFIX), "type": "list", "ttl_ms": -1}
    with_pool = b"\n%b\n" % json.dumps(pool | {"items": ["1"]}).encode()
    await restore(spliced(data, with_pool + b"end", ["pool"]))
    assert not redis.exists(race_keys.pool(GAME))
    redis.rpush(race_keys.pool(GAME), *(fresh := shipped_deals(GAME)[40:50]))
    assert await eventually(next_deal) in fresh
    await insist(lambda: begin(site, match, ada, ben))
    assert secret_deal(site.settings.redis_url, match) in fresh


async def test_the_time_since_a_backup_decides_no_match(site, ada, ben, database, restore):
    match = await begin(site, await site.pair(ada, ben), ada, ben)
    data = await dump(database)
    site.clock.skip(3600)
    await restore(data)
    race = await ada.race(match)
    assert race["interrupted"] and seat_of(race, ada)["rating"] is None
