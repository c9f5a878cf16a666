"""Who is here."""

from saratoga._inbox.presence import LEASE_MS
from tests.server.inbox.pages import page_of
from tests.support.people import GAME, eventually


async def skip(seconds, *sites):
    sites[0].clock.skip(seconds)
    for site in sites:
        await site.database.now()


async def test_a_page_counts_on_any_process_until_soon_after_it_closes(
    site, serve, redis, ada, ben
):
    other = await serve()
    here = other.features.inbox.presence.here
    async with page_of(ada) as page:
        await page.next("listening")
        assert await here([ada.id, ben.id]) == {ada.id}
        await skip(600, site, other)
        await eventually(lambda: here([ada.id]), "the lease to be renewed")
    assert await here([ada.id]) == {ada.id}, "she may be on her way to the next page"
    await skip(LEASE_MS / 1000 + 1, site, other)
    assert await here([ada.id]) == set()


async def test_a_race_counts_but_a_forged_token_does_not(site, ada, ben):
    here, race = site.features.inbox.presence.here, await ada.post("/api/races", {"game": GAME})
    async with ben.wire(race, hello=None) as watching, ada.wire(race):
        await watching.send("watch", token=f"{ben.id}.forged")
        await watching.next()
        assert await eventually(lambda: here([ada.id, ben.id])) == {ada.id}


async def test_the_unseen_and_the_banned_go_at_once(site, ada, ben):
    here = site.features.inbox.presence.here
    async with page_of(ada) as first, page_of(ben) as second:
        for page in (first, second):
            await page.next("inbox")
        assert await here([ada.id, ben.id]) == {ada.id, ben.id}
        await ada.request("PATCH", "/api/me/preferences", {"unseen": True})
        await site.features.players.accounts.ban(ben.id)
        assert await here([ada.id, ben.id]) == set()
        await second.close_code()
