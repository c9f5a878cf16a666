"""Notices: stored, kept true, pushed and erased."""

import asyncio
from collections import Counter
from contextlib import AsyncExitStack

import pytest
from msgspec.structs import replace
from websockets.exceptions import InvalidStatus

from saratoga._inbox.rules import Notify, Retract
from saratoga._inbox.sockets import MAX_PAGES
from saratoga._platform import limits
from saratoga._platform.ids import new_id
from saratoga._players.names.generated import generated_name
from saratoga._players.store import keys, lasting_keys
from tests.server.inbox.pages import inbox_of, mark_read, page_of
from tests.support.people import GAME, refused


def challenge(sender, recipient, **more):
    race = new_id()
    return Notify(recipient.id, "challenge", race, player=sender.id, race=race, game=GAME, **more)


async def test_a_notice_is_pushed_across_processes_and_read_on_every_device(site, serve, ada, ben):
    other = await serve()
    async with page_of(ada) as here, page_of(ada.via(other.url), binary=True) as there:
        for page in (here, there):
            assert (await page.next("inbox"))["unread"] == 0
        await site.platform.bus.publish(sent := challenge(ben, ada))
        for page in (here, there):
            shown = (await page.next("inbox", unread=1))["challenge"]
            assert (shown["name"], shown["game"], shown["race"]) == ("Ben", GAME, sent.race)
        await mark_read(ada)
        await there.next("inbox", unread=0, challenge=None)
    await site.platform.bus.publish(sent)
    await ben.request("PATCH", "/api/me", {"name": "Benedict"})
    assert await inbox_of(ada, "name", "tag", "read") == [("Benedict", ben.tag, True)]
    assert await inbox_of(ben) == []


async def test_a_notice_in_the_millisecond_of_reading_is_unread(site, ada, ben):
    site.clock.freeze("2030-06-15T13:00:00")
    for _ in range(2):
        await mark_read(ada)
        await site.platform.bus.publish(challenge(ben, ada))
    assert await inbox_of(ada, "read") == [(False,), (True,)]


async def test_a_retracted_or_replaced_notice_never_comes_back(site, ada, ben):
    publish = site.platform.bus.publish
    withdrawn, early, played = (challenge(ben, ada) for _ in range(3))
    await publish(Retract(ada.id, early.key))
    await asyncio.gather(*map(publish, (withdrawn, early, played)))
    await publish(Retract(ada.id, withdrawn.key))
    await publish(replace(played, kind="challenge_result", key="result", outcome="won"))
    await asyncio.gather(*map(publish, (withdrawn, early, played)))
    assert await inbox_of(ada, "kind", "outcome") == [("challenge_result", "won")]


async def test_a_notice_goes_with_its_time_or_its_sender(site, ada, ben):
    publish, accounts = site.platform.bus.publish, site.features.players.accounts
    await publish(challenge(ben, ada, until=await site.database.now() + 60_000))
    await publish(challenge(ben, ada, generated_names=True))
    assert await inbox_of(ada, "name") == [(generated_name(ben.id),), ("Ben",)]
    site.clock.skip(61)
    async with page_of(ada) as page:
        assert (await page.next("inbox"))["unread"] == 1
        for method, unread in (("PUT", 0), ("DELETE", 1)):
            await ada.request(method, f"/api/me/blocked/{ben.id}")
            assert (await page.next("inbox"))["unread"] == unread
    for act, count in ((accounts.ban, 0), (accounts.unban, 1), (accounts.delete_account, 0)):
        await act(ben.id)
        assert len(await inbox_of(ada)) == count


async def test_an_inbox_does_not_outlive_its_account(site, redis, ada, ben):
    key = lasting_keys.inbox(ada.id)
    await site.platform.bus.publish(challenge(ben, ada))
    assert redis.pexpiretime(key) == redis.pexpiretime(keys.player(ada.id)) > 0
    async with page_of(ada) as page:
        await page.next("inbox")
        await ada.request("DELETE", "/api/me")
        await page.close_code()
    await site.platform.bus.publish(challenge(ben, ada))
    assert ada.id not in await site.everything_stored()


async def test_signing_out_closes_the_socket(site, ada):
    async with page_of(ada) as page:
        await page.next("inbox")
        await ada.request("POST", "/api/me/token")
        await page.next("error", code="bad_token", signed_out=True)
    assert (await refused(inbox_of(ada))).code == "bad_token"


@pytest.mark.parametrize("shown", [{"club": "{1}:x"}, {"tournament": ""}, {"club": 3}])
async def test_a_bad_hello_is_refused(site, ada, shown):
    async with page_of(ada, **shown) as page:
        assert (await page.next())["code"] == "bad_message"


async def test_news_that_was_missed_is_read_after_a_gap(site, redis, ada, ben):
    await site.platform.bus.publish(challenge(ben, ada))
    async with page_of(ada) as page:
        await page.next("inbox", unread=1)
        redis.delete(lasting_keys.inbox(ada.id))
        redis.client_kill_filter(_type="pubsub")
        await page.next("inbox", unread=0)


async def test_one_player_has_only_so_many_pages(strict_site):
    [ada] = await strict_site.people("Ada")
    async with AsyncExitStack() as stack:
        pages = [await stack.enter_async_context(page_of(ada)) for _ in range(MAX_PAGES + 1)]
        answers = [(await page.next()).get("code") for page in pages]
    assert Counter(answers) == {None: MAX_PAGES, "rate_limited": 1}


async def test_idle_pages_shut_nobody_out_of_a_race(strict_site, monkeypatch):
    monkeypatch.setattr(limits, "MAX_SOCKETS_PER_ADDRESS", 1)
    monkeypatch.setattr(limits, "MAX_IDLE_SOCKETS_PER_ADDRESS", 2)
    [ada] = await strict_site.people("Ada")
    async with AsyncExitStack() as stack:
        for _ in range(2):
            await (await stack.enter_async_context(page_of(ada))).next("inbox")
        with pytest.raises(InvalidStatus, match="429"):
            await stack.enter_async_context(page_of(ada))
        async with ada.wire(await ada.post("/api/races", {"game": GAME})) as seat:
            await seat.next("race")


@pytest.mark.parametrize("act", ["ban", "delete_account"])
async def test_a_challenge_leaves_an_open_page_with_its_sender(site, ada, ben, act):
    async with page_of(ada) as page:
        await ben.post("/api/challenges", {"player": ada.id, "game": GAME})
        await page.next("inbox", unread=1)
        await getattr(site.features.players.accounts, act)(ben.id)
        await page.next("inbox", unread=0, challenge=None)
