"""What a club's members are told, in their inboxes and on its pages."""

from saratoga._inbox.rules import Notify
from saratoga._platform.errors import Unavailable
from saratoga._players.names.generated import generated_name
from saratoga._tournaments.rounds import ClubTournamentChanged
from tests.server.inbox.pages import inbox_of, mark_read, page_of, settled
from tests.server.tournaments.helpers import Cup, commands_on
from tests.support.clubs import Club
from tests.support.people import eventually


async def hold(site, club, *players, **terms):
    return await Cup.of(site, *players, organiser=club.founder, club=club.id, **terms)


async def test_members_hear_that_a_tournament_is_announced_moved_or_off(site, serve, ada, ben, cy):
    club, soon = await Club.of(ada, ben), await site.database.now() + 3_600_000
    shown = ("kind", "tournament_name", "club_name", "starts_at", "read")
    async with page_of(ben.via((await serve()).url)) as page:
        await page.next("inbox", unread=0)
        cup = await hold(site, club, starts_at=soon)
        await page.next("inbox", unread=1)
        await mark_read(ben)
        await page.next("inbox", unread=0)
        await cup.edit(name="Cup")
        await club.edit(name="Club")
        assert await inbox_of(ben, *shown) == [("event_announced", "Cup", "Club", soon, True)]
        await club.join(cy)
        assert await inbox_of(cy) == [], "it was before her time"
        await cup.edit(starts_at=soon + 1)
        await page.next("inbox", unread=1)
        assert await inbox_of(cy, *shown) == [("event_moved", "Cup", "Club", soon + 1, False)]
        await cup.do("cancel")
        assert await inbox_of(ben, "kind", "tournament") == [("event_cancelled", cup.id)]
        await club.remove(ben)
        await page.next("inbox", unread=0)
    site.clock.skip(15 * 86_400)
    assert await inbox_of(cy) == []


async def test_an_announcement_writes_no_inbox_and_outlasts_a_crash(site, redis, ada, ben):
    club, deaths = await Club.of(ada, ben), [Unavailable()]

    async def die_once(_):
        if deaths:
            raise deaths.pop()

    site.platform.bus._listeners[ClubTournamentChanged].insert(0, die_once)
    commands = await commands_on(redis, "inbox", hold(site, club))
    assert not deaths and not [each for each in commands if each.startswith("SET")]
    assert await eventually(lambda: inbox_of(ben, "kind")) == [("event_announced",)]
    await ada.request("DELETE", club.path)
    assert await inbox_of(ben) == []
    await eventually(lambda: not redis.keys(f"*{club.id}*"), "the club to be erased")


async def test_a_page_is_told_of_each_change_and_a_stranger_of_none(site, ada, ben, cy):
    club = await Club.of(ada)
    async with page_of(ada, club=club.id) as page, page_of(cy, club=club.id) as stranger:
        assert (await page.next("club"))["news"] == (await club.get())["news"]
        assert (await stranger.next("club"))["news"] is None
        await club.join(ben)
        await page.next("club", news=(await club.get())["news"])
        assert (await settled(stranger)).count("club") == 1
    async with page_of(ben, club=club.id) as page:
        await page.next("club")
        await club.remove(ben)
        assert (await page.next("club"))["news"] is None


async def test_all_that_a_page_shows_counts_as_news(site, ada, ben):
    club = await Club.of(ada, ben)
    cup, attempt = await hold(site, club, ada, rounds=1), await club.daily(ben)
    for change in (
        lambda: club.edit(name="Renamed"),
        lambda: club.appoint(ben),
        lambda: ben.request("PATCH", "/api/me", {"name": "Benedict"}),
        lambda: site.win(attempt, ben),
        lambda: cup.do("join", ben),
        lambda: cup.do("start"),
        lambda: cup.do("end-round"),
        lambda: site.features.players.accounts.ban(ben.id),
    ):
        before = (await club.get())["news"]
        await change()
        assert (await club.get())["news"] > before


async def test_a_club_with_generated_names_keeps_them_in_the_inbox(site, ada, ben, cy):
    await Club.of(ada, ben, generated_names=True)
    for sender in (ben, cy):
        await site.platform.bus.publish(Notify(ada.id, "challenge", sender.id, player=sender.id))
    assert await inbox_of(ada, "name") == [("Cy",), (generated_name(ben.id),)]
