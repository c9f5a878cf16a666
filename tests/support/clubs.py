"""A club for the tests, and the requests that they make of it."""

from tests.support.people import GAME


class Club:
    @classmethod
    async def of(cls, founder, *members, name="Tuesday Club", game=GAME, **settings):
        club, made = cls(), await founder.create_club(name, game, **settings)
        club.id, club.invite, club.founder = made["id"], made["invite"], founder
        club.path = f"/api/clubs/{club.id}"
        for member in members:
            await club.join(member)
        return club

    async def join(self, person, invite=None):
        await person.join_club(self.id, invite or self.invite)

    async def remove(self, person, by=None):
        return await (by or self.founder).request("DELETE", f"{self.path}/members/{person.id}")

    async def appoint(self, person, organiser=True, by=None):
        path, body = f"{self.path}/members/{person.id}", {"organiser": organiser}
        return await (by or self.founder).request("PATCH", path, body)

    async def edit(self, **changes):
        return await self.founder.request("PATCH", self.path, changes)

    async def get(self, rest="", by=None):
        return await (by or self.founder).get(self.path + rest)

    async def roster(self, by=None):
        return [(m["name"], m["organiser"]) for m in (await self.get(by=by))["members"]]

    async def daily(self, person):
        return await person.club_daily(self.id)
