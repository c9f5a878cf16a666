"""Sets up the daily deal, and lists all that it answers and listens to."""

from typing import NamedTuple

from saratoga._daily.calendar import DailyCalendar
from saratoga._daily.leaderboards import LeaderboardReader
from saratoga._daily.routes import routes
from saratoga._daily.service import Dailies
from saratoga._daily.store.leaderboards import Leaderboards
from saratoga._daily.store.results import Results
from saratoga._platform.process import Platform
from saratoga._players.rules import AccountChanged
from saratoga._players.store.players import Players
from saratoga._races.rules.policies import policy_of
from saratoga._races.rules.race import EventType
from saratoga._races.setup import RacesFeature


class DailyFeature(NamedTuple):
    service: Dailies
    results: Results
    leaderboards: Leaderboards


def setup(platform: Platform, players: Players, races: RacesFeature) -> DailyFeature:
    database, bus = platform.database, platform.bus
    results, leaderboards = Results(database, players), Leaderboards(database, players)
    dailies = Dailies(database, bus, players, results, races.service, races.drafts, races.dealer)
    reader = LeaderboardReader(players, leaderboards, results, races.deals)
    calendar = DailyCalendar(
        players, results, leaderboards, races.deals, races.casual, races.dealer
    )
    for event_type in (EventType.FINISHED, EventType.CHECKED, EventType.RULED):
        races.service.on(event_type, dailies.record, when=lambda r: policy_of(r).on_leaderboard)
    bus.on(AccountChanged, dailies.follow_account)
    platform.router.add(routes, dailies, leaderboards, reader, calendar)
    return DailyFeature(dailies, results, leaderboards)
