"""Sets up requests to join."""

from saratoga._clubs.requests.notices import RequestNotices
from saratoga._clubs.requests.routes import routes
from saratoga._clubs.requests.service import JoinRequests
from saratoga._clubs.requests.store import RequestStore
from saratoga._clubs.service import Clubs
from saratoga._clubs.store.clubs import ClubStore
from saratoga._inbox.setup import InboxFeature
from saratoga._platform.process import Platform
from saratoga._players.rules import AccountChanged
from saratoga._players.store.players import Players
from saratoga._tournaments.service import Tournaments


def setup(
    platform: Platform,
    players: Players,
    store: ClubStore,
    clubs: Clubs,
    tournaments: Tournaments,
    inbox: InboxFeature,
) -> None:
    stored = RequestStore(platform.database, players)
    requests = JoinRequests(stored, store, clubs, players, tournaments)
    RequestNotices(store, requests).offer_to(inbox)
    platform.bus.on(AccountChanged, requests.follow_account)
    platform.router.add(routes, requests)
