"""A moderator for the tests, and results for them to rule on."""

from saratoga._moderation.rules.acts import OPERATOR, Act
from saratoga._races.rules.race import Event, EventType
from saratoga._races.rules.seat import Finding
from tests.support.people import GAME, Person

TODAY = f"/api/leaderboard/{GAME}/today"
COPIED, LUCKY = Finding("hint", 97, 61), Finding("foresight", 100, 12)


class Moderator(Person):
    @classmethod
    async def of(cls, site, name="Mo"):
        moderator = await cls.at(site.url, name)
        await site.features.moderation.service.perform(Act(OPERATOR, "grant", moderator.id))
        return moderator

    async def queue(self, query=""):
        return (await self.get(f"/api/admin/queue?{query}"))["items"]

    async def log(self):
        """Oldest first, without the grants."""
        entries = (await self.get("/api/admin/log"))["entries"]
        return [entry for entry in reversed(entries) if entry["action"] != "grant"]

    async def do(self, path, **body):
        return await self.request("POST", f"/api/admin/{path}", body)

    async def dismiss(self, item_id):
        return await self.request("DELETE", f"/api/admin/queue/{item_id}")


async def report(person, reason="name", **body):
    return await person.post("/api/reports", {"reason": reason, **body})


async def flag(site, race_id, person, finding=LUCKY):
    """As a verdict does."""

    def note(edit):
        edit.race.seat_of(person.id).findings += (finding,)

    race = await site.races.update(race_id, note)
    event = Event(EventType.CHECKED, await site.database.now(), person.id)
    await site.features.rulings.note_result(race, event)


async def held_daily(site, person):
    """On a site with limits, where a win at a program's speed is held."""
    return (await site.win(await person.ranked("daily"), person))["id"]
