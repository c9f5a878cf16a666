"""A verdict comes once, in time or harmlessly, and every table follows it and every ruling."""

from contextlib import suppress
from itertools import count

import pytest

from saratoga._fair_play import service
from saratoga._platform import deadlines
from saratoga._platform.errors import Unavailable
from saratoga._races.rules.seat import Finding
from saratoga._races.rules.verdicts import give_verdict
from tests.server.fair_play.playing import COPIED, TODAY, play, verdict
from tests.server.races.doomed import deliver_again, doomed_process
from tests.server.tournaments.helpers import Cup
from tests.support.clubs import Club
from tests.support.people import GAME, eventually, refused, seat_of


@pytest.fixture
def site(site):
    """With the check, but none of the limits that so many games would meet."""
    site.races.checks_results = True
    return site


async def win(site, race_id, *people):
    await play(site, race_id, site.line_for(race_id), *people)
    return race_id


def is_due(redis, race_id):
    member = deadlines.member(service.DEADLINE_KIND, race_id)
    return redis.zscore(deadlines.key_for(race_id), member) is not None


async def test_a_win_is_listed_at_once_and_a_flag_holds_nothing(site, judge, ada, redis):
    race_id = await win(site, await ada.ranked("daily"), ada)
    assert seat_of(await ada.race(race_id), ada)["checking"]
    assert (await ada.get(TODAY))["you"]["rank"] == 1
    judge.finds(flag := Finding("rhythm", 99, 80))
    seat = await verdict(site, race_id, ada)
    assert (seat.findings, seat.held, seat.personal_best) == ((flag,), False, True)
    assert (await ada.get(TODAY))["you"]["rank"] == 1
    assert "rhythm" not in str(await ada.race(race_id)) and not is_due(redis, race_id)


async def test_a_verdict_that_is_late_lets_the_result_count(site, judge, ada, ben):
    race_id = await win(site, await site.pair(ada, ben), ada, ben)
    site.clock.skip(25)
    assert seat_of(await ada.race(race_id), ada)["rating"] is None
    site.clock.skip(5)
    assert seat_of(await ada.race(race_id), ada)["rating"]
    judge.finds(COPIED)
    seat = await verdict(site, race_id, ada)
    assert (seat.findings, seat.held, bool(seat.rating)) == ((COPIED,), False, True)


@pytest.mark.parametrize(("counts", "findings"), [(True, [COPIED]), (False, [])])
async def test_a_ruling_that_comes_first_stands(site, judge, ada, ben, counts, findings):
    race_id = await win(site, await site.pair(ada, ben), ada, ben)
    await site.features.rulings.rule_on(race_id, counts=counts)
    ruled = seat_of(await ada.race(race_id), ada)
    assert (ruled["checking"], ruled["ruled"], bool(ruled["rating"])) == (False, True, counts)
    judge.finds(*findings)
    assert (await verdict(site, race_id, ada)).held != counts
    assert bool((await ada.get("/api/me"))["best_times"]) == counts


async def test_another_process_takes_over_the_check_of_one_that_died(site, serve, judge, ada):
    race_id = await win(site, await ada.ranked("daily"), ada)
    await eventually(lambda: judge.asked)
    await site.platform.tasks.cancel()
    other = await serve()
    site.clock.skip(service.LEASE_MS / 1000)
    await eventually(lambda: len(judge.asked) == 2)
    judge.finds(COPIED)
    assert (await verdict(other, race_id, ada.via(other.url))).held


async def test_two_processes_that_check_at_once_give_one_verdict(site, judge, ada):
    race_id = await win(site, await ada.ranked("daily"), ada)
    await eventually(lambda: judge.asked)
    await site.races.update(race_id, lambda edit: give_verdict(edit.race.seats[0], []))
    version = (await site.races.get(race_id)).version
    judge.finds(COPIED)

    async def second_verdict():
        return (race := await site.races.get(race_id)).version > version and race.seats[0]

    seat = await eventually(second_verdict)
    assert (seat.held, seat.findings) == (False, ())


async def test_a_backlog_is_worked_off_a_few_at_a_time(site, serve, judge, monkeypatch):
    monkeypatch.setattr(service, "_MOST_LATE", 1)
    people = await site.people(*"ABC")
    race_ids = [await win(site, await person.ranked("daily"), person) for person in people]
    await site.platform.tasks.cancel()
    site.clock.skip(3600)
    judge.finds(COPIED)
    other = await serve()

    async def all_flagged():
        site.clock.skip(30)
        return all(race.seats[0].findings for race in await other.races.find_all(race_ids))

    await eventually(all_flagged)
    assert (await people[0].via(other.url).get(TODAY))["total"] == 3


async def test_a_cut_waits_for_the_verdict_and_the_countdown_stays(site, judge, ada, ben):
    cup = await Cup.of(site, ada, ben, grace_s=60)
    await cup.do("start")
    await cup.play(ada, after_s=120)
    await cup.play(ben, 3)
    heat = await ada.race(await cup.heat_of(ada))
    assert heat["ends_at"] == heat["starts_at"] + seat_of(heat, ada)["time_ms"] + 60_000
    await cup.do("end-round")
    assert not (await cup.get())["latest_round"]["over"]
    judge.finds(COPIED)

    async def scored():
        return (await cup.get())["latest_round"]["over"]

    await eventually(scored)
    assert await cup.column("points") == {"Ben": 1, "Ada": 0}


