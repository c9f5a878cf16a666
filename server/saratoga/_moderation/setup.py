"""Sets up rulings, and lists all that they answer and listen to."""

from typing import NamedTuple

from saratoga._clubs.setup import ClubsFeature
from saratoga._daily.setup import DailyFeature
from saratoga._moderation.service import HELD, Rulings, awaits_a_ruling
from saratoga._platform.process import Platform
from saratoga._players.setup import PlayersFeature
from saratoga._races.rules.race import EventType
from saratoga._races.setup import RacesFeature
from saratoga._races.store.indexes import RaceIndex
from saratoga._tournaments.service import Tournaments


class ModerationFeature(NamedTuple):
    rulings: Rulings


def setup(
    platform: Platform,
    players: PlayersFeature,
    racing: RacesFeature,
    daily: DailyFeature,
    tournaments: Tournaments,
    clubs: ClubsFeature,
) -> ModerationFeature:
    races = racing.service
    held = RaceIndex(platform.database, HELD)
    rulings = Rulings(held, players.store, players.accounts, races, daily.results, daily.service)
    for event_type in (EventType.FINISHED, EventType.ENDED):
        races.on(event_type, rulings.note_held, when=awaits_a_ruling)
    return ModerationFeature(rulings)
