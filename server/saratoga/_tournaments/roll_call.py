"""The roll call: who has a tournament's page in view, who is away, and who has not joined."""

import time
from typing import NamedTuple

from saratoga._inbox.leases import Leases
from saratoga._platform.redis.database import Database
from saratoga._platform.redis.keys import owned_by
from saratoga._players.store.players import Players
from saratoga._races.access import Access
from saratoga._tournaments.roll_messages import RollEntry, RollMessage, Whereabouts
from saratoga._tournaments.tables import Table

LEASE_MS = 12_000  # A page in view pings every 5 s, so one late ping does not make it away.
# A club's roster, its names and people's privacy change without a word to the tournament.
_PEOPLE_EVERY_S = 5

Roll = dict[str, RollEntry]


class _Person(NamedTuple):
    """Their entry either way, so that calling the roll makes no new objects."""

    without_lease: RollEntry
    with_lease: RollEntry


class RollCall:
    """Of one tournament, on this process."""

    def __init__(
        self, database: Database, players: Players, access: Access, tournament_id: str
    ) -> None:
        self._database = database
        self._players = players
        self._access = access
        self._leases = Leases(database, LEASE_MS)
        self._key = owned_by(tournament_id, "here")
        self._in_view: set[str] = set()
        self._people: dict[str, _Person] = {}
        self._table: Table | None = None
        self._due_at = 0.0

    def note(self, player_id: str) -> bool:
        """True of the first since `store`."""
        first = not self._in_view
        self._in_view.add(player_id)
        return first

    async def store(self) -> None:
        """A failure is left for their next pings."""
        player_ids, self._in_view = self._in_view, set()
        await self._leases.grant(self._key, player_ids, self._database.estimated_now())

    async def call(self, table: Table) -> Roll:
        if table is not self._table or time.monotonic() >= self._due_at:
            self._people = await self._read_people(table)
            self._table, self._due_at = table, time.monotonic() + _PEOPLE_EVERY_S
        leased = await self._leases.holders(self._key) | self._in_view
        return {
            id_: person.with_lease if id_ in leased else person.without_lease
            for id_, person in self._people.items()
        }

    async def _read_people(self, table: Table) -> dict[str, _Person]:
        tournament, terms = table.tournament, table.tournament.terms
        joined = {row.player: row for row in table.rows if row.attendance != "left" and not row.out}
        ids = set(joined)
        if terms.club and not (tournament.is_knockout and tournament.rounds):
            ids |= set(await self._access.members(terms.club)) - table.removed
        found = [player for player in await self._players.look_up(list(ids)) if player.tag]
        people = {}
        for player in await self._players.shown(found, terms.club, generated=terms.generated_names):
            row = joined.get(player.id)
            statuses: tuple[Whereabouts, Whereabouts] = ("away", "here")
            if row is None:
                statuses = ("not_joined", "not_joined")
            elif player.unseen:
                statuses = ("private", "private")
            absent = row is not None and row.attendance == "absent"
            entries = (RollEntry(player.id, player.name, player.tag, s, absent) for s in statuses)
            people[player.id] = _Person(*entries)
        return people


def changes(told: Roll | None, roll: Roll) -> RollMessage | None:
    if told is None:
        return RollMessage(True, list(roll.values()), [])
    changed = [entry for id_, entry in roll.items() if told.get(id_) != entry]
    gone = list(told.keys() - roll.keys())
    return RollMessage(False, changed, gone) if changed or gone else None