async def test_a_win_that_is_held_at_its_verdict_begins_the_countdown(site, judge, ada, ben):
    judge.finds(COPIED)
    cup = await Cup.of(site, ada, ben, grace_s=60)
    await cup.do("start")
    await cup.play(ada, after_s=120)
    won_ms = (await verdict(site, await cup.heat_of(ada), ada)).time_ms

    async def left_ms():
        round_ = (await cup.get())["latest_round"]
        return round_["ends_at"] - round_["starts_at"] - won_ms == 60_000

    await eventually(left_ms)
    async with cup.follow(live=True) as screen:
        await screen.next("live", cleared=0, finishers=[])


async def test_a_win_is_a_pacer_only_while_it_counts(site, judge, ada, ben, cy):
    race_id = await win(site, await site.pair(ada, ben), ada, ben)
    judge.finds(COPIED)
    await verdict(site, race_id, ada)
    assert (await refused(cy.post(f"/api/pacer/{GAME}"))).code == "not_found"
    await site.features.rulings.rule_on(race_id, counts=True)
    assert (await cy.race(await cy.post(f"/api/pacer/{GAME}")))["players"][1]["name"] == "Ada"
    await site.features.rulings.rule_on(race_id, counts=False)
    assert (await refused(cy.post(f"/api/pacer/{GAME}"))).code == "not_found"


async def test_a_knockouts_cut_follows_wherever_the_process_dies(site, judge):
    judge.finds(COPIED)
    a, b, c, d = await site.people(*"ABCD")
    cup = await Cup.of(site, a, b, c, d, format="knockout")
    await cup.do("start")
    for person, home, after_s in ((a, 52, 120), (b, 6, 0), (c, 3, 0)):
        await cup.play(person, home, after_s)
    await verdict(site, heat := await cup.heat_of(a), a)
    await cup.do("end-round")
    async with doomed_process(site) as doomed:
        for commits in count(1):
            for counts in (True, False):
                doomed.commits_left = commits
                with suppress(Unavailable):
                    await doomed.races.service.update(heat, rule(counts, a.id))
                await site.races.get(heat)
                assert await cup.column("out") == {
                    "A": not counts,
                    "B": False,
                    "C": counts,
                    "D": True,
                }
            if doomed.commits_left >= 0:
                break
    assert commits > 3


async def records(ada):
    me, history = await ada.get("/api/me"), await ada.get("/api/me/history")
    stats = (await ada.get(f"/api/players/{ada.id}"))["stats"][GAME]
    assert stats["played"] == 1
    return {
        "best time": bool(me["best_times"]),
        "history": not history["races"][0]["held"],
        "won": stats["won"] == 1,
        "best": stats["best_ms"] is not None,
        "trend": bool(stats["recent_ms"]),
    }


class Daily:
    async def win(self, site, ada, ben):
        return await win(site, await ada.ranked("daily"), ada)

    async def counted(self, race_id, ada, ben):
        month = await ben.get(f"/api/standings/{GAME}/2030-06")
        return await records(ada) | {
            "day": ada.id in str((await ben.get(TODAY))["entries"]),
            "month": ada.id in str(month),
            "streak": (await ada.get("/api/me"))["streak"] == 1,
        }


class ClubDaily:
    async def win(self, site, ada, ben):
        self.club = await Club.of(ada)
        return await win(site, await self.club.daily(ada), ada)

    async def counted(self, race_id, ada, ben):
        return await records(ada) | {
            "day": (await self.club.get("/leaderboard/today"))["total"] == 1,
            "season": bool((await self.club.get("/season/2030-06"))["standings"]),
        }


class Match:
    async def win(self, site, ada, ben):
        return await win(site, await site.pair(ada, ben), ada, ben)

    async def counted(self, race_id, ada, ben):
        against = (await ben.get(f"/api/players/{ada.id}"))["head_to_head"] or {}
        assert sum(against.values()) <= 1
        return await records(ada) | {
            "head to head": any(against.values()),
            "rating": bool(seat_of(await ben.race(race_id), ada)["rating"]),
            "ratings": bool((await ada.get("/api/me"))["ratings"]),
        }


def rule(counts, player_id=None):
    def change(edit):
        seat = edit.race.find_seat(player_id) or edit.race.seats[0]
        seat.held, seat.rulings = not counts, seat.rulings + 1

    return change


@pytest.mark.parametrize("kind", [Daily(), ClubDaily(), Match()], ids=["daily", "club", "match"])
async def test_every_table_follows_wherever_the_process_dies(site, judge, kind):
    steps = [(lambda edit: give_verdict(edit.race.seats[0], [COPIED]), False)]
    steps += [(rule(counts), counts) for counts in (True, True, False, False, True)]
    async with doomed_process(site) as doomed:
        for commits in count(1):
            ada, ben = await site.people("Ada", "Ben")
            race_id, died, stale = await kind.win(site, ada, ben), False, []
            for change, counts in steps:
                stale.append(await site.races.get(race_id))
                doomed.commits_left = commits
                with suppress(Unavailable):
                    await doomed.races.service.update(race_id, change)
                died |= doomed.commits_left < 0
                await site.races.get(race_id)
                if not died:
                    await deliver_again(site, stale[-1])
                counted = await kind.counted(race_id, ada, ben)
                assert counted == dict.fromkeys(counted, counts), (commits, len(stale))
            if not died:
                break
    assert commits > 3
