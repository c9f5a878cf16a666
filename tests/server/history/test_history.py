"""Past games and their totals, public profiles and the download."""

import asyncio
import json

import pytest

from saratoga._history import rules, store
from saratoga._platform.redis.keys import owned_by
from saratoga._platform.redis.packing import decompress
from saratoga._races.rules.race import Event, EventType
from saratoga_engine import Game, shipped_deals
from tests.server.storage.test_migration import database, no_old_server, restore  # noqa: F401
from tests.support.people import GAME, Person, insist, refused, winning_line
from tests.support.processes import run_saratoga

DEALS = shipped_deals(GAME)[40:]


async def practise(site, person, deal, seconds=None, *, hint=False):
    """Wins in exactly so many seconds, or makes one move and resigns."""
    race_id = await person.create_race(GAME, deal=deal, seats=1)
    async with site.racing(race_id, person) as (seat,):
        if hint:
            await seat.hint()
        if seconds is None:
            await seat.play("S")
            await seat.resign()
        else:
            site.clock.skip(seconds)
            await seat.play(*winning_line(GAME, deal))
            await seat.finished()
    site.clock.skip(1)
    return race_id


async def stats_of(person):
    return (await person.get(f"/api/players/{person.id}"))["stats"][GAME]


async def listed(person, path="/api/me/history"):
    return [race["id"] for race in (await person.get(path))["races"]]


def forget_race(redis, race_id):
    """As its expiry does."""
    redis.delete(*redis.keys(f"*:race:{race_id}"))


def whole_seconds(value):
    return [whole_seconds(each) for each in value] if isinstance(value, list) else value // 10_000


async def test_figures_keep_new_cards_apart_and_outlive_the_races(site, ada, redis):
    races = [
        await practise(site, ada, DEALS[0], 300),
        await practise(site, ada, DEALS[1], 200),
        await practise(site, ada, DEALS[2]),
        await practise(site, ada, DEALS[2], 100),
        await practise(site, ada, DEALS[3], 50, hint=True),
    ]
    for race_id in races[:2]:
        forget_race(redis, race_id)
    stats = await stats_of(ada)
    assert (stats["played"], stats["won"]) == (5, 4)
    times = ["best_ms", "best_new_ms", "best_repeated_ms", "average_ms", "recent_ms"]
    assert whole_seconds([stats[name] for name in times]) == [10, 20, 10, 20, [30, 20]]
    assert (await ada.get("/api/me"))["best_times"] == {GAME: stats["best_ms"]}
    rows = (await ada.get("/api/me/history"))["races"]
    assert [row["id"] for row in rows] == races[::-1]
    assert [row["kept"] for row in rows] == [True, True, True, False, False]
    assert [row["repeated"] for row in rows] == [False, True, False, False, False]


async def test_cards_only_looked_at_are_not_played_but_are_no_longer_new(site, ada):
    for resigns in False, True:
        glance = await ada.create_race(GAME, deal=DEALS[0], seats=1)
        async with site.racing(glance, ada) as (seat,):
            site.clock.skip(1)
            if resigns:
                await seat.resign()
    await practise(site, ada, DEALS[0], 100)
    stats = await stats_of(ada)
    assert (stats["played"], stats["best_new_ms"]) == (1, None)


async def test_the_history_is_paged_and_bounded_and_the_totals_go_on(site, ada, monkeypatch):
    monkeypatch.setattr(rules, "MAX_GAMES", 4)
    monkeypatch.setattr(store, "PAGE_SIZE", 2)
    assert await listed(ada) == []
    races = [await practise(site, ada, deal) for deal in DEALS[:6]]
    first = await ada.get("/api/me/history?limit=3")
    rest = await ada.get(f"/api/me/history?limit=3&offset={first['next_offset']}")
    assert [row["id"] for row in first["races"] + rest["races"]] == races[:1:-1]
    assert rest["next_offset"] is None
    assert (await stats_of(ada))["played"] == 6


async def test_a_public_profile_lists_matches_closed_dailies_and_public_races(site, ada, ben, cy):
    unlisted = await ada.create_race(GAME)
    public = await ada.create_race(GAME, public=True)
    for race_id in unlisted, public:
        await site.win(race_id, ada, ben)
    await site.win(match := await site.pair(ada, ben), ben, ada)
    await site.win(daily := await ada.ranked("daily"), ada)
    await site.win(retry := await ada.post(f"/api/races/{daily}/retry"), ada)

    async def shown():
        profile = await cy.get(f"/api/players/{ada.id}")
        assert unlisted not in json.dumps(profile) and retry not in json.dumps(profile)
        ids = await listed(cy, f"/api/players/{ada.id}/history")
        assert [race["id"] for race in profile["races"]] == ids
        return ids

    assert await shown() == [match, public]
    site.clock.set("2030-06-16T01:00:00")
    assert await shown() == [daily, match, public]
    assert (await refused(cy.get("/api/players/nobody"))).code == "not_found"


