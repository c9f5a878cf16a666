"""Who carries a race's events to the tables outside it."""

from collections import defaultdict
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

from saratoga._platform.redis.database import Commit, Database, Transaction
from saratoga._platform.tasks import run_all
from saratoga._races.rules.race import Event, EventType, Race

# It may be called again for the same event, late and beside itself, and must then change nothing.
# What it notes in the race, such as a rating change, is stored and announced with the result.
Consumer = Callable[[Race, Event], Awaitable[None]]
# A consumer that changes nothing but through the `Commit`, and never reads what it has written.
Writer = Callable[[Race, Event, Commit], Awaitable[None]]
Concern = Callable[[Race], object]
Handler = TypeVar("Handler")


class _Registry(Generic[Handler]):
    def __init__(self) -> None:
        self._handlers = defaultdict[str, list[tuple[Handler, Concern | None]]](list)

    def add(self, event_type: EventType, handler: Handler, *, when: Concern | None = None) -> None:
        """`when` picks the races that concern the handler."""
        self._handlers[event_type].append((handler, when))

    def due(self, race: Race, events: list[Event]) -> list[tuple[Handler, Event]]:
        return [
            (handler, event)
            for event in events
            for handler, concerns in self._handlers[event.type]
            if concerns is None or concerns(race)
        ]


class Consumers:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.consumers = _Registry[Consumer]()
        self.writers = _Registry[Writer]()

    async def deliver(self, race: Race, events: list[Event]) -> None:
        """Writers come last, and see what the others have noted in the race."""
        commit = self._database.commit_each
        await run_all(consume(race, event) for consume, event in self.consumers.due(race, events))
        await run_all(write(race, event, commit) for write, event in self.writers.due(race, events))

    async def deliver_with(self, transaction: Transaction, race: Race, events: list[Event]) -> bool:
        """Makes their effects part of the race's own commit. False if that cannot be."""
        if self._database.sharded or self.consumers.due(race, events):
            return False

        async def ride_along(*riders: Transaction) -> bool:
            transaction.riders += riders
            return True

        for write, event in self.writers.due(race, events):
            await write(race, event, ride_along)
        return True
