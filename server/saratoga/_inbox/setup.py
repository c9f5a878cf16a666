"""Sets up inboxes, and lists all that they answer and listen to."""

from typing import NamedTuple

from saratoga._platform.process import Platform
from saratoga._players.setup import PlayersFeature


class InboxFeature(NamedTuple):
    pass


def setup(platform: Platform, players: PlayersFeature) -> InboxFeature:
    return InboxFeature()
