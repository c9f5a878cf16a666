"""A banned player's matches count for none of their opponents, until the ban is lifted."""

from itertools import count

import pytest

from saratoga._fair_play import service as fair_play
from saratoga._matches.store import keys
from saratoga._platform.days import DAY_MS
from saratoga._platform.errors import Unavailable
from tests.server.matches.playing import beat, points, rated, rating_of
from tests.support.people import GAME, eventually, seat_of


@pytest.fixture
def accounts(site):
    return site.features.players.accounts


@pytest.fixture
async def matches(site, ada, ben, cy):
    """Cy, the cheat, beats Ada twice and throws a match to Ben."""
    pairs = (cy, ada), (cy, ada), (ben, cy)
    return [(await beat(site, *pair, forfeit=True))["id"] for pair in pairs]


async def test_a_ban_repays_victims_once_and_an_unban_undoes_it(ada, ben, cy, accounts, matches):
    async def shown():
        return await ada.get(f"/api/ratings/{GAME}"), await ada.race(matches[0])

    before = await shown()
    assert await points(ada) < [1400] and await points(ben) > [1600]
    for _ in range(2):
        for _ in range(2):
            await accounts.ban(cy.id)
            assert await points(ada, ben) == [1500, 1500]
        table, race = await shown()
        assert {row["name"]: row["matches"] for row in table["entries"]} == {"Ada": 2, "Ben": 1}
        assert [seat["rating"]["refunded"] for seat in race["players"]] == [False, True]
        await accounts.unban(cy.id)
        assert await shown() == before


async def test_later_matches_keep_their_effect(site, ada, ben, cy, accounts):
    await beat(site, cy, ada, forfeit=True)
    change = seat_of(await beat(site, ada, ben, forfeit=True), ada)["rating"]
    await accounts.ban(cy.id)
    expected = 1500 + change["after"] - change["before"]
    assert await points(ada) == [pytest.approx(expected, abs=1)]


@pytest.mark.parametrize("struck_first", [True, False])
async def test_a_struck_match_is_not_repaid_twice(site, ada, cy, accounts, matches, struck_first):
    async def rule(counts):
        await site.features.rulings.rule_on(matches[1], counts=counts)

    before = await points(ada)
    for step in [lambda: rule(False), lambda: accounts.ban(cy.id)][:: 1 if struck_first else -1]:
        await step()
    assert await rating_of(ada) == {"rating": 1500, "matches": 1, "provisional": True}
    await accounts.unban(cy.id)
    assert await points(ada) == [1395]
    await rule(True)
    assert await points(ada) == [pytest.approx(before[0], abs=10)]  # It is rated afresh.
    await accounts.ban(cy.id)
    assert await rating_of(ada) == {"rating": 1500, "matches": 2, "provisional": True}


async def test_a_process_can_die_anywhere_in_a_ban_or_its_lifting(
    site, ada, ben, cy, accounts, matches, monkeypatch
):
    commit = site.database.commit

    async def dying(transaction):
        written = await commit(transaction)
        if any(":rated:" in write[1] for write in transaction.writes) and not next(left):
            raise Unavailable
        return written

    monkeypatch.setattr(site.database, "commit", dying)
    before = await points(ada, ben)
    for receipts in range(len(matches)):
        for act, expected in ((accounts.ban, [1500, 1500]), (accounts.unban, before)):
            left = count(receipts, -1)
            with pytest.raises(Unavailable):
                await act(cy.id)
            await accounts.carry_out(cy.id)  # As its deadline does.
            assert await points(ada, ben) == expected
            races = [await ada.race(match) for match in matches]
            repaid = [any(seat["rating"]["refunded"] for seat in r["players"]) for r in races]
            assert repaid == [act == accounts.ban] * len(matches)


async def test_a_ban_while_a_match_awaits_its_verdict(strict_site):
    site, accounts = strict_site, strict_site.features.players.accounts
    ada, cy = await site.people("Ada", "Cy")
    del site.platform.deadlines._handlers[fair_play.DEADLINE_KIND]  # No verdict comes.
    race = await site.win(race_id := await site.pair(cy, ada), cy, ada, after_s=90)
    assert (await site.races.get(race_id)).checking and seat_of(race, ada)["rating"] is None
    await accounts.ban(cy.id)
    site.clock.skip(31)
    change = seat_of(await rated(ada, race_id), ada)["rating"]
    assert (change["after"], change["refunded"]) == (1500, True)
    await accounts.unban(cy.id)
    change = seat_of(await ada.race(race_id), ada)["rating"]
    assert (change["after"], change["refunded"]) == (1477, False)
    assert await points(ada, cy) == [1477, 1523]


async def test_a_refund_outlasts_the_cheats_account(site, ada, cy, accounts, matches):
    await accounts.ban(cy.id)
    await accounts.delete_account(cy.id)
    await accounts.carry_out(cy.id)
    for counts in (False, True):
        await site.features.rulings.rule_on(matches[0], counts=counts)
    assert await points(ada) == [1500]


async def test_a_cheat_who_deleted_the_account_can_still_be_banned(
    site, ada, ben, cy, matches, redis
):
    async def repaid():
        return await points(ada, ben) == [1500, 1500]

    rater = site.features.matches.rater
    await cy.request("DELETE", "/api/me")
    assert not await repaid()
    for other in (ada.id, matches[0], "Cy"):
        assert not await rater.ban_deleted(other)
    assert await rater.ban_deleted(cy.id)
    await eventually(repaid)
    await eventually(lambda: not redis.keys(f"*:player:{cy.id}"))
    assert not redis.exists(keys.rated_of(GAME, cy.id))


async def test_a_ban_outlasts_the_races_that_it_undid(site, ada, cy, accounts, matches, redis):
    kept = [keys.rated(GAME, matches[0]), keys.rated_of(GAME, cy.id)]
    before = await points(ada)
    assert [round(redis.pttl(key) / DAY_MS) for key in kept] == [37, 37]
    await accounts.ban(cy.id)
    assert [round(redis.pttl(key) / DAY_MS) for key in kept] == [365, 365]
    redis.delete(*redis.keys("*:race:*"))
    site.clock.skip(200 * 86_400)
    await accounts.unban(cy.id)
    assert await points(ada) == before
