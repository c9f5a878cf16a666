"""Sets up leagues, and lists all that they answer and listen to."""

from saratoga._clubs.leagues.routes import routes
from saratoga._clubs.leagues.service import Leagues
from saratoga._clubs.leagues.store import LeagueStore
from saratoga._clubs.leagues.tables import LeagueTables
from saratoga._clubs.rules.club import ClubErased
from saratoga._clubs.store.clubs import ClubStore
from saratoga._platform.process import Platform
from saratoga._tournaments.store import TournamentStore


def setup(platform: Platform, clubs: ClubStore, tournaments: TournamentStore) -> None:
    store = LeagueStore(platform.database)
    platform.bus.on(ClubErased, lambda erased: store.erase(erased.club_id))
    platform.router.add(routes, Leagues(store, clubs), LeagueTables(store, clubs, tournaments))
