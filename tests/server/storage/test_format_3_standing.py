"""Accounts and ratings of format 3 get their standing from what is stored."""

import json

import pytest

from saratoga._storage import backup
from tests.server.storage.test_migration import (  # noqa: F401
    DUMPS,
    database,
    no_old_server,
    restore,
)
from tests.support.people import GAME, Person, eventually

pytestmark = pytest.mark.usefixtures("no_old_server")
ADA, BEN, CY = "qcjvvxvdmsqxqk", "zpzxknbckktmbb", "gzkvcxbzrvkmgp"


async def ratings(site, query=""):
    entries = (await Person(site.url).get(f"/api/ratings/{GAME}{query}"))["entries"]
    return {row["player"]: row["rating"] for row in entries}


async def test_stored_games_establish_their_players(restore, serve, redis):  # noqa: F811
    await restore(3)
    site = await serve()
    anyone = Person(site.url)
    profiles = [await anyone.get(f"/api/players/{id_}") for id_ in (ADA, BEN)]
    assert [profile["established"] for profile in profiles] == [True, False]
    assert redis.hget(*redis.keys(f"*:player:{BEN}"), "real-days") == "22080"  # His one day counts.
    board = await anyone.get(f"/api/leaderboard/{GAME}/2030-06-15?established=1")
    assert [row["player"] for row in board["entries"]] == [ADA]
    assert await ratings(site, "?established=1") == {ADA: 1505}


async def test_a_ban_reaches_matches_from_before_the_migration(restore, serve):  # noqa: F811
    await restore(3)
    site = await serve()
    assert await ratings(site) == {BEN: 1605, ADA: 1505, CY: 1382}
    await site.features.players.accounts.ban(ADA)
    assert await ratings(site) == {BEN: 1500, CY: 1500}


@pytest.mark.usefixtures("restore")
async def test_an_earlier_ban_repays_its_victims_too(database, serve):  # noqa: F811
    lines = list(map(json.loads, (DUMPS / "format-3.jsonl").read_text().splitlines()))
    [account] = [line for line in lines if line.get("key", "").endswith(f":player:{ADA}")]
    account["items"] += ["banned", "1"]
    await backup.restore(database, "\n".join(map(json.dumps, lines)).encode(), replace=True)
    site = await serve()

    async def repaid():
        return await ratings(site) == {BEN: 1500, CY: 1500}

    await eventually(repaid)
