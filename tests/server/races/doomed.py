"""A second process, which dies when it has made `commits_left` more commits."""

from contextlib import asynccontextmanager
from functools import partial

from saratoga._platform.errors import Unavailable
from saratoga._races.rules.race import Event, EventType
from saratoga._runtime.features import Features
from saratoga._storage import open_store
from tests.server.conftest import MOVABLE_CLOCK


@asynccontextmanager
async def doomed_process(site):
    async with open_store(site.settings, MOVABLE_CLOCK) as database:
        app = Features(site.settings, database)
        app.commits_left = float("inf")

        async def commit_or_die(commit, *transactions):
            app.commits_left -= 1
            if app.commits_left < 0:
                raise Unavailable
            return await commit(*transactions)

        database.commit = partial(commit_or_die, database.commit)
        database.commit_each = partial(commit_or_die, database.commit_each)
        yield app
        await app.platform.close()


async def deliver_again(site, race):
    """As a process does that read the race long ago."""
    for event_type in EventType:
        for seat in race.seats if event_type != EventType.UNSEATED else ():
            event = Event(event_type, race.starts_at, seat.id)
            await site.races._consumers.deliver(race.copy(), [event])
