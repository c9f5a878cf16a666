"""Sets up moderation, and lists all that it answers and listens to."""

from typing import NamedTuple

from saratoga._clubs.setup import ClubsFeature
from saratoga._daily.setup import DailyFeature
from saratoga._moderation.reports import Reports
from saratoga._moderation.routes import players as player_routes
from saratoga._moderation.rules.queue import awaits_a_ruling
from saratoga._moderation.rulings import Rulings
from saratoga._moderation.store import queue as queue_store
from saratoga._platform.process import Platform
from saratoga._players.rules import AccountChanged
from saratoga._players.setup import PlayersFeature
from saratoga._races.rules.race import EventType
from saratoga._races.setup import RacesFeature
from saratoga._tournaments.service import Tournaments


class ModerationFeature(NamedTuple):
    rulings: Rulings


def setup(
    platform: Platform,
    players: PlayersFeature,
    races: RacesFeature,
    daily: DailyFeature,
    tournaments: Tournaments,
    clubs: ClubsFeature,
) -> ModerationFeature:
    database, deadlines, bus = platform.database, platform.deadlines, platform.bus
    service, store = races.service, players.store
    queue = queue_store.QueueStore(database, deadlines)
    rulings = Rulings(
        queue, store, players.accounts, service, races.retention, daily.results, daily.service
    )
    reports = Reports(
        queue, platform.quotas, store, service, races.access, tournaments, clubs.service
    )
    for event_type in (EventType.FINISHED, EventType.ENDED, EventType.CHECKED):
        service.on(
            event_type, rulings.note_result, when=lambda r: any(map(awaits_a_ruling, r.seats))
        )
    service.on(EventType.RULED, rulings.note_ruling)
    bus.on(AccountChanged, reports.follow_account)
    deadlines.on(queue_store.DEADLINE_KIND, queue.sweep)
    platform.router.add(player_routes.routes, reports, rulings)
    return ModerationFeature(rulings)
