"""Blocking, as a player does it."""

BLOCKED = "/api/me/blocked"


async def block(person, other, query=""):
    return await person.request("PUT", f"{BLOCKED}/{other.id}{query}")


async def unblock(person, other):
    return await person.request("DELETE", f"{BLOCKED}/{other.id}")
