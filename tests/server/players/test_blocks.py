"""The list of blocked players, and the preferences beside it."""

import asyncio

from saratoga._platform.ids import new_id
from saratoga._players.names.generated import generated_name
from saratoga._players.rules import Blocked, PreferencesChanged, Unblocked
from saratoga._players.store import blocks, keys, lasting_keys
from tests.support.people import refused

BLOCKED, PREFERENCES = "/api/me/blocked", "/api/me/preferences"


async def names_blocked(person):
    return [entry["name"] for entry in await person.blocked()]


def overhear(site, kind):
    heard = []

    async def note(message):
        heard.append(message)

    site.platform.bus.on(kind, note)
    return heard


async def test_blocking_and_unblocking_can_be_repeated(site, ada, ben, cy):
    heard, lifted = overhear(site, Blocked), overhear(site, Unblocked)
    for other in (ben, cy, ben):
        assert await ada.request("PUT", f"{BLOCKED}/{other.id}") == {}
        site.clock.skip(1)
    assert await names_blocked(ada) == ["Cy", "Ben"]
    assert heard == [(ada.id, ben.id), (ada.id, cy.id), (ada.id, ben.id)]
    for _ in range(2):
        assert await ada.request("DELETE", f"{BLOCKED}/{ben.id}") == {}
    assert await names_blocked(ada) == ["Cy"]
    assert lifted == [(ada.id, ben.id)] * 2


async def test_a_block_holds_either_way_and_only_its_maker_can_lift_it(site, ada, ben, cy):
    store = site.features.players.blocks
    await ada.block(ben.id)
    await ben.unblock(ada.id)
    assert await store.either_way(ada.id, ben.id) and await store.either_way(ben.id, ada.id)
    assert not await store.either_way(ada.id, cy.id)
    assert await store.apart_from(ben.id, [cy.id, ada.id]) == {ada.id}
    assert [await store.blocked_by(each.id) for each in (ada, ben)] == [{ben.id}, set()]


async def test_the_blocked_player_is_told_the_same_as_before(ada, ben):
    paths = ("/api/me", BLOCKED, PREFERENCES, f"/api/players/{ada.id}")
    before = [await ben.get(path) for path in paths]
    await ada.block(ben.id)
    assert [await ben.get(path) for path in paths] == before


async def test_oneself_and_strangers_cannot_be_blocked(ada):
    own = await refused(ada.block(ada.id))
    assert own.code == "bad_message" and "yourself" in str(own)
    for unknown in (new_id(), "nobody", "{0}:x"):
        assert (await refused(ada.request("PUT", f"{BLOCKED}/{unknown}"))).code == "not_found"
    assert await names_blocked(ada) == []


async def test_someone_met_under_a_generated_name_is_listed_under_it(ada, ben):
    await ada.request("PUT", f"{BLOCKED}/{ben.id}?generated_name=1")
    await ada.block(ben.id)
    assert await names_blocked(ada) == [generated_name(ben.id)]


async def test_the_list_is_bounded_and_deleted_accounts_make_room(site, ada, monkeypatch):
    monkeypatch.setattr(blocks, "MAX_BLOCKED", 2)
    others = await site.people("Ben", "Cy", "Dee", "Eve")
    answers = await asyncio.gather(*(ada.block(each.id) for each in others), return_exceptions=True)
    kept = [each for each, answer in zip(others, answers, strict=True) if answer is None]
    late = next(each for each in others if each not in kept)
    assert len(kept) == 2 and "at most 2" in str(await refused(ada.block(late.id)))
    await ada.block(kept[0].id)
    await kept[0].request("DELETE", "/api/me")
    await ada.block(late.id)
    assert set(await names_blocked(ada)) == {kept[1].name, late.name}


async def test_the_list_lasts_as_long_as_the_account(site, redis, ada, ben):
    key = lasting_keys.blocked(ada.id)
    await ada.block(ben.id)
    assert redis.pexpiretime(key) == redis.pexpiretime(keys.player(ada.id)) > 0
    await site.features.players.store.keep(ada.id)
    assert redis.pttl(key) == -1
    await ada.request("DELETE", "/api/me")
    assert not redis.exists(key)


async def test_each_preference_is_changed_alone(site, ada):
    heard = overhear(site, PreferencesChanged)
    assert await ada.get(PREFERENCES) == {"no_challenges": False, "unseen": False}
    await ada.request("PATCH", PREFERENCES, {"unseen": True})
    both = await ada.request("PATCH", PREFERENCES, {"no_challenges": True})
    assert both == {"no_challenges": True, "unseen": True}
    await ada.request("PATCH", PREFERENCES, {"unseen": False})
    assert await ada.get(PREFERENCES) == {"no_challenges": True, "unseen": False}
    assert [change.player.unseen for change in heard] == [True, True, False]
    assert (
        await refused(ada.request("PATCH", PREFERENCES, {"unseen": "no"}))
    ).code == "bad_message"
