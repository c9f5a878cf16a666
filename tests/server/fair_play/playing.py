"""Ranked games at a pace that passes the speed check, and a check that waits for the test."""

import asyncio

import pytest

from saratoga._fair_play.service import Checks
from saratoga._races.rules.seat import Finding
from tests.support.people import GAME, eventually, seat_of

TODAY = f"/api/leaderboard/{GAME}/today"
COPIED = Finding("solver", 100, 40)


async def play(site, race_id, moves, player, *others):
    """The race as the player hears of it once the moves are in. Nobody else makes any."""
    async with site.racing(race_id, player, *others) as (seat, *_):
        site.clock.skip(120)
        await seat.play(*moves)
        return await player.race(race_id)


async def verdict(site, race_id, person):
    """The stored seat, once it has been examined."""

    async def examined():
        seat = (await site.races.get(race_id)).seat_of(person.id)
        return seat.check_by is None and seat

    seat = await eventually(examined, "a verdict")
    assert seat_of(await person.race(race_id), person)["held"] == seat.held
    return seat


def reasons(seat):
    """Those that can hold. A test's moves come in a burst, so its rhythm may be flagged."""
    return {finding.reason for finding in seat.findings if finding.holds}


class Judge:
    """Stands in for the worker, which it keeps waiting until `finds` is called."""

    def __init__(self):
        self.asked, self._decided, self._findings = [], asyncio.Event(), []

    async def examine(self, race, seat, thorough):
        self.asked.append(race.id)
        await self._decided.wait()
        return self._findings

    def finds(self, *findings):
        self._findings = list(findings)
        self._decided.set()


@pytest.fixture
def judge(monkeypatch):
    judge = Judge()
    monkeypatch.setattr(Checks, "_examine", judge.examine)
    return judge
