"""Sets up challenges, and lists all that they answer and listen to."""

from saratoga._challenges.acquaintances import Acquaintances
from saratoga._challenges.notices import Notices
from saratoga._challenges.routes import routes
from saratoga._challenges.service import Challenges
from saratoga._challenges.store import OpenChallenges
from saratoga._clubs.setup import ClubsFeature
from saratoga._inbox.setup import InboxFeature
from saratoga._platform.process import Platform
from saratoga._players.rules import AccountChanged
from saratoga._players.setup import PlayersFeature
from saratoga._races.rules.policies import Challenge
from saratoga._races.rules.race import EventType
from saratoga._races.setup import RacesFeature


def setup(
    platform: Platform,
    accounts: PlayersFeature,
    inbox: InboxFeature,
    races: RacesFeature,
    clubs: ClubsFeature,
) -> None:
    database, players, blocks = platform.database, accounts.store, accounts.blocks
    opened = OpenChallenges(database, players)
    challenges = Challenges(
        platform, opened, players, blocks, races.service, races.drafts, clubs.service, clubs.store
    )
    acquaintances = Acquaintances(
        database, players, blocks, inbox.presence, races.sittings, races.access, clubs.service
    )
    notices = Notices(platform.bus, opened)
    for event_type, consumer in (
        (EventType.SEATED, notices.seated),
        (EventType.STARTED, notices.started),
        (EventType.FINISHED, notices.finished),
        (EventType.ENDED, notices.ended),
        (EventType.UNSEATED, notices.deleted),
    ):
        races.service.on(event_type, consumer, when=lambda race: race.kind == Challenge.kind)
    platform.bus.on(AccountChanged, challenges.follow_account)
    platform.router.add(routes, challenges, acquaintances)
