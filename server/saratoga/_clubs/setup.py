"""Sets up clubs, and lists all that they answer and listen to."""

from typing import NamedTuple

from saratoga._clubs.dailies import ClubDailies
from saratoga._clubs.events import ClubEvents
from saratoga._clubs.handover import setup as handover_setup
from saratoga._clubs.leagues import setup as leagues_setup
from saratoga._clubs.news import ClubNews
from saratoga._clubs.requests import setup as join_requests
from saratoga._clubs.routes import clubs as club_routes
from saratoga._clubs.routes import dailies as daily_routes
from saratoga._clubs.routes import events as event_routes
from saratoga._clubs.service import Clubs, MemberLeft
from saratoga._clubs.store.clubs import DEADLINE_KIND, ClubStore
from saratoga._clubs.store.news import NewsStore
from saratoga._clubs.upkeep import ClubUpkeep
from saratoga._daily.service import RowChanged
from saratoga._daily.setup import DailyFeature
from saratoga._inbox.setup import InboxFeature
from saratoga._platform.process import Platform
from saratoga._players.rules import AccountChanged, Renamed
from saratoga._players.store.players import Players
from saratoga._races.setup import RacesFeature
from saratoga._tournaments.rounds import ClubEntriesChanged, ClubTournamentChanged
from saratoga._tournaments.service import ClubTournamentProposed, ClubTournamentRenamed, Tournaments


class ClubsFeature(NamedTuple):
    service: Clubs
    store: ClubStore
    dailies: ClubDailies
    upkeep: ClubUpkeep


def setup(
    platform: Platform,
    players: Players,
    store: ClubStore,
    races: RacesFeature,
    daily: DailyFeature,
    tournaments: Tournaments,
    inbox: InboxFeature,
) -> ClubsFeature:
    database, bus = platform.database, platform.bus
    clubs = Clubs(database, bus, store, players, races.sittings)
    dailies = ClubDailies(
        database, store, players, daily.results, races.service, clubs, daily.service
    )
    events = ClubEvents(database, store, clubs, tournaments)
    upkeep = ClubUpkeep(store, clubs, dailies, events, bus)
    news_store = NewsStore(database)
    news = ClubNews(store, news_store, clubs, tournaments.stored)
    news.offer_to(inbox)
    join_requests.setup(platform, players, store, clubs, tournaments, inbox)
    handover_setup.setup(
        platform, players, store, clubs, dailies, events, tournaments.handover, races.sittings
    )
    bus.on(AccountChanged, clubs.follow_account)
    bus.on(RowChanged, dailies.follow_row)
    bus.on(RowChanged, news.follow_row)
    bus.on(Renamed, news.follow_name)
    bus.on(ClubTournamentChanged, news.follow_tournament)
    bus.on(ClubEntriesChanged, lambda change: news_store.add(change.club))
    bus.on(ClubTournamentProposed, events.add_tournament)
    bus.on(ClubTournamentRenamed, events.rename_weeklies)
    bus.on(MemberLeft, events.withdraw)
    platform.deadlines.on(DEADLINE_KIND, upkeep.attend)
    routes = club_routes.routes + daily_routes.routes + event_routes.routes
    platform.router.add(routes, store, clubs, dailies, events, news_store)
    leagues_setup.setup(platform, store, tournaments.stored)
    return ClubsFeature(clubs, store, dailies, upkeep)
