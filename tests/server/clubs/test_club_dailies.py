"""A club's days, in its own time zone, and its seasons."""

import csv
import io
import random

import pytest

from saratoga._clubs.rules.club import Club as StoredClub
from saratoga._clubs.rules.local_time import next_weekly
from saratoga._clubs.rules.season import Attempt, parse_month, score_day, season_totals, title_of
from saratoga._platform.days import HOUR_MS
from tests.server.conftest import Clock
from tests.support.clubs import Club
from tests.support.peek import secret_deal
from tests.support.people import GAME, refused

at = Clock.instant


async def give_up(site, club, person, moves=0):
    race_id = await club.daily(person)
    async with site.racing(race_id, person) as [seat]:
        await seat.play(*site.line_for(race_id)[:moves])
        await seat.send("resign")
        await seat.finished()


async def table(club, month="2030-06", by=None):
    season = await club.get(f"/season/{month}", by)
    return [(row["rank"], row["name"], row["points"], row["played"]) for row in season["standings"]]


async def champions(club):
    seasons = (await club.get("/seasons"))["seasons"]
    return {each["month"]: [who["name"] for who in each["champions"]] for each in seasons}


async def test_one_attempt_at_a_deal_of_the_clubs_own(site, redis_process, ada, ben):
    club, other = await Club.of(ada, ben), await Club.of(ada)
    assert (await club.get())["today"]["played"] is None
    race_ids = [await club.daily(ada), await club.daily(ben), await other.daily(ada)]
    deals = [secret_deal(redis_process.url, r) for r in [*race_ids, await ada.ranked("daily")]]
    assert deals[0] == deals[1] and len(set(deals)) == 3
    await site.win(race_ids[0], ada)
    assert await club.daily(ada) == race_ids[0]
    board = await club.get("/leaderboard/today")
    assert board.keys() == (await ada.get(f"/api/leaderboard/{GAME}/today")).keys()
    assert (board["day"], board["deal"], board["you"]["rank"]) == ("2030-06-15", None, 1)
    mine = {each["id"]: each["today"]["played"] for each in (await ada.get("/api/clubs"))["clubs"]}
    assert mine == {club.id: "won", other.id: None}


async def test_the_day_turns_at_local_midnight_and_closes_an_hour_later(site, clock, ada, ben):
    club = await Club.of(ada, ben, time_zone="Asia/Kathmandu")
    clock.freeze("2030-06-15T18:14:00")
    race_id = await club.daily(ada)
    async with site.racing(race_id, ada) as [seat]:
        assert seat.race["closes_at"] == at("2030-06-15T19:15:00")
        clock.freeze("2030-06-15T18:15:00")
        await seat.play(*site.line_for(race_id))
    assert (await club.get("/leaderboard/today"))["day"] == "2030-06-16"
    assert await club.daily(ada) != race_id
    board = await club.get("/leaderboard/2030-06-15")
    assert (board["total"], board["deal"]) == (1, None)
    clock.freeze("2030-06-15T19:15:00")
    assert (await club.get("/leaderboard/2030-06-15", ben))["deal"] is not None


@pytest.mark.parametrize(
    ("zone", "now", "day", "ends"),
    [
        ("Europe/London", "2030-03-31T00:00:00", "2030-03-31", "2030-03-31T23:00:00"),
        ("Europe/London", "2030-10-26T23:00:00", "2030-10-27", "2030-10-28T00:00:00"),
        # Its clocks skip midnight in spring, and repeat the hour before it in autumn.
        ("America/Santiago", "2024-09-08T03:59:59", "2024-09-07", "2024-09-08T04:00:00"),
        ("America/Santiago", "2024-04-07T03:30:00", "2024-04-06", "2024-04-07T04:00:00"),
    ],
)
def test_daylight_saving(zone, now, day, ends):
    today = StoredClub("", "", GAME, zone, "", 0).today(at(now))
    assert (today.day, today.ends_at, today.closes_at) == (day, at(ends), at(ends) + HOUR_MS)


