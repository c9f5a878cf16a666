"""Sets up quick matches and ratings, and lists all that they answer and listen to."""

from typing import NamedTuple

from saratoga._matches.matchmaking import Matchmaker
from saratoga._matches.rater import Rater
from saratoga._matches.routes import routes
from saratoga._matches.store.queue import MatchQueue
from saratoga._matches.store.ratings import RatingStore
from saratoga._matches.store.receipts import Receipts
from saratoga._platform.process import Platform
from saratoga._players.rules import AccountChanged, Blocked, Unblocked
from saratoga._players.setup import PlayersFeature
from saratoga._races.rules.policies import policy_of
from saratoga._races.rules.race import EventType, Race
from saratoga._races.setup import RacesFeature


class MatchesFeature(NamedTuple):
    matchmaker: Matchmaker
    ratings: RatingStore
    rater: Rater


def setup(platform: Platform, accounts: PlayersFeature, races: RacesFeature) -> MatchesFeature:
    database, players = platform.database, accounts.store
    queue = MatchQueue(database)
    matchmaker = Matchmaker(queue, races.service, races.drafts, accounts.blocks, platform.tasks)
    platform.bus.on(Blocked, matchmaker.part)
    platform.bus.on(Unblocked, matchmaker.reunite)
    ratings = RatingStore(database, players)
    rater = Rater(
        database,
        players,
        accounts.relations,
        ratings,
        Receipts(database),
        races.service,
        races.retention,
        platform.limits.enforced,
    )
    for event_type in (EventType.ENDED, EventType.CHECKED, EventType.RULED):
        races.service.on(event_type, rater.rate, when=_has_its_verdict, first=True)
    platform.bus.on(AccountChanged, rater.follow_account)
    platform.router.add(routes, matchmaker, ratings)
    return MatchesFeature(matchmaker, ratings, rater)


def _has_its_verdict(race: Race) -> bool:
    return policy_of(race).rated and race.over and not race.checking
