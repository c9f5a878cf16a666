"""Sets up tournaments, and lists all that they answer and listen to."""

from saratoga._platform.process import Platform
from saratoga._players.rules import AccountChanged, Renamed
from saratoga._players.store.players import Players
from saratoga._races.rules.race import EventType
from saratoga._races.setup import RacesFeature
from saratoga._tournaments.heats import Heats
from saratoga._tournaments.rounds import TournamentRounds
from saratoga._tournaments.routes import routes
from saratoga._tournaments.service import Tournaments
from saratoga._tournaments.sockets import TournamentRooms
from saratoga._tournaments.store import DEADLINE_KIND, TournamentStore


def setup(platform: Platform, players: Players, races: RacesFeature) -> Tournaments:
    service, keep_ms = races.service, races.retention.usual_ms
    stored = TournamentStore(platform.database, players, platform.deadlines, keep_ms)
    heats = Heats(stored, service, players)
    rounds = TournamentRounds(stored, heats, races, platform.settings.countdown)
    tournaments = Tournaments(platform, races, stored, rounds)
    rooms = TournamentRooms(platform, players, races.access, tournaments)
    service.on(EventType.FINISHED, rounds.note_win, when=lambda race: race.tournament)
    service.on(EventType.ENDED, rounds.note_end, when=lambda race: race.tournament)
    service.on(EventType.RULED, rounds.note_ruling)
    platform.bus.on(AccountChanged, tournaments.follow_account)
    platform.bus.on(Renamed, lambda renamed: tournaments.show_name(renamed.player_id))
    platform.deadlines.on(DEADLINE_KIND, rounds.advance)
    platform.router.add(routes, tournaments, rooms)
    return tournaments
