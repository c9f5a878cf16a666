"""An open page, as the server sees it."""

from contextlib import asynccontextmanager

from websockets.asyncio.client import connect

from tests.support.people import Wire


@asynccontextmanager
async def page_of(person, binary=False, **shown):
    async with connect(f"ws{person.url.removeprefix('http')}/ws/inbox", proxy=None) as socket:
        wire = Wire(socket, binary)
        await wire.send("listen", token=person.token, **shown)
        yield wire


async def inbox_of(person, *fields):
    notices = (await person.get("/api/me/inbox"))["notices"]
    return [tuple(notice[field] for field in fields) for notice in notices] if fields else notices


async def mark_read(person):
    await person.request("POST", "/api/me/inbox/read")


async def settled(page):
    """The types of all the messages that it has been sent."""
    return [message["type"] for message in await page.everything_so_far()]
