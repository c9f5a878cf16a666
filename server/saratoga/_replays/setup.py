"""Sets up replays, reviews and ghost tables, and lists all that they answer and listen to."""

from saratoga._platform.process import Platform
from saratoga._players.rules import AccountChanged
from saratoga._players.store.players import Players
from saratoga._races.rules.race import EventType
from saratoga._races.setup import RacesFeature
from saratoga._replays.ghost_tables import GhostTables, has_ghosts
from saratoga._replays.reviews import Reviews
from saratoga._replays.routes import routes
from saratoga._replays.store import GhostTableStore, ReviewStore


def setup(platform: Platform, players: Players, races: RacesFeature) -> None:
    database = platform.database
    reviews = Reviews(ReviewStore(database), races.service, races.casual, races.solver)
    ghosts = GhostTables(GhostTableStore(database, players), players, races.retention.usual_ms)
    races.service.on(EventType.FINISHED, ghosts.add_try, when=has_ghosts)
    platform.bus.on(AccountChanged, ghosts.follow_account)
    platform.router.add(routes, reviews, ghosts)
