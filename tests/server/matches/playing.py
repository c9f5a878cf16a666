"""Short quick matches, and what they leave in the ratings."""

from saratoga._platform.redis.keys import owned_by
from tests.support.people import GAME, eventually, seat_of


async def establish(site, *people):
    for person in people:
        await site.features.players.store.set_trait(person.id, "established", on=True)
        await site.features.players.accounts.carry_out(person.id)


async def beat(site, winner, loser, *, forfeit=False, strangers=False):
    """The loser resigns at once or walks away. Returns the race, once it has been rated."""
    race_id = await site.pair(winner, loser)
    async with winner.join(race_id) as seat:
        await seat.send("ready")
        async with site.racing(race_id, loser) as [other]:
            if strangers:  # Everyone in a test is on one network.
                await site.database.call("DEL", owned_by(loser.id, "marks"))
            if not forfeit:
                await other.resign()
        await seat.until(lambda: seat.board and not seat_of(seat.race, loser)["connected"])
        site.clock.skip(61)
        await site.database.now()
        site.platform.deadlines._sooner.set()  # Or its timers take a second to notice the jump.
        for move in () if forfeit else site.line_for(race_id):
            await seat.play(move)
            if seat_of(await winner.race(race_id), winner)["home"] > 1:
                break
        return await rated(winner, race_id)


async def rated(person, race_id):
    async def check():
        race = await person.race(race_id)
        return seat_of(race, person)["rating"] and race

    return await eventually(check, "the match to be rated")


async def rating_of(person):
    return (await person.get("/api/me"))["ratings"][GAME]


async def points(*people):
    return [(await rating_of(person))["rating"] for person in people]
