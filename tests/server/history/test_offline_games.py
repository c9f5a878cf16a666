"""Games that were played offline enter the history once, and count for no record."""

import asyncio
import time

import pytest

from saratoga._history import rules, store
from saratoga._history.offline.wire import MAX_BATCH, MAX_BYTES
from saratoga._history.store import PastGames
from saratoga._ladder.rules import first_progress
from saratoga._platform.days import DAY_MS
from saratoga._platform.errors import Unavailable
from saratoga._platform.ids import new_id
from saratoga._platform.limits import MAX_MOVES
from saratoga._players.store import keys, lasting_keys
from saratoga._races.store.sittings import SittingStore
from tests.server.storage.test_migration import no_old_server  # noqa: F401
from tests.server.storage.test_restore import database, restore  # noqa: F401
from tests.support.people import DEAL, GAME, Person, eventually, refused, winning_line

ROUTE = "/api/me/offline-games"
NOON = 1907755200_000  # Where the tests' clock starts.
HOUR_MS = 3_600_000


def played(moves=("S",), **changes):
    log = [[1000 * number, move] for number, move in enumerate(moves, 1)]
    game = {"id": new_id(), "game": GAME, "deal": DEAL, "log": log, "ended_at": NOON - HOUR_MS}
    return game | {"ended_ms": 1000 * len(log) + 500} | changes


async def send(person, *games, sent_at=NOON):
    return (await person.request("POST", ROUTE, {"sent_at": sent_at, "games": games}))["results"]


async def outcomes(person, *games):
    return [result["outcome"] for result in await send(person, *games)]


async def history(person):
    return (await person.get("/api/me/history?limit=200"))["races"]


async def stats(person):
    return (await person.get(f"/api/players/{person.id}"))["stats"][GAME]


async def test_they_are_replayed_and_marked_in_the_history_and_the_download(ada):
    line, now = winning_line(), round(time.time() * 1000)
    games = [played(line, ended_at=now - HOUR_MS), played(paused=True, ended_at=now)]
    results = await ada.send_offline_games(games)
    lost, won = await history(ada)
    assert results == [{"outcome": "entered", "race": r["id"], "error": None} for r in (won, lost)]
    expected = {"status": "won", "time_ms": 1000 * len(line), "home": 52, "deal": DEAL}
    expected |= {"offline": True, "paused": False, "kept": False, "repeated": False}
    assert expected.items() <= won.items()
    assert (lost["status"], lost["paused"], lost["repeated"]) == ("resigned", True, True)
    exported = (await ada.get("/api/me/games"))["games"]
    assert [(game["offline"], game["paused"]) for game in exported] == [(True, True), (True, False)]
    assert (await ada.get(f"/api/players/{ada.id}/history"))["races"] == []


async def test_they_earn_no_record_trust_or_level_but_their_deals_are_met(site, ada):
    for day in range(4):
        await send(ada, played(winning_line(), ended_at=NOON - day * DAY_MS))
        site.clock.skip(DAY_MS / 1000)
    figures = await stats(ada)
    assert (figures.pop("played"), figures.pop("won")) == (4, 4) and not any(figures.values())
    me = await ada.get("/api/me")
    assert (me["established"], me["best_times"], me["streak"]) == (False, {}, 0)
    totals = await PastGames(site.database, ada.id).totals(GAME)
    assert first_progress(totals, GAME) == first_progress(rules.Totals(), GAME)
    sittings = SittingStore(site.database, site.features.players.store, DAY_MS)
    assert await sittings.deals_met([ada.id], GAME) == {DEAL}
    await site.win(await ada.create_race(GAME, seats=1, deal=DEAL), ada, after_s=900)
    figures = await stats(ada)
    assert figures["best_new_ms"] is None and figures["best_repeated_ms"] >= 900_000


async def test_a_game_enters_once_from_two_devices_and_long_afterwards(site, serve, ada, ben):
    twin, games = ada.via((await serve()).url), [played() for _ in range(5)]
    answers = await asyncio.gather(*(outcomes(one, *games, games[0]) for one in (ada, twin) * 2))
    assert sum(answer.count("entered") for answer in answers) == 5
    site.clock.skip(1000 * DAY_MS / 1000)
    assert await outcomes(ada, *games) == ["known"] * 5
    assert len(await history(ada)) == (await stats(ada))["played"] == 5
    assert await outcomes(ben, games[0]) == ["entered"]


@pytest.mark.parametrize("stored", [False, True])
async def test_a_write_that_is_cut_off_can_be_tried_again(site, ada, monkeypatch, stored):
    commit, game = site.database.commit, played()

    async def cut_off(transaction):
        if stored:
            await commit(transaction)
        raise Unavailable

    with monkeypatch.context() as patch:
        patch.setattr(site.database, "commit", cut_off)
        assert (await refused(send(ada, game))).code == "unavailable"
    assert await outcomes(ada, game) == ["known" if stored else "entered"]
    assert [row["repeated"] for row in await history(ada)] == [False]


