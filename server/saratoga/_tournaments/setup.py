"""Sets up tournaments, and lists all that they answer and listen to."""

from functools import partial

from saratoga._platform.process import Platform
from saratoga._players.rules import AccountChanged, Renamed
from saratoga._players.setup import PlayersFeature
from saratoga._races.rules.race import EventType
from saratoga._races.setup import RacesFeature
from saratoga._tournaments import amendment_routes
from saratoga._tournaments.arena import setup as arena_setup
from saratoga._tournaments.entrants import Entrants
from saratoga._tournaments.handicaps import Handicaps
from saratoga._tournaments.handover import EntryHandover
from saratoga._tournaments.heat_events import HeatEvents
from saratoga._tournaments.heats import Heats
from saratoga._tournaments.lists import TournamentLists
from saratoga._tournaments.rounds import TournamentRounds
from saratoga._tournaments.routes import routes
from saratoga._tournaments.rules.daily_cup import cups_around, parse_times
from saratoga._tournaments.service import Tournaments
from saratoga._tournaments.sockets import TournamentRooms
from saratoga._tournaments.store import DEADLINE_KIND, TournamentStore
from saratoga._tournaments.tables import TournamentTables


def setup(
    platform: Platform, accounts: PlayersFeature, races: RacesFeature, handicaps: Handicaps
) -> Tournaments:
    service, settings, players = races.service, platform.settings, accounts.store
    cups = partial(cups_around, parse_times(settings.daily_cup), settings.spectator_delay)
    stored = TournamentStore(
        platform.database, players, platform.deadlines, races.retention.usual_ms
    )
    heats = Heats(service, players)
    rounds = TournamentRounds(stored, heats, handicaps, races, settings.countdown, platform.bus)
    tables = TournamentTables(stored, players, service, handicaps)
    lists = TournamentLists(stored, tables, cups)
    entrants = Entrants(stored, rounds, lists, players, service)
    handover = EntryHandover(stored, rounds, entrants, players, service)
    tournaments = Tournaments(
        platform, races.access, cups, rounds, stored, tables, lists, entrants, handover
    )
    rooms = TournamentRooms(platform, players, races.access, tournaments)
    events = HeatEvents(stored, rounds)
    service.on(EventType.FINISHED, events.note_win, when=lambda race: race.tournament)
    service.on(EventType.ENDED, events.note_end, when=lambda race: race.tournament)
    service.on(EventType.CHECKED, events.note_end, when=lambda race: race.tournament and race.over)
    service.on(EventType.RULED, events.note_ruling)
    platform.bus.on(AccountChanged, entrants.follow_account)
    platform.bus.on(Renamed, entrants.show_name)
    platform.deadlines.on(DEADLINE_KIND, rounds.advance)
    platform.router.add(routes + amendment_routes.routes, tournaments, rooms)
    arena_setup.setup(platform, players, races, stored, heats)
    return tournaments
