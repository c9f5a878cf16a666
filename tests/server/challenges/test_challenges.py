"""A challenge from its sending to its result, live and in turns."""

import asyncio

import pytest

from saratoga._players.store import lasting_keys
from saratoga._races.store import keys
from saratoga._races.store.sittings import digest
from saratoga_engine import shipped_deals
from tests.server.inbox.pages import inbox_of
from tests.support.peek import secret_deal
from tests.support.people import GAME, refused, seat_of

DAY_S = 86_400


@pytest.fixture
async def sent(ada, ben):
    return await ada.challenge(ben.id, GAME)


async def take_turn(site, person, race_id, seconds=0, moves=None):
    """Wins after so many seconds, or resigns after so many moves."""
    async with person.join(race_id) as seat:
        await seat.play_first()
        site.clock.skip(seconds)
        await seat.play(*site.line_for(race_id)[:moves])
        if moves is not None:
            await seat.resign()
        await seat.until(lambda: seat.me["status"] != "playing")
        return seat.race


async def unfinished(person):
    return [(race["id"], race["state"]) for race in (await person.get("/api/me"))["unfinished"]]


async def history(person):
    return (await person.get("/api/me/history"))["races"]


async def record(person, rival):
    return tuple((await person.get(f"/api/players/{rival.id}"))["head_to_head"].values())


async def test_two_who_both_say_ready_race_live_and_both_hear_the_result(site, ada, ben, sent):
    assert await inbox_of(ben, "kind", "player", "race") == [("challenge", ada.id, sent)]
    assert await inbox_of(ada) == []
    assert await unfinished(ada) == await unfinished(ben) == [(sent, "waiting")]
    race = await site.win(sent, ben, ada)
    assert (race["kind"], race["ranked"], seat_of(race, ben)["place"]) == ("challenge", False, 1)
    assert race["deal"] == secret_deal(site.settings.redis_url, sent)
    assert await inbox_of(ada, "kind", "outcome") == [("challenge_result", "lost")]
    assert await inbox_of(ben, "kind", "outcome") == [("challenge_result", "won")]
    assert await ben.challenge(ada.id, GAME) != sent


async def test_ready_waits_for_one_who_is_there_and_not_for_one_who_is_away(site, ada, ben, sent):
    site.clock.skip(DAY_S)
    async with ada.wire(sent) as hers:
        async with ben.wire(sent) as his:
            await hers.send("ready")
            await his.race(lambda race: seat_of(race, ada)["ready"])
            site.clock.skip(10)
            assert (await ada.race(sent))["state"] == "waiting"
        await hers.race(lambda race: not seat_of(race, ben)["connected"])
        site.clock.skip(3)
        board = (await hers.next("board"))["board"]
    async with ben.join(sent) as his:
        assert his.race["state"] == "waiting"
        assert await his.ready() == board


