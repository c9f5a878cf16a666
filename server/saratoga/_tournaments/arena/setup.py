"""Sets up the arena, and lists all that it answers and listens to."""

from saratoga._platform.process import Platform
from saratoga._players.rules import AccountChanged, Renamed
from saratoga._players.store.players import Players
from saratoga._races.rules.race import EventType
from saratoga._races.setup import RacesFeature
from saratoga._tournaments.arena.door import Door
from saratoga._tournaments.arena.heats import ArenaHeats
from saratoga._tournaments.arena.points import Points
from saratoga._tournaments.arena.rounds import ArenaRounds
from saratoga._tournaments.arena.routes import routes
from saratoga._tournaments.arena.rules import USUAL_GAMES, ArenaTerms
from saratoga._tournaments.arena.service import Arena
from saratoga._tournaments.arena.sockets import ArenaRooms
from saratoga._tournaments.arena.store import DEADLINE_KIND, ArenaStore
from saratoga._tournaments.arena.tables import ArenaTables
from saratoga._tournaments.heats import Heats
from saratoga._tournaments.store import TournamentStore


def setup(
    platform: Platform,
    players: Players,
    races: RacesFeature,
    tournaments: TournamentStore,
    heats: Heats,
) -> None:
    settings, service, tasks = platform.settings, races.service, platform.tasks
    terms = ArenaTerms(
        USUAL_GAMES if settings.arena is None else settings.arena,
        round(settings.arena_round * 1000),
        round(settings.countdown * 1000),
        settings.spectator_delay,
    )
    stored = ArenaStore(platform.database, platform.deadlines)
    seats = ArenaHeats(service, players, races.solver)
    door = Door(terms, platform.database, stored, seats, races.dealer, races.solver, tasks)
    points = Points(stored, tournaments, players)
    arena = Arena(terms, door, stored, ArenaTables(stored, tournaments, players))
    for event_type in (EventType.CHECKED, EventType.RULED):
        service.on(event_type, points.follow_result, when=lambda race: race.arena_round)
    platform.bus.on(AccountChanged, points.follow_account)
    platform.bus.on(Renamed, lambda _: stored.announce())
    # Even when it is off, since a round may have been under way when it was turned off.
    platform.deadlines.on(DEADLINE_KIND, ArenaRounds(stored, heats, service, points).advance)
    platform.router.add(routes, arena, ArenaRooms(platform, players, arena, service))
