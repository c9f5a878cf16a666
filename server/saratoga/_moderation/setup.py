"""Sets up moderation, and lists all that it answers and listens to."""

from typing import NamedTuple

from saratoga._clubs.rules.club import ClubErased
from saratoga._clubs.setup import ClubsFeature
from saratoga._daily.service import AttemptProposed
from saratoga._daily.setup import DailyFeature
from saratoga._matches.setup import MatchesFeature
from saratoga._moderation.checks import Checks
from saratoga._moderation.deeds import Deeds
from saratoga._moderation.evidence import EvidenceReader
from saratoga._moderation.queue import QueueReader
from saratoga._moderation.replays import EvidenceReplays
from saratoga._moderation.reports import Reports
from saratoga._moderation.routes import console as console_routes
from saratoga._moderation.routes import players as player_routes
from saratoga._moderation.rules.queue import awaits_a_ruling
from saratoga._moderation.rulings import Rulings
from saratoga._moderation.search import Search
from saratoga._moderation.service import Moderation
from saratoga._moderation.store import log as log_store
from saratoga._moderation.store import queue as queue_store
from saratoga._platform.process import Platform
from saratoga._players.rules import AccountChanged
from saratoga._players.setup import PlayersFeature
from saratoga._races.rules.race import EventType, Race
from saratoga._races.setup import RacesFeature
from saratoga._tournaments.service import Tournaments


class ModerationFeature(NamedTuple):
    service: Moderation
    rulings: Rulings
    queue: QueueReader


def setup(
    platform: Platform,
    players: PlayersFeature,
    races: RacesFeature,
    daily: DailyFeature,
    tournaments: Tournaments,
    clubs: ClubsFeature,
    matches: MatchesFeature,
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
    evidence = EvidenceReader(
        database, store, players.relations, races.sittings, rulings, tournaments, clubs.service
    )
    replays = EvidenceReplays(database, service, races.sittings, daily.results)
    targets = (rulings, replays, tournaments)
    checks = Checks(queue, store, players.names, evidence, *targets, clubs.store)
    deeds = Deeds(
        queue,
        store,
        players.accounts,
        service,
        matches.rater,
        *targets,
        clubs.service,
        bus,
    )
    moderation = Moderation(database, log_store.LogStore(database, deadlines), store, checks, deeds)
    reader = QueueReader(queue, evidence)
    search = Search(database, store, rulings, tournaments, clubs.store)
    for event_type in (EventType.FINISHED, EventType.ENDED, EventType.CHECKED):
        service.on(event_type, rulings.note_result, when=_has_open_result)
    service.on(EventType.RULED, rulings.note_ruling)
    bus.on(AccountChanged, reports.follow_account)
    bus.on(AccountChanged, moderation.follow_account)
    bus.on(ClubErased, reports.forget_club)
    bus.on(ClubErased, moderation.forget_club)
    bus.on(AttemptProposed, replays.refuse_if_waived)
    deadlines.on(queue_store.DEADLINE_KIND, queue.sweep)
    deadlines.on(log_store.DEADLINE_KIND, moderation.finish_abandoned)
    routes = player_routes.routes + console_routes.routes
    platform.router.add(routes, reports, rulings, moderation, reader, evidence, replays, search)
    return ModerationFeature(moderation, rulings, reader)


def _has_open_result(race: Race) -> bool:
    return any(map(awaits_a_ruling, race.seats))
