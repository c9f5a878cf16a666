"""Sets up rulings, and lists all that they answer and listen to."""

from saratoga._daily.setup import DailyFeature
from saratoga._moderation.service import HELD, Rulings, awaits_a_ruling
from saratoga._platform.process import Platform
from saratoga._players.setup import PlayersFeature
from saratoga._races.rules.race import EventType
from saratoga._races.service import Races
from saratoga._races.store.indexes import RaceIndex


def setup(
    platform: Platform, players: PlayersFeature, races: Races, daily: DailyFeature
) -> Rulings:
    held = RaceIndex(platform.database, HELD)
    rulings = Rulings(held, players.store, players.accounts, races, daily.results, daily.service)
    for event_type in (EventType.FINISHED, EventType.ENDED):
        races.on(event_type, rulings.note_held, when=awaits_a_ruling)
    return rulings