def test_a_weekly_time_stays_local_across_a_change_of_the_clocks():
    first = next_weekly(5, "19:30", "America/New_York", at("2030-03-08T12:00:00"))
    assert first == at("2030-03-09T00:30:00")
    assert next_weekly(5, "19:30", "America/New_York", first) == at("2030-03-15T23:30:00")


def test_no_change_of_zone_repeats_a_date_or_reopens_a_month():
    chance, now = random.Random(11), at("2030-06-25T00:00:00")
    club, month = StoredClub("", "", GAME, "UTC", "", now), ""
    for _ in range(3000):
        now += chance.randrange(6 * HOUR_MS)
        club.move_to(chance.choice(["Pacific/Kiritimati", "Etc/GMT+12", "Europe/Paris"]), now)
        today, last = club.today(now), club.last_opened
        assert today.ends_at > now and today.day[:7] >= month
        assert last is None or (today == last if now < last.ends_at else today.day > last.day)
        month = today.day[:7]
        if chance.random() < 0.1:
            club.last_opened = today


async def test_a_change_applies_from_the_next_day_that_nobody_has_opened(clock, ada, ben):
    club = await Club.of(ada, ben, game="freecell")
    await club.edit(game=GAME, time_zone="Asia/Tokyo")
    first = await ada.race(await club.daily(ada))
    assert (first["game"], first["closes_at"]) == (GAME, at("2030-06-15T16:00:00"))
    await club.edit(game="freecell", time_zone="America/Los_Angeles")
    second = await ben.race(await club.daily(ben))
    assert (second["game"], second["closes_at"]) == (GAME, first["closes_at"])
    clock.freeze("2030-06-15T15:00:00")  # Still the 15th in Los Angeles.
    third = await ada.race(await club.daily(ada))
    assert (third["game"], third["day"]) == ("freecell", "2030-06-16")
    assert third["closes_at"] == at("2030-06-17T08:00:00")
    assert (await club.get("/leaderboard/2030-06-15"))["game"] == GAME


def test_a_day_is_scored_as_a_round():
    scores = score_day(
        [
            Attempt("fast", 5, False, 0),
            Attempt("level", 9, False, 0),
            Attempt("level too", 9, False, 0),
            Attempt("hinted", 1, True, 0),
            Attempt("close", None, False, 12),
            Attempt("stuck", None, False, 49),
            Attempt("stuck too", None, False, 49),
        ]
    )
    assert [score.points for score in scores.values()] == [7, 5, 5, 4, 2, 0, 0]
    assert [name for name, score in scores.items() if score.first] == ["fast"]


def test_ties_go_to_days_won_then_to_time():
    def title(*days):
        scored = [score_day([Attempt(who, ms, False, 9) for who, ms in d.items()]) for d in days]
        return title_of(season_totals(scored)).players

    assert title({"a": 9}, {"a": 9}, {"b": 1, "c": None}) == ["a"]
    assert title({"a": 9}, {"b": 8}) == ["b"]
    assert title({"a": 9}, {"b": 9}) == ["a", "b"]
    assert title({"a": None}) == []


async def test_a_season_adds_up_its_days_and_ends_with_a_champion(site, clock, ada, ben, cy):
    club = await Club.of(ada, ben, cy)
    await site.win(await club.daily(ada), ada, after_s=60)
    assert await table(club) == [(1, "Ada", 1, 1)]
    await site.win(await club.daily(ben), ben, after_s=600)
    await give_up(site, club, cy)
    assert await table(club) == [(1, "Ada", 3, 1), (2, "Ben", 2, 1), (3, "Cy", 0, 1)]
    clock.freeze("2030-06-30T23:58:00")
    await give_up(site, club, cy)
    race_id = await club.daily(ben)
    async with site.racing(race_id, ben) as [seat]:
        clock.freeze("2030-07-01T00:30:00")
        assert await champions(club) == {}
        await seat.play(*site.line_for(race_id))
    clock.freeze("2030-07-01T01:00:00")
    assert await table(club) == [(1, "Ben", 4, 2), (2, "Ada", 3, 1), (3, "Cy", 0, 2)]
    assert await table(club, "2030-07") == await table(club, "current") == []
    assert await champions(club) == {"2030-06": ["Ben"]}
    page = await club.get("/season/2030-06?offset=2&limit=1")
    assert (page["total"], page["you"]["rank"], page["standings"][0]["name"]) == (3, 2, "Cy")


