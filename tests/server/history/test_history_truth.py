"""What enters a history, what it says of a game, and who may see it."""

from saratoga._players.store import lasting_keys
from saratoga._races.rules.race import Event, EventType
from saratoga._races.store import keys
from tests.server.history.test_history import DEALS, dumped, forget_race, listed, practise, stats_of
from tests.server.tournaments.helpers import Cup
from tests.support.clubs import Club
from tests.support.people import GAME, insist

NO_MEETINGS = {"won": 0, "drawn": 0, "lost": 0}


async def rows_of(person):
    return (await person.get("/api/me/history"))["races"]


async def seen_by(reader, person):
    return await reader.get(f"/api/players/{person.id}")


async def win_club_daily(site, club, person, seconds):
    race_id = await insist(lambda: club.daily(person))
    await site.win(race_id, person, after_s=seconds)
    site.clock.skip(1)
    return race_id


async def test_a_rehearsal_from_the_deal_sets_no_record(site, ada):
    source = await practise(site, ada, DEALS[0], 300)
    before = await stats_of(ada)
    body = {"player": ada.id, "move_count": 0}
    await site.win(await ada.post(f"/api/races/{source}/try-again", body), ada)
    assert await stats_of(ada) == before and await listed(ada) == [source]


async def test_a_race_with_no_move_is_no_draw(site, ada, ben):
    async with site.racing(await ada.create_race(GAME), ada, ben) as seats:
        for seat in seats:
            await seat.resign()
    (row,) = await rows_of(ada)
    assert (row["draw"], row["place"]) == (False, None)
    assert (await seen_by(ada, ben))["head_to_head"] == NO_MEETINGS


async def test_a_draw_that_was_played_is_one(site, ada, ben):
    async with site.racing(await ada.create_race(GAME), ada, ben) as seats:
        for seat in seats:
            await seat.play("S")
            await seat.resign()
    assert (await rows_of(ada))[0]["draw"]
    assert (await seen_by(ada, ben))["head_to_head"] == NO_MEETINGS | {"drawn": 1}


async def test_those_who_never_turned_up_did_not_play(site, ada, ben, cy):
    cup = await Cup.of(site, ada, ben, cy)
    await cup.round({ada: 1})
    (row,) = await rows_of(ada)
    assert (row["place"], row["draw"], row["opponents"]) == (1, False, [])
    assert await listed(ben) == [] and (await seen_by(cy, ben))["stats"] == {}
    for reader in ada, cy:
        assert (await seen_by(reader, ben))["head_to_head"] == NO_MEETINGS


async def test_two_who_sat_idle_behind_a_third_have_not_drawn(site, ada, ben, cy):
    async with site.racing(await ada.create_race(GAME, seats=3), ada, ben, cy) as (seat, *_):
        await seat.play(*site.line_for(seat.race["id"]))
        site.clock.skip(1000)
        await seat.finished()
    assert (await seen_by(ben, cy))["head_to_head"] == NO_MEETINGS
    assert (await seen_by(ben, ada))["head_to_head"] == NO_MEETINGS | {"lost": 1}


async def test_an_interrupted_match_is_nobodys_loss(site, ada, ben):
    race_id = await site.pair(ada, ben)
    async with site.racing(race_id, ada, ben) as (first, second):
        await first.play("S")
        await first.resign()
        assert await listed(ada) == [race_id]
        midway = await site.races.get(race_id)
        await site.outage(1000)
        assert (await second.finished())["interrupted"]
    await site.features.history.note_finished(midway, Event(EventType.FINISHED, 0, ada.id))
    assert await listed(ada) == await listed(ben) == []
    profile = await seen_by(ben, ada)
    assert (profile["stats"], profile["races"], profile["head_to_head"]) == ({}, [], NO_MEETINGS)


