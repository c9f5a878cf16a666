"""Sets up the ladder, and lists all that it answers and listens to."""

from saratoga._ladder.pacers import PacerFinder
from saratoga._ladder.routes import routes
from saratoga._ladder.service import Ladders
from saratoga._ladder.store import ProgressStore
from saratoga._platform.process import Platform
from saratoga._players.setup import PlayersFeature
from saratoga._races.rules.race import EventType
from saratoga._races.setup import RacesFeature
from saratoga._races.store.sittings import SittingStore


def setup(platform: Platform, players: PlayersFeature, races: RacesFeature) -> None:
    database, service = platform.database, races.service
    sittings = SittingStore(database, players.store, races.retention.usual_ms)
    pacers = PacerFinder(database, players, sittings, service)
    progress = ProgressStore(database, players.store)
    ladders = Ladders(database, progress, pacers, races)
    service.on(EventType.ENDED, ladders.note_ended, when=lambda race: race.rung)
    service.on(EventType.UNSEATED, ladders.note_unseated, when=lambda race: race.rung)
    platform.router.add(routes, ladders, pacers, progress)