async def test_a_past_season_follows_rulings_bans_and_deletions(serve, site, clock, ada, ben, cy):
    club, other = await Club.of(ada, ben, cy), (await serve()).features
    races = {}
    for person, seconds in [(ben, 60), (cy, 600), (ada, 1200)]:
        races[person] = await club.daily(person)
        await site.win(races[person], person, after_s=seconds)
    clock.freeze("2030-07-02T00:00:00")

    async def expect(*rows):
        assert [(name, points) for _, name, points, _ in await table(club)] == list(rows)
        assert await champions(club) == {"2030-06": [rows[0][0]]}

    await expect(("Ben", 3), ("Cy", 2), ("Ada", 1))
    await other.rulings.rule_on(races[ben], counts=False)
    await expect(("Cy", 2), ("Ada", 1))
    # As many rows as before, but not the same ones.
    await other.rulings.rule_on(races[ben], counts=True)
    await other.players.accounts.ban(cy.id)
    await expect(("Ben", 2), ("Ada", 1))
    await other.players.accounts.unban(cy.id)
    await other.players.accounts.delete_account(ben.id)
    await expect(("Cy", 2), ("Ada", 1))
    await club.remove(cy)
    await expect(("Cy", 2), ("Ada", 1))


async def test_a_held_win_scores_once_it_is_reinstated(strict_site):
    [ada] = await strict_site.people("Ada")
    club = await Club.of(ada)
    race_id = await club.daily(ada)
    await strict_site.win(race_id, ada)
    assert await table(club) == []
    assert [held.race for held in await strict_site.features.rulings.held()] == [race_id]
    await strict_site.features.rulings.rule_on(race_id, counts=True)
    assert await table(club) == [(1, "Ada", 1, 1)]


async def test_tables_export_with_names_kept_as_text(site, http):
    first, second = await site.people('=1+1,"x"', "007")
    club = await Club.of(first, second)
    await site.win(await club.daily(first), first)
    await give_up(site, club, second)

    async def rows(rest):
        headers = {"Authorization": f"Bearer {first.token}"}
        reply = await http.get(f"{club.path}{rest}?format=csv", headers=headers)
        return list(csv.DictReader(io.StringIO((await reply.read()).decode("utf-8-sig"))))

    for rest in ("", "/leaderboard/today", "/season/2030-06"):
        assert [row["Name"] for row in await rows(rest)] == ['\'=1+1,"x"', "'007"]
    assert [row["2030-06-15"] for row in await rows("/season/2030-06")] == ["2", "0"]
    assert [row["Newcomer"] for row in await rows("/leaderboard/today")] == ["Yes", "Yes"]


@pytest.mark.parametrize(
    "rest", ["season/2030-13", "season/2030-6", "leaderboard/2030-02-30", "leaderboard/9999-12-31"]
)
async def test_a_date_that_is_none(ada, rest):
    assert (await refused((await Club.of(ada)).get(f"/{rest}"))).code == "bad_message"


def test_a_win_that_an_outage_stretched_past_the_hour_costs_no_more_than_a_loss():
    [total] = season_totals([score_day([Attempt("slow", 2 * HOUR_MS, False, 0)])])
    assert (total.points, total.time_ms) == (1, HOUR_MS)


def test_a_season_names_the_tie_break_that_decided_it():
    days = [score_day([Attempt("ada", 90, False, 0)]), score_day([Attempt("ben", 70, False, 0)])]
    assert [(total.player, total.tie_break, total.time_ms) for total in season_totals(days)] == [
        ("ben", "time", HOUR_MS + 70),
        ("ada", "time", HOUR_MS + 90),
    ]


def test_a_month_is_read_in_any_digits():
    assert parse_month("٢٠٣٠-٠٦") == "2030-06"