async def test_head_to_head_and_the_rating_graph(site, ada, ben, cy):
    await site.win(await ada.create_race(GAME, seats=3), ada, ben, cy)
    results = [await site.win(await site.pair(ada, ben), ben, ada) for _ in range(2)]

    async def record(asker, other):
        return (await asker.get(f"/api/players/{other.id}"))["head_to_head"]

    assert await record(ada, ben) == {"won": 1, "drawn": 0, "lost": 2}
    assert await record(ben, ada) == {"won": 2, "drawn": 0, "lost": 1}
    assert await record(cy, ben) == {"won": 0, "drawn": 1, "lost": 0}
    assert await record(ada, ada) is None
    races = [await ada.race(race["id"]) for race in results]
    after = [p["rating"]["after"] for race in races for p in race["players"] if p["id"] == ben.id]
    assert [rating for _, rating in (await stats_of(ben))["ratings"]] == [1500, *after]


async def test_the_download_leaves_out_secrets_and_can_be_verified(site, ada, redis, tmp_path):
    old = await practise(site, ada, DEALS[0], 100)
    won = await practise(site, ada, DEALS[1], 100)
    await site.win(daily := await ada.ranked("daily"), ada)
    forget_race(redis, old)
    file = await ada.get("/api/me/games")
    assert file["saratoga_games"] == 1 and file["player"]["id"] == ada.id
    assert ada.token not in json.dumps(file)
    latest, earlier = file["games"]
    assert (earlier["race"], earlier["deal"], earlier["log"]) == (old, DEALS[0], None)
    assert Game(GAME, latest["deal"], [move for _, move in latest["log"]]).won
    assert latest["log"][-1][0] == latest["time_ms"]

    (path := tmp_path / "games.json").write_text(json.dumps(file))
    verified = run_saratoga("verify", path, won)
    assert verified.returncode == 0, verified.stderr
    site.clock.set("2030-06-16T01:00:00")
    assert (await ada.get("/api/me/games"))["games"][0]["race"] == daily


async def test_a_ghost_link_keeps_everyones_best_try(site, ada, ben, cy):
    source = await practise(site, ada, DEALS[0], 100)
    for person, seconds in (ben, 200), (ben, 150), (ben, 300), (cy, 50):
        race_id = await person.post(f"/api/races/{source}/ghost", {"player": ada.id})
        await site.win(race_id, person, after_s=seconds)
    table = await ada.get(f"/api/races/{source}/ghost/{ada.id}")
    rows = [(row["name"], whole_seconds(row["time_ms"]), row["beat"]) for row in table["entries"]]
    assert rows == [("Cy", 5, True), ("Ben", 15, False)]
    links = (await ada.get("/api/me/ghosts"))["links"]
    assert links == [{"race": source, "game": GAME, "total": 2}]


async def test_deleting_an_account_removes_all_of_it(site, ada, ben, redis):
    await site.win(await site.pair(ada, ben), ada, ben)
    await site.win(await ada.ranked("daily"), ada)
    for maker, racer in (ada, ben), (ben, ada):
        source = await practise(site, maker, DEALS[0], 100)
        await site.win(await racer.post(f"/api/races/{source}/ghost", {"player": maker.id}), racer)
    assert ada.id.encode() in dumped(redis, owned_by(ben.id, "past-games"))
    await ada.request("DELETE", "/api/me")
    assert (await refused(ben.get(f"/api/players/{ada.id}"))).code == "not_found"
    assert (await ben.get(f"/api/races/{source}/ghost/{ben.id}"))["entries"] == []
    assert (await ben.get("/api/me/ghosts"))["links"] == []
    assert (await ben.get(f"/api/standings/{GAME}/2030-06"))["standings"] == []
    passing = (":attempt:", ":match-of:")  # Ids of races, which expire within a day.
    assert all(any(kind in key for kind in passing) for key in redis.keys(f"*:{ada.id}*"))
    mentions = [key for key in redis.keys(f"*:{ben.id}*") if ada.id.encode() in dumped(redis, key)]
    assert mentions == []


def dumped(redis, key):
    """Its contents, with nothing compressed."""
    if ":past-games:" in key or ":daily-results:" in key:
        fields = redis.hgetall(key)
        return " ".join(decompress(fields[name]) for name in fields.keys() - {"version"}).encode()
    redis.config_set("rdbcompression", "no")
    return redis.dump(key)


