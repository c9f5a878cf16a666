"""Handicaps, from rounds played through sockets."""

from contextlib import AsyncExitStack

from saratoga._bench.big_club import build_club
from tests.server.tournaments.helpers import Cup, commands_on
from tests.support.clubs import Club
from tests.support.people import Person, eventually, seat_of


async def play_round(cup, seconds):
    """Each clears after so many seconds. Returns the heat as it was after each clear."""
    await cup.do("start")
    async with AsyncExitStack() as stack:
        seats = {person: await stack.enter_async_context(cup.seat(person)) for person in seconds}
        heats = []
        for person in sorted(seconds, key=seconds.get):
            seat = seats[person]
            elapsed_ms = await cup.site.database.now() - seat.race["starts_at"]
            cup.site.clock.skip(seconds[person] - elapsed_ms / 1000)
            await seat.play(*cup.site.line_for(seat.race["id"]))
            await seat.until(lambda seat=seat: seat.me["status"] == "won")
            heats.append(seat.race)

    async def scored():
        return (await cup.get())["latest_round"]["over"]

    await eventually(scored)
    return heats


def evening(site, club, *players, **terms):
    terms = {"club": club.id, "grace_s": None} | terms
    return Cup.of(site, *players, organiser=club.founder, **terms)


async def test_a_first_evening_corrects_itself_and_the_heat_is_placed_as_it_scores(site, ada, ben):
    cup = await evening(site, await Club.of(ada, ben), ada, ben, handicaps=True)
    for handicap in (100, 70):
        assert await cup.column("handicap") == {"Ada": 100, "Ben": handicap}
        await play_round(cup, {ada: 200, ben: 400})
    assert await cup.column("handicap") == {"Ada": 100, "Ben": 50}
    early, last = await play_round(cup, {ada: 200, ben: 380})
    assert seat_of(early, ada)["place"] is None
    assert [(p["handicap"], p["place"]) for p in last["players"]] == [(100, 2), (50, 1)]
    assert await cup.column("rounds") == {"Ada": [2, 2, 1], "Ben": [1, 1, 2]}


async def test_past_evenings_count_unless_they_were_relaxed_void_or_another_clubs(site, ada, ben):
    club, other = await Club.of(ada, ben), await Club.of(ada, ben)

    async def coming():
        return await (await evening(site, club, ada, ben, handicaps=True)).column("handicap")

    for where, format_ in (club, "relaxed"), (other, "points"), (club, "points"):
        assert await coming() == {"Ada": 100, "Ben": 100}
        past = await evening(site, where, ada, ben, format=format_, rounds=1)
        await play_round(past, {ada: 400, ben: 500})
    assert await coming() == {"Ada": 100, "Ben": 80}
    await ada.request("PUT", f"{past.path}/rounds/1/void", {"reason": "The fire alarm went"})
    assert await coming() == {"Ada": 100, "Ben": 100}


async def test_past_rounds_are_not_read_again_for_each_table(site, redis):
    club = await build_club(site.database, members=6, evenings=60, playing=6)
    first, last = (Person(site.url, club.tokens[n]) for n in (0, -1))
    cup = await Cup.of(site, first, organiser=first, club=club.id, handicaps=True)

    async def table_after_joining():
        await cup.do("join", last)
        assert 30 < (await cup.column("handicap"))["Member 6"] < 50

    await cup.get()
    commands = await commands_on(redis, "tournament", table_after_joining())
    assert commands.count("HGET tournament") < 10