async def test_a_row_names_its_opponents_as_they_are_now(site, ada, ben, cy, redis):
    terms = {"deal": DEALS[0], "seats": 4, "bot": "easy", "public": True}
    race_id = await insist(lambda: ada.create_race(GAME, **terms))
    await site.win(race_id, ada, ben, cy)

    async def named():
        (row,) = await rows_of(ada)
        assert [row] == (await ada.get(f"/api/players/{ada.id}/history"))["races"]
        assert row["deal"] == DEALS[0]
        return [(each["id"], each["name"]) for each in row["opponents"]]

    assert await named() == [(None, "Stroller"), (ben.id, "Ben"), (cy.id, "Cy")]
    forget_race(redis, race_id)
    await ben.request("PATCH", "/api/me", {"name": "Benedict"})
    await cy.request("DELETE", "/api/me")
    assert await named() == [(None, "Stroller"), (ben.id, "Benedict"), (None, "Deleted player")]
    assert cy.id.encode() not in dumped(redis, lasting_keys.past_games(ada.id))
    assert redis.pttl(lasting_keys.past_games(ada.id)) > 0


async def test_a_row_tells_a_ghost_race_and_a_clubs_daily(site, ada, ben, redis):
    source = await practise(site, ben, DEALS[0], 100)
    await site.win(race_id := await ada.post(f"/api/races/{source}/ghost", {"player": ben.id}), ada)
    await win_club_daily(site, await Club.of(ada), ada, 100)
    daily, raced = await rows_of(ada)
    assert (daily["club"], daily["deal"], raced["club"]) == (True, None, False)
    assert [(each["name"], each["ghost"]) for each in raced["opponents"]] == [("Ben", True)]
    forget_race(redis, race_id)
    assert (await rows_of(ada))[1]["opponents"][0]["ghost"]


async def test_a_row_keeps_a_deal_secret_while_others_play_it(site, ada, ben):
    async with site.racing(await site.pair(ada, ben), ada, ben) as (first, second):
        await first.resign()
        assert (await rows_of(ada))[0]["deal"] is None
        await second.resign()
        assert (await rows_of(ada))[0]["deal"] == (await second.finished())["deal"]


async def test_club_games_count_in_ones_own_figures_only(site, ada, ben):
    club = await Club.of(ada, ben)
    first = await win_club_daily(site, club, ada, 50)
    assert (await seen_by(ben, ada))["stats"] == {}
    await practise(site, ada, DEALS[0], 200)
    shown = (await seen_by(ben, ada))["stats"]
    assert (shown[GAME]["played"], shown[GAME]["best_ms"] // 10_000) == (1, 20)
    await site.win(await ada.post(f"/api/races/{first}/retry"), ada)
    assert (await seen_by(ben, ada))["stats"] == shown
    assert (await stats_of(ada))["played"] == 3


async def test_a_best_time_follows_a_ruling_even_once_its_race_has_expired(site, ada, redis):
    await practise(site, ada, DEALS[0], 200)
    await site.win(daily := await ada.ranked("daily"), ada, after_s=100)

    async def after_ruling(*, counts):
        await site.features.rulings.rule_on(daily, counts=counts)
        return (await ada.get("/api/me"))["best_times"][GAME] // 10_000, (await stats_of(ada))[
            "won"
        ]

    for _ in "kept", "expired":
        assert await after_ruling(counts=False) == (20, 1)
        assert await after_ruling(counts=True) == (10, 2)
        redis.delete(keys.race(daily))


async def test_unbanning_brings_back_beat_my_time_rows(site, ada, ben, redis):
    source = await practise(site, ada, DEALS[0], 100)
    await site.win(await ben.post(f"/api/races/{source}/ghost", {"player": ada.id}), ben)
    path = f"/api/races/{source}/ghost/{ada.id}"
    before = await ada.get(path)
    for _ in range(2):
        await site.features.players.accounts.ban(ben.id)
    assert before["total"] == 1 and await ada.get(path) == before | {"total": 0, "entries": []}
    await site.features.players.accounts.unban(ben.id)
    assert await ada.get(path) == before
    assert [redis.pttl(key) > 0 for key in redis.keys("*:ghost-table:*")] == [True]


async def test_a_struck_win_is_not_previewed_as_a_time_to_beat(site, http, ada):
    await site.win(daily := await ada.ranked("daily"), ada, after_s=100)
    site.clock.skip(86_400)
    paths = f"/r/{daily}", f"/ghost/{daily}/{ada.id}"
    assert all([" 1:4" in await (await http.get(path)).text() for path in paths])
    await site.features.rulings.rule_on(daily, counts=False)
    assert not any([" 1:4" in await (await http.get(path)).text() for path in paths])
