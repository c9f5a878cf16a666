"""The real check, from a socket's moves to each kind of ranked race's table."""

import pytest

from saratoga._fair_play import attempts
from saratoga_engine import Game
from tests.server.fair_play.playing import TODAY, play, reasons, verdict
from tests.server.tournaments.helpers import Cup
from tests.support.clubs import Club
from tests.support.honest import disguised, honest_win
from tests.support.peek import secret_deal
from tests.support.people import GAME, seat_of


@pytest.fixture
def site(strict_site):
    return strict_site


def honest(site, race_id, seed=0):
    return honest_win(GAME, secret_deal(site.settings.redis_url, race_id), seed)


def copied(site, race_id):
    return disguised(GAME, secret_deal(site.settings.redis_url, race_id), site.line_for(race_id))


def most_of(site, race_id, line):
    game = Game(GAME, secret_deal(site.settings.redis_url, race_id))
    for move in line:
        game.play(move)
        if game.home > 40:
            break
    return game.moves[:-1]


async def test_the_dailies_hold_a_padded_copy_and_list_an_honest_win(site, ada, ben, cy):
    club = await Club.of(ada, ben)
    for open_, table in [
        (lambda person: person.ranked("daily"), lambda: cy.get(TODAY)),
        (club.daily, lambda: club.get("/leaderboard/today")),
    ]:
        first, second = await open_(ada), await open_(ben)
        await play(site, first, honest(site, first), ada)
        await play(site, second, copied(site, second), ben)
        assert not (await verdict(site, first, ada)).held
        assert "solver" in reasons(await verdict(site, second, ben))
        assert [row["name"] for row in (await table())["entries"]] == ["Ada"]


async def test_a_win_with_hints_is_no_copy(site, ada):
    race_id = await ada.ranked("daily")
    async with site.racing(race_id, ada) as [seat]:
        await seat.hint()
    me = seat_of(await play(site, race_id, site.line_for(race_id), ada), ada)
    assert (me["status"], me["checking"], me["held"]) == ("won", False, False)


async def test_an_honest_match_is_rated_on_the_open_socket(site, ada, ben):
    race_id = await site.pair(ada, ben)
    async with site.racing(race_id, ada, ben) as (seat, _):
        site.clock.skip(120)
        await seat.play(*honest(site, race_id))
        await seat.until(lambda: seat.me["rating"])
        assert not (seat.me["checking"] or seat.me["held"])


async def test_a_matchs_leader_on_cards_is_held_for_a_copy(site, ada, ben):
    race_id = await site.pair(ada, ben)
    async with site.racing(race_id, ada, ben) as (seat, rival):
        site.clock.skip(120)
        await seat.play(*most_of(site, race_id, site.line_for(race_id)))
        await rival.send("resign")
        await seat.until(lambda: seat.me["held"])
        assert [player["rating"] for player in seat.race["players"]] == [None, None]


async def test_a_heat_scores_the_honest_win_and_not_the_copy(site, ada, ben):
    cup = await Cup.of(site, ada, ben, rounds=1)
    await cup.do("start")
    heat = await cup.heat_of(ada)
    for person, line, after_s in ((ben, copied(site, heat), 120), (ada, honest(site, heat), 0)):
        async with cup.seat(person) as seat:
            site.clock.skip(after_s)
            await seat.play(*line)
    await cup.until(state="over")
    assert await cup.champions() == ["Ada"]
    assert await cup.column("held") == {"Ada": False, "Ben": True}


async def test_without_limits_nothing_is_checked(serve):
    site = await serve()
    [ada] = await site.people("Ada")
    me = seat_of(await site.win(await ada.ranked("daily"), ada), ada)
    assert not (me["checking"] or me["held"])


async def resign(site, race_id, person):
    async with person.join(race_id) as seat:
        await seat.resign()


@pytest.mark.parametrize("how", ["won", "running", "retry", "deleted in mid-game"])
async def test_a_related_accounts_earlier_attempt_holds_its_copy(site, ada, ben, cy, how, redis):
    scout = await ben.ranked("daily")
    line = honest(site, scout)
    if how == "retry":
        await play(site, scout, line[:1], ben)
        await resign(site, scout, ben)
        scout = await ben.post(f"/api/races/{scout}/retry")
    await play(site, scout, line if how == "won" else most_of(site, scout, line), ben)
    if deleted := how.startswith("deleted"):
        await ben.request("DELETE", "/api/me")
    await play(site, copy := await ada.ranked("daily"), line, ada)
    seat = await verdict(site, copy, ada)
    [finding] = [each for each in seat.findings if each.holds]
    assert (seat.held, finding.reason, finding.race) == (
        True,
        "attempt",
        None if deleted else scout,
    )
    [key] = redis.keys("*:attempts-by:*")
    assert ben.id not in str((key, redis.zrange(key, 0, -1))) and "127.0.0.1" not in key
    assert 0 < redis.ttl(key) <= 13 * 3600 + 30  # The day closes an hour after midnight.


async def test_relation_alone_holds_nothing_and_nor_does_being_copied(site, ada, ben, cy):
    await play(site, first := await cy.ranked("daily"), site.line_for(first), cy)
    led, followed = await ada.ranked("daily"), await ben.ranked("daily")
    line = honest(site, led)
    most = most_of(site, led, line)
    async with site.racing(followed, ben) as [follower], site.racing(led, ada) as [leader]:
        await follower.play(most[0])
        site.clock.skip(120)
        await leader.play(*most)
        site.clock.skip(1)
        await follower.play(*most[1:])
        await follower.resign()
        await leader.play(*line[len(most) :])
    assert not (await verdict(site, led, ada)).held


async def test_a_flood_of_empty_attempts_washes_out_no_real_one(site, ada, ben, redis, monkeypatch):
    monkeypatch.setattr(attempts, "KEPT_FOR_A_MARK", 2)
    monkeypatch.setattr(attempts, "_SLACK", 1)
    line = honest(site, scout := await ben.ranked("daily"))
    await play(site, scout, most_of(site, scout, line), ben)
    for person in await site.people(*"UVWXYZ"):
        async with site.racing(await person.ranked("daily"), person):
            assert redis.zcard(*redis.keys("*:attempts-by:*")) <= 3
    await play(site, copy := await ada.ranked("daily"), line, ada)
    assert reasons(await verdict(site, copy, ada)) == {"attempt"}
