"""A process that meets a game which only a later release knows."""

import pytest

from saratoga._history import reader
from saratoga._platform.errors import NeedsNewerServer
from saratoga._races import service
from saratoga._races.rules import games, race
from saratoga_engine import GAMES
from tests.server.tournaments.arena.helpers import Arena
from tests.server.tournaments.helpers import Cup
from tests.support.clubs import Club
from tests.support.people import GAME, refused

LATER = "tripeaks"


@pytest.fixture
def forget(monkeypatch):
    """Makes the server an earlier release, until `monkeypatch.undo()`."""

    def forget():
        for module in (games, race, service, reader):
            monkeypatch.setattr(module, "GAMES", [game for game in GAMES if game != LATER])

    return forget


async def test_its_races_are_left_alone_and_lists_still_work(site, ada, ben, forget):
    club = await Club.of(ada, ben, game=LATER)
    for game in (GAME, LATER):
        await site.win(await ada.create_race(game, seats=1), ada)
    running = await ada.create_race(LATER, public=True, seats=1)
    async with site.racing(running, ada):
        pass
    forget()
    for asking in (ada.race(running), ada.post(f"{club.path}/daily")):
        assert (await refused(asking)).code == "unavailable"
    assert (await ben.get("/api/races"))["races"] == []
    assert [each["game"] for each in (await ada.get("/api/me"))["races"]] == [GAME]
    assert [each["game"] for each in (await ada.get("/api/me/history"))["races"]] == [GAME]
    assert (await ben.get(club.path))["game"] == LATER


async def test_its_rounds_wait_for_a_process_that_knows_it(serve, forget, monkeypatch):
    arena = await Arena.on(serve, arena=(LATER,), countdown=0.02)
    ada, ben = await arena.site.people("Ada", "Ben")
    cup = await Cup.of(arena.site, ada, ben, games=[LATER], public=True, rounds=1)
    await cup.do("start")
    await cup.until(round=1)
    await cup.play(ada)
    await arena.deal(ben)
    forget()
    arena.site.clock.skip(400)
    for step in (arena.step(), arena.site.features.tournaments._rounds.advance(cup.id)):
        with pytest.raises(NeedsNewerServer):
            await step
    assert cup.id in [each["id"] for each in (await ben.get("/api/tournaments"))["tournaments"]]
    await ben.get("/api/lobby")
    monkeypatch.undo()
    await cup.until(state="over")
    assert await cup.champions() == ["Ada"]
