"""Sets up past games and profiles, and lists all that they answer and listen to."""

from typing import NamedTuple

from saratoga._daily.store.results import Results
from saratoga._history.profiles import Profiles
from saratoga._history.reader import HistoryReader
from saratoga._history.recorder import GameRecorder
from saratoga._history.routes import routes
from saratoga._history.store import PastGames
from saratoga._history.upkeep import HistoryUpkeep
from saratoga._matches.store.ratings import RatingStore
from saratoga._platform.process import Platform
from saratoga._players.rules import AccountChanged
from saratoga._players.store.players import Players
from saratoga._races.rules.race import EventType
from saratoga._races.setup import RacesFeature
from saratoga._races.store.sittings import SittingStore


class HistoryFeature(NamedTuple):
    games: PastGames
    recorder: GameRecorder


def setup(
    platform: Platform,
    players: Players,
    races: RacesFeature,
    ratings: RatingStore,
    results: Results,
) -> HistoryFeature:
    database, service = platform.database, races.service
    games = PastGames(database, players)
    upkeep = HistoryUpkeep(database, players, results, service, games)
    recorder = GameRecorder(database, players, SittingStore(database, players), games, upkeep)
    reader = HistoryReader(database, players, ratings, service, games, recorder)
    profiles = Profiles(database, players, results, ratings, races.sittings, races.access)
    service.on(EventType.STARTED, recorder.note_started)
    service.on(EventType.FINISHED, profiles.note_best_time)
    service.on(EventType.FINISHED, recorder.note_finished, when=lambda race: not race.over)
    for event_type in (EventType.ENDED, EventType.RULED):
        service.on(event_type, recorder.note_settled)
    platform.bus.on(AccountChanged, recorder.follow_account)
    platform.router.add(routes, games, reader, profiles)
    return HistoryFeature(games, recorder)