async def test_a_race_that_ends_after_a_deletion_brings_nothing_back(site, ada, ben, redis):
    race_id = await ben.create_race(GAME)
    async with site.racing(race_id, ben, ada) as (seat, other):
        await other.resign()
        await ada.request("DELETE", "/api/me")
        await seat.resign()
    assert (await stats_of(ben))["played"] == 1
    assert redis.keys(f"*:{ada.id}*") == []
    assert not any(ada.id.encode() in dumped(redis, key) for key in redis.keys(f"*:{ben.id}*"))


async def test_a_struck_win_leaves_the_figures_and_comes_back_when_reinstated(site, ada):
    await practise(site, ada, DEALS[0], 200)
    await site.win(daily := await ada.ranked("daily"), ada, after_s=100)
    before = await stats_of(ada)
    await site.features.rulings.rule_on(daily, counts=False)
    stats = await stats_of(ada)
    assert (stats["played"], stats["won"], whole_seconds(stats["best_new_ms"])) == (2, 1, 20)
    await site.features.rulings.rule_on(daily, counts=True)
    assert await stats_of(ada) == before


async def test_events_that_come_again_or_late_change_nothing(site, ada, ben):
    race_id = await ada.create_race(GAME)
    async with site.racing(race_id, ada, ben) as (seat, other):
        await seat.play(*site.line_for(race_id))
        midway = await site.races.get(race_id)
        await other.resign()
    ended = await site.races.get(race_id)

    async def figures():
        return [await ada.get(path) for path in (f"/api/players/{ben.id}", "/api/me/history")]

    before = await figures(), await stats_of(ada)
    assert before[0][0]["head_to_head"]["won"] == before[1]["played"] == 1
    deliver = site.features.history.note_settled
    await asyncio.gather(
        *(deliver(ended, Event(EventType.ENDED, 0)) for _ in range(3)),
        deliver(midway, Event(EventType.FINISHED, 0, ada.id)),
    )
    assert (await figures(), await stats_of(ada)) == before


def expiries(redis, person):
    kinds = ("player", "past-games", "deals-met")
    return [redis.pexpiretime(owned_by(person.id, kind)) for kind in kinds]


async def test_a_history_lasts_as_long_as_its_account(site, ada, redis):
    await practise(site, ada, DEALS[0])
    account, *others = expiries(redis, ada)
    assert 0 < account == min(others) == max(others)
    await site.win(await ada.ranked("daily"), ada)
    assert set(expiries(redis, ada)) == {-1}


async def test_a_history_is_renewed_by_a_lobby_and_kept_by_a_rating(site, ada, redis):
    await practise(site, ada, DEALS[0])
    for key in redis.keys(f"*:{ada.id}"):
        redis.pexpire(key, 60_000)
    await ada.create_race(GAME)
    account, *others = expiries(redis, ada)
    assert redis.pttl(owned_by(ada.id, "player")) > 60_000 and account <= min(others)
    await site.features.players.store.keep(ada.id)
    assert set(expiries(redis, ada)) == {-1}
    async with site.racing(await ada.create_race(GAME, seats=1), ada):  # It is never played.
        assert set(expiries(redis, ada)) == {-1}


async def test_a_public_profile_hides_an_unlisted_rematch_and_a_club(site, ada, ben):
    await site.win(match := await site.pair(ada, ben), ada, ben)
    rematch = await ada.post(f"/api/races/{match}/rematch")
    club = await ada.post("/api/clubs", {"name": "Attic", "game": GAME})
    await site.win(members_only := await insist(lambda: ada.post(f"/api/clubs/{club}/daily")), ada)
    site.clock.skip(3 * 86_400)
    shown = json.dumps([await ben.get(f"/api/players/{ada.id}{end}") for end in ("", "/history")])
    assert match in shown and rematch not in shown and members_only not in shown
    assert club not in shown and members_only in await listed(ada)


@pytest.mark.usefixtures("no_old_server")
async def test_an_account_of_format_1_has_its_races_in_its_history(restore, serve):  # noqa: F811
    await restore(1)
    ada = Person((await serve()).url, "rnkwwdmtjsdkrq.movd77A3c1i6U2VwZU_XWxvUC48mFcG-")
    ada.id = "rnkwwdmtjsdkrq"
    races = (await ada.get("/api/me"))["races"]
    assert await listed(ada) == [race["id"] for race in races if race["state"] == "over"]
    stats = await stats_of(ada)
    assert (stats["played"], stats["won"], stats["best_new_ms"]) == (2, 2, 80929)
    assert [rating for _, rating in stats["ratings"]] == [1500, 1605]
