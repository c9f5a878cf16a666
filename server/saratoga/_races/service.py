"""Changing a race, from any process at any time.

Every change reads the race, applies pure rules, and commits only if nobody else has committed
meanwhile. Its events are stored with it, in the race's outbox. Consumers then carry them to other
tables, and a second commit empties the outbox and announces the race. Whoever reads a race with
events waiting does that work first. So no result is shown before its consequences are stored, and
a process may die at any point.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from saratoga._platform.errors import NeedsNewerServer, NoSuchRace
from saratoga._platform.ids import is_id
from saratoga._platform.logs import log
from saratoga._platform.metrics import RACES_FINISHED
from saratoga._platform.redis.database import Database
from saratoga._platform.tasks import Locks, run_all, until_committed
from saratoga._races.dealer import Dealer
from saratoga._races.outages import Outages
from saratoga._races.rules import outages, recordings, timeline, verdicts
from saratoga._races.rules.games import check_known
from saratoga._races.rules.policies import POLICIES, policy_of
from saratoga._races.rules.race import Event, EventType, Race
from saratoga._races.rules.seat import counts_at_deal
from saratoga._races.rules.secrecy import Retention
from saratoga._races.rules.timeline import events_between
from saratoga._races.store import keys
from saratoga._races.store.races import Edit, RaceStore, Reading
from saratoga_engine import GAMES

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


_SWEEP_AFTER_MS = 1000  # Any process delivers the events that are still waiting after this long.
_DEAL_POLL_MS = 3000  # How often a match without a deal looks in the pool again.
_KNOWN_EVENTS = frozenset(EventType)
_RESULTS = frozenset({EventType.FINISHED, EventType.ENDED, EventType.CHECKED, EventType.RULED})

Change = Callable[[Edit], Awaitable[None] | None]


@dataclass
class Races:
    _database: Database
    _store: RaceStore
    _dealer: Dealer
    _retention: Retention
    checks_results: bool

    def __post_init__(self) -> None:
        self._locks = Locks()  # Not needed for safety: they only save conflicts within a process.
        self._consumers = Consumers()
        self.on = self._consumers.add
        self.log, self.show_account = self._store.log, self._store.show_account
        self.outages = Outages(self._database)

    async def create(self, edit: Edit) -> bool:
        """False if a race with this id exists already."""
        async with self._locks[edit.race.id]:
            stored = await self._commit(Reading(None, edit.now), edit)
            if stored is None:
                return False
            settled = await self._settle(stored)
        if settled is None:
            await self.find(edit.race.id)
        return True

    async def get(self, race_id: str) -> Race:
        """The race as it is now, after whatever was due has happened."""
        return await self.update(race_id, None)

    async def find(self, race_id: str | None) -> Race | None:
        try:
            return await self.get(race_id or "")
        except NoSuchRace:
            return None

    async def find_all(self, race_ids: list[str]) -> list[Race]:
        """Those that exist, read together. It leaves out what only a later release knows."""
        found = []
        for reading in await self._store.read(race_ids):
            race = reading.race
            if race is None or race.kind not in POLICIES or race.game not in GAMES:
                continue
            if reading.overdue or race.outbox:
                race = await self.find(race.id)
            if race is not None:
                found.append(race)
        return found

    async def update(self, race_id: str, change: Change | None) -> Race:
        """Applies `change`, more than once if need be. Raises NoSuchRace if that deletes it."""
        outcome: Reading | None = None

        async def attempt() -> bool:
            nonlocal change, outcome
            outcome = await self._settle(await self._read(race_id))
            outcome = outcome and await self._apply(outcome, change)
            if outcome is not None:
                change = None  # It is committed, so a retry must only deliver its events.
                outcome = await self._settle(outcome)
            return outcome is not None

        async with self._locks[race_id]:
            await until_committed(attempt)
        assert outcome is not None and outcome.race is not None
        if outcome.race.deleted:
            raise NoSuchRace
        return outcome.race

    async def announce(self, race_id: str) -> None:
        """Sends the race to every room again, under a new version."""

        def bump_version(edit: Edit) -> None:
            edit.race.version += 1

        await self.update(race_id, bump_version)

    async def _read(self, race_id: str) -> Reading:
        if not is_id(race_id):
            raise NoSuchRace
        [reading] = await self._store.read([race_id])
        if reading.race is None:
            if reading.overdue:
                await self._store.forget_deadline(race_id)
            raise NoSuchRace
        policy_of(reading.race)  # Refuses a kind that only a later release knows.
        check_known(reading.race.game)
        return reading

    async def _apply(self, base: Reading, change: Change | None) -> Reading | None:
        """None on a conflict."""
        assert base.race is not None
        if base.race.deleted:
            return base
        edit = Edit(base.race.copy(), base.now)
        await self._catch_up(edit)
        if change is not None and not edit.race.deleted:
            pending = change(edit)
            if pending is not None:
                await pending
            await self._catch_up(edit)
        if edit.race == base.race and not edit.transaction.writes and not base.overdue:
            return base
        if self.checks_results:
            await self._open_checks(base.race, edit)
        return await self._commit(base, edit)

    async def _open_checks(self, before: Race, edit: Edit) -> None:
        """In the commit that makes a ranked result, so that none is ever seen unmarked."""
        race, policy = edit.race, policy_of(edit.race)
        judged = {seat.id for seat in policy.ranked_seats(before)}
        # These include a quick match's leader on cards, who can have been a program as well.
        for seat in policy.ranked_seats(race):
            if seat.id not in judged:
                moves = await self.log(race.id, seat.id)
                verdicts.open_check(seat, moves, edit.now, help_allowed=race.relaxed and race.hints)

    async def _catch_up(self, edit: Edit) -> None:
        race = edit.race
        if race.shuffling:
            await self._dealer.deal_match(race)
        timeline.note_wins(race)
        if race.ends_at is not None and not race.over:
            outages.allow_for(race, await self.outages.of(race.id))
        if (horizon_ms := recordings.playback_horizon_ms(race, edit.now)) is not None:
            unplayed = {
                seat.id: await self._store.unplayed(race.id, seat, horizon_ms)
                for seat in race.seats
                if seat.recorded and seat.playing
            }
            for seat_id, due in recordings.play_back(race, unplayed, edit.now).items():
                if due:
                    edit.append_moves(race.seat_of(seat_id), due)
        timeline.advance(race, edit.now)

    async def _commit(self, base: Reading, edit: Edit) -> Reading | None:
        """Stores the change with its events. If there are any, `_settle` announces it."""
        before, race = base.race, edit.race
        race.outbox = list(events_between(before, race, edit.now))
        is_news = before is not None and not race.outbox and _headline(before) != _headline(race)
        stored = await self._store.write(base, edit, _deadline(race, edit.now), announce=is_news)
        if stored is not None and race.over and not (before and before.over):
            RACES_FINISHED.labels(race.kind).inc()
            log.info("race over", extra={"race": race.id, "game": race.game, "kind": race.kind})
        return stored

    async def _settle(self, base: Reading) -> Reading | None:
        """Delivers the outbox, then announces the race. None on a conflict."""
        assert base.race is not None
        events = base.race.outbox
        if not events:
            return base
        if not _KNOWN_EVENTS.issuperset(event.type for event in events):
            raise NeedsNewerServer
        edit = Edit(base.race.copy(), base.now)
        race = edit.race
        race.outbox = []
        await self._replicate(race, events)
        steps = [self._consumers.deliver(race, events)]
        if any(event.type == EventType.ENDED for event in events):
            steps.append(self._store.archive(edit, self._retention.of_race(race, edit.now)))
        await run_all(steps)
        await self._replicate(race, events)
        return await self._store.write(base, edit, _deadline(race, edit.now), announce=True)

    async def _replicate(self, race: Race, events: list[Event]) -> None:
        """A result, and then its rows, must be safe from a failover before anyone is told."""
        if any(event.type in _RESULTS for event in events):
            await self._database.replicate(keys.race(race.id))


def _deadline(race: Race, now: int) -> int | None:
    if race.outbox:
        return now + _SWEEP_AFTER_MS
    if race.deleted:
        return None
    if race.shuffling:
        return now + _DEAL_POLL_MS
    return timeline.next_deadline(race, now)


def _headline(race: Race) -> Race:
    """The race without its move counts. Moves are published separately, and are not race news."""
    if race.state != "running":
        return race
    headline = race.copy()
    for seat in headline.seats:
        seat.count_move(0, counts_at_deal(race.game))
        seat.next_recorded_ms = 0
    return headline
