"""Who carries a race's events to the tables outside it."""

from collections.abc import Awaitable, Callable

from saratoga._platform.tasks import run_all
from saratoga._races.rules.race import Event, EventType, Race

# A consumer may run twice for one event, even on two processes at once, so it must be idempotent.
# What it notes in the race, such as a rating change, is stored and announced with the result.
Consumer = Callable[[Race, Event], Awaitable[None]]
Concern = Callable[[Race], object]


class Consumers:
    def __init__(self) -> None:
        self._first: dict[str, list[tuple[Consumer, Concern | None]]] = {}
        self._rest: dict[str, list[tuple[Consumer, Concern | None]]] = {}

    def add(
        self,
        event_type: EventType,
        consumer: Consumer,
        *,
        when: Concern | None = None,
        first: bool = False,
    ) -> None:
        """`when` picks the races that concern it. Consumers run side by side, except that one
        added as `first` ends before the rest begin, so that they see what it notes in the race.
        """
        (self._first if first else self._rest).setdefault(event_type, []).append((consumer, when))

    async def deliver(self, race: Race, events: list[Event]) -> None:
        for stage in (self._first, self._rest):
            await run_all(
                consume(race, event)
                for event in events
                for consume, concerns in stage.get(event.type, ())
                if concerns is None or concerns(race)
            )