@pytest.mark.parametrize(
    ("ended_at", "sent_at", "hours_ago"),
    [
        (NOON - HOUR_MS, NOON, 1),
        (HOUR_MS, 3 * HOUR_MS, 2),  # A clock that is always wrong.
        (NOON + 400 * DAY_MS, NOON + 400 * DAY_MS + HOUR_MS, 1),
        (NOON - HOUR_MS, 5, 1),  # Reset since the game.
        (5, NOON, 0),  # Put right since the game.
        (NOON + DAY_MS, NOON, 0),
    ],
)
async def test_a_wrong_clock_is_corrected(site, ada, ended_at, sent_at, hours_ago):
    site.clock.freeze("2030-06-15T12:00:00")
    await send(ada, played(ended_at=ended_at), sent_at=sent_at)
    assert (await history(ada))[0]["started_at"] == NOON - hours_ago * HOUR_MS - 1500


async def test_games_that_come_out_of_order_are_listed_in_order(ada):
    for deals in ([3, 5, 1], [4], [2]):
        await send(ada, *(played(deal=n, ended_at=NOON - DAY_MS + n * HOUR_MS) for n in deals))
    assert [row["deal"] for row in await history(ada)] == [5, 4, 3, 2, 1]


async def test_each_bad_game_is_refused_with_its_cause_and_spoils_no_other(ada):
    bad = {
        "Move 3 ": played(["S", "U", "U"]),
        "Move 1 ": played(["\N{PILE OF POO}"]),
        f"Move {len(winning_line()) + 1} ": played([*winning_line(), "S"]),
        "no such game": played(game="snap"),
        "backwards": played(ended_ms=0),
        "$.deal": played(deal=0),
        "$.id": played(id="a b"),
        "length >= 1": played([]),
        f"length <= {MAX_MOVES}": played(["S", "U"] * (MAX_MOVES // 2) + ["S"]),
        "Expected `object`": None,
    }
    first, *results, last = await send(ada, played(), *bad.values(), played())
    for cause, result in zip(bad, results, strict=True):
        assert result["outcome"] == "refused" and cause in result["error"]["message"]
    assert {row["id"] for row in await history(ada)} == {first["race"], last["race"]}


async def test_the_limits_of_a_request(ada):
    assert await outcomes(ada) == []
    assert await outcomes(ada, played(["S", "U"] * (MAX_MOVES // 2))) == ["entered"]
    assert str(MAX_BATCH) in str(await refused(send(ada, *[played()] * (MAX_BATCH + 1))))
    assert str(MAX_BYTES) in str(await refused(send(ada, played(["S" * MAX_BYTES]))))


async def test_a_flood_is_slowed(strict_site):
    ada, batch = await Person.at(strict_site.url), [played()] * MAX_BATCH

    async def flood():
        for _ in range(40):
            await send(ada, *batch)

    assert (await refused(flood())).code == "rate_limited"


@pytest.mark.parametrize("apart_ms", [0, 5000, -5000])
async def test_a_flood_fills_bounded_room_and_still_nothing_enters_twice(
    site, redis, ada, monkeypatch, apart_ms
):
    monkeypatch.setattr(rules, "MAX_GAMES", 40)
    for name, value in {"PAGE_SIZE": 4, "_RECEIPT_GROUPS": 2, "_RECEIPTS_PER_GROUP": 60}.items():
        monkeypatch.setattr(store, name, value)
    site.clock.freeze("2030-06-15T12:00:00")
    await send(ada, played(ended_at=NOON))
    games = [played(ended_at=NOON - DAY_MS + n * apart_ms) for n in range(200)]
    batches = [games[start : start + MAX_BATCH] for start in range(0, 200, MAX_BATCH)]
    entered = 1 + sum([(await outcomes(ada, *batch)).count("entered") for batch in batches])
    assert entered == 201 if apart_ms > 0 else 100 < entered < 201
    for batch in batches:
        assert "entered" not in await outcomes(ada, *batch)
    assert (await stats(ada))["played"] == entered
    pages = [page async for page in PastGames(site.database, ada.id).pages()]
    assert max(map(len, pages)) < 12 and 40 <= sum(map(len, pages)) < 52
    assert redis.hlen(lasting_keys.past_games(ada.id)) < 24


async def test_a_backup_keeps_the_games_and_their_receipts(site, ada, restore):  # noqa: F811
    await send(ada, game := played())
    rows = await history(ada)
    await restore((await site.everything_stored()).encode())
    assert await outcomes(ada, game) == ["known"]
    assert await history(ada) == rows


async def test_they_last_as_long_as_the_account_and_no_longer(site, redis, ada):
    await send(ada, played())
    lasting = keys.player(ada.id), lasting_keys.past_games(ada.id), lasting_keys.deals_met(ada.id)
    expiries = [redis.pexpiretime(key) for key in lasting]
    assert max(expiries) - min(expiries) < 1000
    await ada.request("DELETE", "/api/me")
    assert (await refused(send(ada, played()))).code == "bad_token"
    await eventually(lambda: not redis.keys(f"*{ada.id}*"))


async def test_an_account_that_is_deleted_during_the_replay_stores_nothing(
    site, redis, ada, monkeypatch
):
    queue = site.features.races.solver.short
    run = queue.run

    async def delete_first(*job):
        await ada.request("DELETE", "/api/me")
        return await run(*job)

    monkeypatch.setattr(queue, "run", delete_first)
    assert (await refused(send(ada, played()))).code == "bad_token"
    await eventually(lambda: not redis.keys(f"*{ada.id}*"))


async def test_a_banned_player_is_refused(redis, ada):
    redis.hset(keys.player(ada.id), "banned", 1)
    assert (await refused(send(ada, played()))).code == "forbidden"
    assert not redis.exists(lasting_keys.past_games(ada.id))
