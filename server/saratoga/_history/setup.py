"""Sets up past games and profiles, and lists all that they answer and listen to."""

from saratoga._daily.store.results import Results
from saratoga._history.offline.routes import routes as offline_routes
from saratoga._history.offline.service import OfflineEntries
from saratoga._history.reader import PastGamesReader
from saratoga._history.recorder import GameRecorder
from saratoga._history.routes import routes
from saratoga._history.standing import Standing
from saratoga._matches.store.ratings import RatingStore
from saratoga._platform.process import Platform
from saratoga._players.rules import AccountChanged
from saratoga._players.store.blocks import Blocks
from saratoga._players.store.players import Players
from saratoga._races.rules.race import EventType
from saratoga._races.setup import RacesFeature
from saratoga._races.store.sittings import SittingStore


def setup(
    platform: Platform,
    players: Players,
    races: RacesFeature,
    ratings: RatingStore,
    results: Results,
) -> GameRecorder:
    database, service = platform.database, races.service
    recorder = GameRecorder(database, players, results)
    reader = PastGamesReader(
        database,
        players,
        Blocks(database, players),
        ratings,
        results,
        service,
        races.sittings,
        races.access,
    )
    service.on(EventType.STARTED, recorder.note_started)
    # First, so that the game which establishes a player is already listed as such a player's.
    service.on(EventType.FINISHED, Standing(database, players).note_finished, first=True)
    for event_type in (EventType.FINISHED, EventType.CHECKED):
        service.on(event_type, recorder.note_best_time)
    service.on(EventType.FINISHED, recorder.note_finished, when=lambda race: not race.over)
    for event_type in (EventType.ENDED, EventType.CHECKED, EventType.RULED):
        service.on(event_type, recorder.note_settled)
    platform.bus.on(AccountChanged, recorder.follow_account)
    platform.router.add(routes, reader)
    sittings = SittingStore(database, players, races.retention.usual_ms)
    platform.router.add(offline_routes, OfflineEntries(database, players, sittings, races.solver))
    return recorder
