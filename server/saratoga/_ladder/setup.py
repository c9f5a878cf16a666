"""Sets up the ladder, and lists all that it answers and listens to."""

from saratoga._platform.process import Platform
from saratoga._players.setup import PlayersFeature
from saratoga._races.setup import RacesFeature


def setup(platform: Platform, players: PlayersFeature, races: RacesFeature) -> None:
    pass