async def test_an_answer_days_later_is_timed_from_its_own_start(site, ada, ben, sent):
    first = await take_turn(site, ada, sent, 200)
    assert (first["state"], first["ends_at"], first["deal"]) == ("running", None, None)
    assert [player["place"] for player in first["players"]] == [None, None]
    assert (await unfinished(ada), await unfinished(ben)) == ([], [(sent, "waiting")])
    assert [(row["place"], row["deal"]) for row in await history(ada)] == [(None, None)]
    assert (await ben.race(sent))["state"] == "waiting"
    progress = (await ben.get(f"/api/challenges/{sent}/recording"))["progress"]
    assert progress[-1] == [seat_of(first, ada)["time_ms"], 52, 100]

    site.clock.skip(6 * DAY_S)
    race = await site.win(sent, ben, after_s=100)
    assert [p["time_ms"] // 50_000 for p in race["players"]] == [4, 2]
    assert [p["place"] for p in race["players"]] == [2, 1]
    assert race["ended_at"] == race["starts_at"] + seat_of(race, ben)["time_ms"]
    [hers], [his] = await history(ada), await history(ben)
    assert (hers["place"], his["place"], hers["repeated"], his["repeated"]) == (2, 1, False, False)
    assert (his["started_at"] - hers["started_at"]) // (DAY_S * 1000) == 6
    assert (await record(ada, ben), await record(ben, ada)) == ((0, 0, 1), (1, 0, 0))
    assert await inbox_of(ada, "outcome", "race") == [("lost", sent)]
    replay = await ada.get(f"/api/races/{sent}/replay")
    assert [len(p["log"]) for p in replay["players"]] == [len(site.line_for(sent))] * 2


async def test_nothing_shows_the_cards_until_both_have_played(site, http, ada, ben, cy, sent):
    await take_turn(site, ada, sent)
    deal, base = str(secret_deal(site.settings.redis_url, sent)), f"/api/races/{sent}"
    for person in (ada, ben, cy):
        for path in ("replay", f"replay/{ada.id}", "solution", "chart"):
            assert (await refused(person.get(f"{base}/{path}"))).code == "forbidden"
        for path in ("review", "ghost"):
            assert (await refused(person.get(f"{base}/{path}/{ada.id}"))).code == "forbidden"
        for path in ("retry", "ghost", "try-again", "rematch"):
            body = {"player": ada.id, "move_count": 0}
            assert (await refused(person.post(f"{base}/{path}", body))).code == "forbidden"
        async with person.wire(sent, "watch") as wire:
            assert (await wire.next())["code"] == "forbidden"
        for path in (base, "/api/me", "/api/me/history", "/api/me/games", f"/api/players/{ada.id}"):
            assert f": {deal}," not in str(await person.get(path))
    assert f"#{deal}" not in await (await http.get(f"/r/{sent}")).text()
    assert (await refused(cy.get(f"/api/challenges/{sent}/recording"))).code == "forbidden"
    async with cy.wire(sent) as stranger, ben.wire(sent) as wire:
        assert (await stranger.next())["code"] == "forbidden"
        await wire.move(1, "D")
        assert (await wire.next("error"))["code"] == "not_running"
        assert "board" not in [message["type"] for message in await wire.everything_so_far()]


async def test_a_challenge_takes_no_deal_until_it_starts(site, redis, ada, ben):
    stock = redis.llen(keys.pool(GAME))
    race_id = await ada.challenge(ben.id, GAME)
    assert redis.llen(keys.pool(GAME)) == stock
    await take_turn(site, ada, race_id, moves=0)
    assert redis.llen(keys.pool(GAME)) == stock - 1


async def test_a_listed_deal_is_one_that_neither_has_had(site, redis, ada, ben):
    game = "freecell"
    unmet, *met = shipped_deals(game)
    redis.delete(keys.pool(game))
    for person, deals in ((ada, met[::2]), (ben, met[1::2])):
        redis.rpush(lasting_keys.deals_met(person.id), *(digest(game, deal) for deal in deals))
    async with ada.join(race_id := await ada.challenge(ben.id, game)) as seat:
        await seat.play_first()
    assert secret_deal(site.settings.redis_url, race_id) == unmet


async def test_with_no_secret_deal_in_stock_it_waits_for_one(site, redis, ada, ben, sent):
    spare = redis.lpop(keys.pool(GAME))
    redis.delete(keys.pool(GAME))
    async with ada.join(sent) as seat:
        await seat.send("start")
        await seat.until(lambda: seat.race["shuffling"])
    async with ben.join(sent) as seat:
        await seat.until(lambda: not seat.race["shuffling"])
    redis.rpush(keys.pool(GAME), spare)
    async with site.racing(sent, ada, ben) as (seat, _):
        assert [player["offset_ms"] for player in seat.race["players"]] == [0, 0]


async def test_someone_who_arrives_in_mid_game_starts_at_once_with_the_whole_time(
    site, ada, ben, sent
):
    async with ada.join(sent) as hers:
        await hers.play_first()
        site.clock.skip(600)
        async with ben.join(sent) as his:
            assert (his.race["state"], his.board) == ("waiting", None)
            assert await his.ready() == hers.board
            assert his.race["ends_at"] - his.race["starts_at"] == 900_000
            site.clock.skip(400)
            await his.play(*site.line_for(sent))
            race = await his.finished()
    assert (seat_of(race, ada)["status"], seat_of(race, ada)["ended_ms"]) == ("timed_out", 900_000)
    assert seat_of(race, ben)["time_ms"] // 50_000 == 8


async def test_a_later_starter_who_finishes_first_has_not_won_yet(site, ada, ben, sent):
    async with ada.join(sent) as hers:
        await hers.play_first()
        assert seat_of(await take_turn(site, ben, sent, 50), ben)["place"] is None
        assert await inbox_of(ben) == []
        await hers.resign()
        assert seat_of(await hers.finished(), ben)["place"] == 1


async def test_the_challenged_may_go_first_and_resigning_at_once_loses(site, ada, ben, sent):
    await take_turn(site, ben, sent, moves=0)
    assert await inbox_of(ada, "kind", "race") == [("challenge_turn", sent)]
    assert await inbox_of(ben) == []
    await take_turn(site, ada, sent)
    assert await record(ada, ben) == (1, 0, 0)
    assert await inbox_of(ada, "kind") == [("challenge_result",)]


@pytest.mark.parametrize("who", ["challenger", "challenged", "nobody"])
async def test_one_that_nobody_played_is_gone_once_called_off_or_expired(site, ada, ben, sent, who):
    if who == "nobody":
        site.clock.skip(7 * DAY_S - 60)
        assert (await ben.race(sent))["state"] == "waiting"
        site.clock.skip(60)
    else:
        await (ada if who == "challenger" else ben).call_off(sent)
    assert (await refused(ben.race(sent))).code == "no_such_race"
    assert await unfinished(ada) == await unfinished(ben) == await inbox_of(ben) == []
    told = [("challenge_declined", ben.id, None)] if who == "challenged" else []
    assert await inbox_of(ada, "kind", "player", "race") == told
    assert await ada.challenge(ben.id, GAME) != sent


@pytest.mark.parametrize("ending", ["declined", "expired", "withdrawn"])
async def test_an_unanswered_game_opens_and_beats_nobody(site, ada, ben, sent, ending):
    await take_turn(site, ada, sent)
    async with ben.join(sent) as seat:
        if ending == "expired":
            site.clock.skip(7 * DAY_S)
        else:
            await (ben if ending == "declined" else ada).call_off(sent)
        race = await ada.race(sent)
        assert (await refused(seat.ready())).code == "not_running"
    assert (race["state"], race["draw"], seat_of(race, ben)["offset_ms"]) == ("over", False, None)
    told = [] if ending == "withdrawn" else [(f"challenge_{ending}", sent)]
    assert (await inbox_of(ada, "kind", "race"), await inbox_of(ben)) == (told, [])
    [row] = await history(ada)
    assert (row["place"], row["opponents"], row["deal"]) == (None, [], race["deal"])
    assert (await history(ben), await record(ada, ben)) == ([], (0, 0, 0))
    assert (await ada.get(f"/api/races/{sent}/replay"))["deal"] == race["deal"]
    await ada.post(f"/api/races/{sent}/rematch")
    assert await unfinished(ben) == []


async def test_it_cannot_be_called_off_by_a_stranger_or_once_both_have_begun(
    site, ada, ben, cy, sent
):
    assert (await refused(cy.call_off(sent))).code == "forbidden"
    assert (await refused(ada.call_off(await ada.create_race(GAME)))).code == "not_found"
    await take_turn(site, ada, sent, moves=1)
    site.clock.skip(7 * DAY_S - 60)
    async with site.racing(sent, ben) as (seat,):
        site.clock.skip(120)  # An answer that has begun outlasts the seven days.
        assert (await refused(ada.call_off(sent))).code == "forbidden"
        await seat.play(*site.line_for(sent))
        assert seat_of(await seat.finished(), ben)["place"] == 1


async def test_taps_from_both_at_once_make_one_challenge(serve, ada, ben):
    other = await serve()
    senders = [(ada, ben), (ben.via(other.url), ada), (ada.via(other.url), ben), (ben, ada)]
    ids = await asyncio.gather(*(one.challenge(two.id, GAME) for one, two in senders))
    assert len(set(ids)) == len(await inbox_of(ada) + await inbox_of(ben)) == 1
    assert await ada.challenge(ben.id, "freecell") not in ids


async def test_an_outage_between_turns_is_nothing_and_one_in_a_turn_is_made_up(
    site, ada, ben, sent
):
    await take_turn(site, ada, sent)
    await site.outage(3 * 3600)
    async with site.racing(sent, ben):
        await site.outage(100)
        race = await ben.race(sent)
    assert (race["state"], race["interrupted"]) == ("running", False)
    assert (race["ends_at"] - race["starts_at"]) // 10_000 == 100


async def test_a_ban_withdraws_what_was_sent_and_a_deletion_declines(
    site, redis, ada, ben, cy, sent
):
    await take_turn(site, ada, sent)
    to_cy = await ben.challenge(cy.id, GAME)
    await site.features.players.accounts.ban(ada.id)
    await cy.request("DELETE", "/api/me")
    assert await unfinished(ben) == []
    assert (await ben.race(sent))["state"] == "over"
    assert (await refused(ben.race(to_cy))).code == "no_such_race"
    assert redis.keys("*challenge*") == []


async def test_the_client_reacts(ada, ben, sent):
    async with ada.join(sent) as hers, ben.join(sent) as his:
        await hers.until(lambda: seat_of(hers.race, ben)["connected"])
        await hers.react("good_luck")
        heard = await his.receive("reaction")
    assert (heard["player"], heard["reaction"]) == (ada.id, "good_luck")


async def test_the_client_follows_its_inbox(ada, ben, cy, sent):
    notices = ben.follow_inbox()
    assert (await anext(notices))["race"] == sent
    second = await cy.challenge(ben.id, GAME)
    assert (await anext(notices))["race"] == second
    await notices.aclose()
    await ben.mark_inbox_read()
    assert [notice["read"] for notice in await ben.inbox()] == [True, True]
