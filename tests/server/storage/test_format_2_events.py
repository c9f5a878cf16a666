"""The steps that bring tournaments to format 3, on data as format 2 stored it."""

import json

import pytest

from saratoga._players.store import lasting_keys
from saratoga._storage.migration.format_2_events import STEPS
from saratoga._tournaments.store import tournament_key
from tests.server.tournaments.helpers import Cup
from tests.support.clubs import Club


def rewrite(redis, cup, change):
    stored = json.loads(redis.hget(tournament_key(cup.id), "tournament"))
    change(stored)
    redis.hset(tournament_key(cup.id), "tournament", json.dumps(stored))


async def test_an_ending_a_delay_and_the_bans_are_stored(site, redis, ada, ben, cy):
    def as_format_2(stored):
        del stored["banned_entrants"], stored["rounds"][0]["spectator_delay_s"]
        stored.update(ending="abandoned", overdue=True)

    cup = await Cup.of(site, ada, ben, cy, spectator_delay_s=7)
    await cup.round({ada: 3})
    await cup.do("cancel")
    await site.features.players.accounts.ban(ben.id)
    redis.delete(*redis.keys(f"*:player:{cy.id}"))  # As when an idle account expires.
    rewrite(redis, cup, as_format_2)
    for _ in range(2):
        await STEPS["tournament"](site.database, cup.id)
        [summary] = (await ada.get("/api/me/tournaments"))["past"]
        assert (summary["ending"], summary["total"]) == ("overdue", 1)
    assert (await cup.get())["latest_round"]["spectator_delay_s"] == 7
    assert redis.ttl(tournament_key(cup.id)) > 0


async def test_a_tournament_that_outlived_its_club_is_erased(site, redis, ada):
    club = await Club.of(ada)
    kept, orphan = [await Cup.of(site, organiser=ada, club=club.id) for _ in range(2)]
    rewrite(redis, orphan, lambda stored: stored["terms"].update(club="b" * 14))
    for cup in (kept, orphan):
        await STEPS["tournament"](site.database, cup.id)
    assert [redis.exists(tournament_key(cup.id)) for cup in (kept, orphan)] == [1, 0]


@pytest.mark.parametrize("expires_at", [-1, 4_000_000_000_000])
async def test_a_players_set_keeps_its_tournaments_and_its_expiry(site, redis, ada, expires_at):
    past, coming = [await Cup.of(site, ada) for _ in range(2)]
    await past.do("cancel")
    redis.delete(key := lasting_keys.tournaments(ada.id))
    redis.sadd(key, past.id, coming.id, "b" * 14)
    if expires_at > 0:
        redis.pexpireat(key, expires_at)
    for _ in range(2):
        await STEPS["tournaments-of"](site.database, ada.id)
        own = await ada.get("/api/me/tournaments")
        assert [each["id"] for each in own["tournaments"] + own["past"]] == [coming.id, past.id]
    assert (redis.zcard(key), redis.pexpiretime(key)) == (2, expires_at)
