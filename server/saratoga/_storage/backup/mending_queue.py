"""Makes the moderators' queue in a restored store agree with itself, and with the races."""

from saratoga._moderation.rules.acts import ruling_of
from saratoga._moderation.rules.queue import RACE_KEPT_AT_MOST_MS, result_item
from saratoga._moderation.store.queue import QueueStore
from saratoga._platform.deadlines import Deadlines
from saratoga._platform.redis.database import Database
from saratoga._players.store.players import Players
from saratoga._races.rules.race import Race


def is_held(race: Race) -> bool:
    return any(ruling_of(seat) == "held" for seat in race.seats)


async def mend_queue(database: Database, held: list[Race]) -> None:
    """A race is read before the queue, so a ruling in between leaves it held with no item."""
    deadlines = Deadlines(database)
    queue, players = QueueStore(database, deadlines), Players(database, deadlines)
    await queue.reindex()
    for race in held:
        for seat in race.seats:
            item = result_item(race, seat, race.attended_at, RACE_KEPT_AT_MOST_MS)
            account = await players.account_state(seat.id)
            if ruling_of(seat) == "held" and account.exists and not await queue.get(item.id):
                item.parked = account.banned
                await queue.put(item)
