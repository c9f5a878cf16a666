"""Sets up challenges, and lists all that they answer and listen to."""

from saratoga._clubs.setup import ClubsFeature
from saratoga._inbox.setup import InboxFeature
from saratoga._platform.process import Platform
from saratoga._players.setup import PlayersFeature
from saratoga._races.setup import RacesFeature


def setup(
    platform: Platform,
    players: PlayersFeature,
    inbox: InboxFeature,
    races: RacesFeature,
    clubs: ClubsFeature,
) -> None:
    pass
