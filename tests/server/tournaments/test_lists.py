"""Lists of tournaments stay true without reading whole fields, or a player's whole past."""

import pytest

from saratoga._players.store import lasting_keys
from saratoga._tournaments.store import tournament_key
from tests.server.tournaments.helpers import Cup, commands_on, pushed

KINDS = "tournament|entrants|tournaments-of|player"


async def own(person, query=""):
    return await person.get(f"/api/me/tournaments{query}")


async def cancelled(site, organiser, *players):
    cup = await Cup.of(site, *players, organiser=organiser)
    await cup.do("cancel")
    site.clock.skip(1)
    return cup


async def test_a_summary_agrees_with_the_table_whatever_happens_to_accounts(site):
    a, b, c, d, e = await site.people(*"ABCDE")
    cup, accounts = await Cup.of(site, a, b, c, d, e, rounds=1), site.features.players.accounts

    async def shown():
        listed, page = await own(cup.organiser), await cup.get()
        [summary] = listed["tournaments"] + listed["past"]
        assert summary.items() <= page.items()
        assert summary["total"] == len(page["standings"])
        return summary["total"], [champion["name"] for champion in summary["champions"]]

    await accounts.ban(e.id)
    assert await shown() == (4, [])
    await cup.remove(e)
    assert await shown() == (4, [])
    await accounts.unban(e.id)
    await cup.round({a: 9, b: 6})
    assert await shown() == (4, ["A"])
    await accounts.rename(a.id, "Z")
    assert await shown() == (4, ["Z"])
    assert (await cup.column("rank"))["Z"] == 1
    for act, person, expected in [
        (accounts.ban, a, (3, [])),
        (accounts.unban, a, (4, ["Z"])),
        (accounts.ban, c, (3, ["Z"])),
        (accounts.delete_account, c, (3, ["Z"])),
        (accounts.delete_account, a, (2, [])),
    ]:
        await act(person.id)
        assert await shown() == expected


@pytest.mark.parametrize("act", ["ban", "delete_account"])
async def test_an_account_that_goes_during_its_join_is_not_counted(site, ada, act):
    cup, features = await Cup.of(site), site.features
    player = await features.players.store.authenticate(ada.token)
    await getattr(features.players.accounts, act)(ada.id)
    tournament = (await features.tournaments.read(cup.id)).tournament
    await features.tournaments.entrants.join(tournament, player)
    assert (await own(cup.organiser))["tournaments"][0]["total"] == 0


async def test_a_rename_reaches_the_screen_of_a_finished_tournament(site, ada, monkeypatch):
    monkeypatch.setattr("saratoga._tournaments.sockets._NAMES_EVERY_S", 0.05)
    cup = await cancelled(site, ada, ada)
    async with cup.follow() as screen:
        await pushed(screen, state="over")
        await ada.request("PATCH", "/api/me", {"name": "Zoe"})
        assert (await pushed(screen))[0]["standings"][0]["name"] == "Zoe"


async def test_the_past_leaves_out_what_has_expired_or_was_left(site, redis, ada, ben):
    first, second, third = [await cancelled(site, ada, ben) for _ in range(3)]
    left = await Cup.of(site, ben, organiser=ada)
    await left.do("leave", ben)
    await left.do("cancel")
    assert (await own(ben))["past_total"] == 3
    redis.delete(tournament_key(first.id))
    listed = await own(ben)
    assert [each["id"] for each in listed["past"]] == [third.id, second.id]
    assert listed["past_total"] == redis.zcard(lasting_keys.tournaments(ben.id)) == 2
    assert (await own(ben, "?limit=0"))["past"] == []


async def test_polling_and_renaming_cost_the_same_after_many_tournaments(site, redis, ada):
    async def costs(name):
        await Cup.of(site, organiser=ada)
        poll = await commands_on(redis, KINDS, own(ada, "?limit=1"))
        rename = await commands_on(redis, KINDS, ada.request("PATCH", "/api/me", {"name": name}))
        [current] = (await own(ada))["tournaments"]
        await Cup(site, ada, current["id"]).do("cancel")
        return poll, rename

    await cancelled(site, ada)
    before = await costs("Zoe")
    for _ in range(10):
        await cancelled(site, ada)
    assert all(before) and await costs("Yan") == before


async def test_a_summary_costs_the_same_for_a_larger_field(site, redis):
    async def cost(size):
        cup = await Cup.of(site, *await site.people(*"P" * size))
        return await commands_on(redis, KINDS, own(cup.organiser))

    assert await cost(2) == await cost(20)


async def test_a_table_is_built_once_for_all_its_pages(site, redis):
    cup = await Cup.of(site, *await site.people(*"ABCDEF"))
    first = await commands_on(redis, "entrants", cup.get(query="?limit=2"))
    second = await commands_on(redis, "entrants", cup.get(query="?offset=2&limit=2"))
    assert "HGETALL entrants" in first and second == ["HLEN entrants"]
