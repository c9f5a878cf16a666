"""Sets up the fair-play check, and lists all that it listens to."""

from saratoga._fair_play.attempts import Attempts
from saratoga._fair_play.service import DEADLINE_KIND, Checks, unexamined
from saratoga._platform.jobs.workers import Workers
from saratoga._platform.process import Platform
from saratoga._players.setup import PlayersFeature
from saratoga._races.rules.race import EventType
from saratoga._races.setup import RacesFeature


def setup(platform: Platform, players: PlayersFeature, races: RacesFeature) -> None:
    database, service = platform.database, races.service
    # One worker, because it remembers each deal's lines.
    # It comes before the solver's, because a late verdict holds nothing.
    workers = Workers(1, niceness=1)
    attempts = Attempts(database, races.store, players.relations, workers)
    checks = Checks(database, platform.deadlines, platform.tasks, service, attempts, workers)
    for event_type in (EventType.STARTED, EventType.FINISHED):
        service.on(event_type, attempts.file, when=lambda race: race.day)
    # A match's leader on cards may have finished long before the match is decided.
    for event_type in (EventType.FINISHED, EventType.ENDED):
        service.on(event_type, checks.request, when=unexamined)
    platform.deadlines.on(DEADLINE_KIND, checks.claim)
    platform.duties.append(checks.keep_claims)
    platform.cleanup.callback(workers.close)
