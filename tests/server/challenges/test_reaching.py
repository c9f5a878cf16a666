"""Who can be challenged, how often, under which name, and who is shown as here."""

from contextlib import AsyncExitStack

import pytest

from saratoga._challenges import service
from saratoga._players.names.generated import generated_name
from saratoga_engine import GAMES
from tests.server.challenges.test_challenges import DAY_S, history, take_turn, unfinished
from tests.server.inbox.pages import inbox_of, page_of
from tests.support.clubs import Club
from tests.support.people import GAME, eventually, refused


async def prefer(person, **preferences):
    await person.request("PATCH", "/api/me/preferences", preferences)


async def all_shown_to(person):
    own = await person.get("/api/me")
    return own["races"] + own["unfinished"] + await history(person) + await inbox_of(person)


async def test_a_refusal_names_its_cause(site, ada, ben, cy):
    await prefer(ben, no_challenges=True)
    await ada.block(cy.id)
    assert [each["id"] for each in await ada.blocked()] == [cy.id]
    for player, game, code, words in (
        (ada.id, GAME, "bad_message", "yourself"),
        ("b" * 14, GAME, "not_found", "no player"),
        ("{x}:*", GAME, "not_found", "no player"),
        (ben.id, "chess", "bad_message", "no such game"),
        (f" {ben.id.upper()}\n", GAME, "forbidden", "turned challenges off"),
        (cy.id, GAME, "forbidden", "You have blocked"),
    ):
        error = await refused(ada.challenge(player, game))
        assert (error.code, words in str(error)) == (code, True)
    await site.features.players.accounts.ban(cy.id)
    assert (await refused(ben.challenge(cy.id, GAME))).code == "not_found"


def shape(value):
    """Without the ids, names and times in which any two races differ."""
    if isinstance(value, dict):
        return {key: shape(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(shape, value))
    return value if isinstance(value, bool | None) else type(value)


async def test_someone_blocked_sees_what_they_would_if_ignored(site, ada, ben, cy):
    await ben.block(ada.id)
    ids = [await ada.challenge(each.id, GAME) for each in (ben, cy)]
    assert await ada.challenge(ben.id, GAME) == ids[0]

    async def look():
        blocked, ignored = [await ada.race(race_id) for race_id in ids]
        assert (shape(blocked), blocked["state"]) == (shape(ignored), ignored["state"])
        assert await all_shown_to(ben) == []

    await look()
    assert len(await unfinished(ada)) == 2
    for race_id in ids:
        await take_turn(site, ada, race_id, moves=3)
    await look()
    await ben.unblock(ada.id)
    site.clock.skip(7 * DAY_S)
    await look()
    assert await inbox_of(ada, "kind") == [("challenge_expired",)] * 2


@pytest.mark.parametrize("played", [False, True])
async def test_blocking_later_takes_a_challenge_out_of_sight(site, ada, ben, played):
    race_id = await ada.challenge(ben.id, GAME)
    if played:
        await take_turn(site, ada, race_id, moves=3)
    before = await ada.race(race_id)
    await ben.block(ada.id)
    assert await all_shown_to(ben) == []
    assert shape(await ada.race(race_id)) == shape(before)
    site.clock.skip(7 * DAY_S)
    assert await all_shown_to(ben) == []


async def test_a_blocker_who_is_deleted_declines_like_anyone_else(ada, ben):
    await ben.block(ada.id)
    race_id = await ada.challenge(ben.id, GAME)
    await ben.request("DELETE", "/api/me")
    assert (await refused(ada.race(race_id))).code == "no_such_race"


async def test_a_challenge_sent_again_after_an_unblocking_is_delivered(ada, ben):
    await ben.block(ada.id)
    await ada.challenge(ben.id, GAME)
    await ben.unblock(ada.id)
    race_id = await ada.challenge(ben.id, GAME)
    assert await inbox_of(ben, "race") == [(race_id,)]


@pytest.mark.parametrize("blocks_first", [False, True])
async def test_a_rematch_is_not_offered_to_a_blocker(site, ada, ben, blocks_first):
    played = await ada.create_race(GAME)
    await site.win(played, ada, ben)
    if blocks_first:
        await ben.block(ada.id)
    rematch = await ada.post(f"/api/races/{played}/rematch")
    await ben.block(ada.id)
    assert await unfinished(ben) == []
    assert (await ben.get(f"/api/races/{played}/current"))["id"] == played
    assert [player["id"] for player in (await ada.race(rematch))["players"]] == [ada.id, ben.id]


async def test_the_limits_for_a_pair_a_player_and_those_open(strict_site, monkeypatch):
    monkeypatch.setattr(service, "MAX_OPEN", 4)
    ada, ben, cy = await strict_site.people("Ada", "Ben", "Cy")

    async def refusal(opponent, game=GAMES[3]):
        error = await refused(ada.challenge(opponent.id, game))
        assert error.code == "rate_limited"
        return str(error)

    ids = [await ada.challenge(ben.id, game) for game in GAMES[:3]]
    assert "3 open challenges to this player" in await refusal(ben)
    await ada.challenge(cy.id, GAMES[0])
    assert "4 open challenges." in await refusal(cy)
    await ada.call_off(ids[0])
    for _ in range(2):
        await ada.call_off(await ada.challenge(ben.id, GAMES[0]))
    assert "Too many challenges to this player" in await refusal(ben)
    for _ in range(11):
        await ada.challenge(cy.id, GAMES[0])
    assert "Too many challenges." in await refusal(cy, GAMES[0])


async def test_clubmates_under_generated_names_keep_them(site, ada, ben):
    await Club.of(ada, ben, generated_names=True)
    race_id = await ada.challenge(ben.id, GAME)
    names = [generated_name(ada.id), generated_name(ben.id)]
    assert [player["name"] for player in (await ben.race(race_id))["players"]] == names
    assert await inbox_of(ben, "name") == [(names[0],)]
    async with page_of(ben):
        assert [each["name"] for each in await eventually(ada.here_now)] == names[1:]


async def test_here_now_is_opponents_and_clubmates_who_allow_it(site, ada):
    names = ("Rival", "Mate", "Away", "Shy", "Busy", "Blocker", "Blocked", "Asked", "Stranger")
    rival, mate, away, shy, busy, blocker, blocked, asked, stranger = await site.people(*names)
    await Club.of(ada, mate, away, shy, busy, blocker, blocked, game="freecell")
    await site.win(await ada.create_race(GAME), ada, rival)
    await take_turn(site, ada, await ada.challenge(asked.id, GAME), moves=0)
    await prefer(shy, unseen=True)
    await prefer(busy, no_challenges=True)
    await blocker.block(ada.id)
    await ada.block(blocked.id)
    async with AsyncExitStack() as stack:
        for person in (ada, rival, shy, busy, blocker, blocked, asked, stranger, mate):
            await (await stack.enter_async_context(page_of(person))).next("inbox")
        await eventually(lambda: site.features.inbox.presence.here([mate.id]))
        shown = [(each["name"], each["game"], each["clubmate"]) for each in await ada.here_now()]
        assert shown == [("Rival", GAME, False), ("Mate", "freecell", True)]
        assert await stranger.here_now() == await asked.here_now() == []
