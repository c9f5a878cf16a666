"""Sets up races, and lists all that they answer and listen to."""

from typing import NamedTuple

from saratoga._platform.days import DAY_MS
from saratoga._platform.process import Platform
from saratoga._platform.tasks import persist
from saratoga._players.rules import AccountChanged, Renamed
from saratoga._players.setup import PlayersFeature
from saratoga._races.access import Access
from saratoga._races.casual import CasualRaces
from saratoga._races.dealer import Dealer, DealFound
from saratoga._races.drafts import Drafts
from saratoga._races.listings import Listings, is_listed, is_public
from saratoga._races.reaper import Reaper
from saratoga._races.rematches import Rematches
from saratoga._races.routes import routes
from saratoga._races.rules.race import EventType
from saratoga._races.rules.secrecy import Retention
from saratoga._races.service import Races
from saratoga._races.sittings import Sittings
from saratoga._races.sockets.hub import Hub
from saratoga._races.sockets.reactions import Reactions
from saratoga._races.sockets.session import SessionNeeds
from saratoga._races.solving.solver import Solver
from saratoga._races.store.deals import Deals
from saratoga._races.store.keys import CHANGED_ACCOUNTS
from saratoga._races.store.moves import MoveWriter
from saratoga._races.store.presence import Presence
from saratoga._races.store.races import DEADLINE_KIND, RaceStore
from saratoga._races.store.series import SeriesStore
from saratoga._races.store.sittings import SittingStore


class RacesFeature(NamedTuple):
    service: Races
    store: RaceStore
    access: Access
    retention: Retention
    deals: Deals
    dealer: Dealer
    solver: Solver
    drafts: Drafts
    casual: CasualRaces
    sittings: Sittings
    hub: Hub
    moves: MoveWriter


def setup(platform: Platform, accounts: PlayersFeature, access: Access) -> RacesFeature:
    players = accounts.store
    settings, database, limits = platform.settings, platform.database, platform.limits
    store, deals = RaceStore(database, players, platform.deadlines), Deals(database)
    retention = Retention(settings.retention_days * DAY_MS)
    sitting_store = SittingStore(database, players, retention.usual_ms)
    presence = Presence(database)
    solver, dealer = Solver(settings.workers), Dealer(platform, deals, sitting_store)
    drafts = Drafts(database, settings.countdown)
    races = Races(database, store, dealer, retention, checks_results=limits.enforced)
    casual = CasualRaces(races, drafts, sitting_store, dealer, solver, limits, platform.tasks)
    series = SeriesStore(database)
    rematches = Rematches(
        series, players, accounts.blocks, races, access, drafts, dealer, casual, retention
    )
    sittings = Sittings(sitting_store, races)
    listings = Listings(database, races, retention)
    hub = Hub(platform, presence, races, access)
    moves = MoveWriter(database)
    reactions = Reactions(database, players, accounts.blocks, limits)
    needs = SessionNeeds(
        players, accounts.relations, access, moves, casual, solver, limits, reactions
    )

    async def deal_waiting_match(found: DealFound) -> None:
        platform.tasks.start(persist(lambda: races.get(found.race_id)))

    races.on(EventType.SEATED, sitting_store.note_seated)
    races.on(EventType.UNSEATED, sitting_store.note_unseated)
    races.on(EventType.STARTED, sitting_store.note_started)
    races.on(EventType.FINISHED, sitting_store.note_finished)
    races.on(EventType.STARTED, listings.add_started, when=is_listed)
    races.on(EventType.ENDED, listings.remove_ended, when=is_listed)
    for event_type in (EventType.ENDED, EventType.CHECKED, EventType.RULED):
        races.on(event_type, listings.file_pacers, when=lambda race: race.over and is_public(race))
    for event_type in (EventType.ENDED, EventType.LINKED):
        races.on(event_type, rematches.score, when=lambda race: race.series)
    platform.bus.on(AccountChanged, sittings.follow_account)
    platform.bus.on(Renamed, lambda renamed: races.show_account(renamed.player_id))
    platform.bus.on(DealFound, deal_waiting_match)
    platform.subscriber.subscribe(CHANGED_ACCOUNTS, hub.changed_accounts)
    platform.deadlines.on(DEADLINE_KIND, races.find)
    reaper = Reaper(database, presence, races, hub.process_id)
    platform.duties += [races.outages.keep_marking, reaper.run, hub.keep_lease, dealer.keep_stocked]
    platform.cleanup.callback(solver.close)
    platform.cleanup.callback(dealer.close)
    platform.router.add(routes, races, access, casual, rematches, listings, solver, hub, needs)
    return RacesFeature(
        races, store, access, retention, deals, dealer, solver, drafts, casual, sittings, hub, moves
    )
