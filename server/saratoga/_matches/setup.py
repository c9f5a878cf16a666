"""Sets up quick matches and ratings, and lists all that they answer and listen to."""

from typing import NamedTuple

from saratoga._matches.matchmaking import Matchmaker
from saratoga._matches.rater import Rater
from saratoga._matches.routes import routes
from saratoga._matches.store.queue import MatchQueue
from saratoga._matches.store.ratings import RatingStore
from saratoga._platform.process import Platform
from saratoga._players.rules import AccountChanged
from saratoga._players.setup import PlayersFeature
from saratoga._races.rules.policies import policy_of
from saratoga._races.rules.race import EventType
from saratoga._races.setup import RacesFeature


class MatchesFeature(NamedTuple):
    matchmaker: Matchmaker
    ratings: RatingStore


def setup(platform: Platform, accounts: PlayersFeature, races: RacesFeature) -> MatchesFeature:
    database, players = platform.database, accounts.store
    matchmaker = Matchmaker(MatchQueue(database), races.service, races.drafts, platform.tasks)
    ratings = RatingStore(database, players)
    rater = Rater(database, players, ratings, races.retention)
    for event_type in (EventType.ENDED, EventType.RULED):
        races.service.on(
            event_type, rater.rate, when=lambda race: policy_of(race).rated, first=True
        )
    platform.bus.on(AccountChanged, rater.follow_account)
    platform.router.add(routes, matchmaker, ratings)
    return MatchesFeature(matchmaker, ratings)
