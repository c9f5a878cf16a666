"""Every use case, wired together. Constructing one registers its consumers and deadlines."""

from saratoga._app.access import Access
from saratoga._app.calendar import DailyCalendar
from saratoga._app.casual import CasualRaces
from saratoga._app.club_dailies import ClubDailies
from saratoga._app.club_events import ClubEvents
from saratoga._app.clubs import Clubs
from saratoga._app.dailies import Dailies
from saratoga._app.dealer import Dealer
from saratoga._app.drafts import Drafts
from saratoga._app.ghost_tables import GhostTables
from saratoga._app.history import HistoryWriter
from saratoga._app.leaderboards import LeaderboardReader
from saratoga._app.listings import Listings
from saratoga._app.matchmaking import Matchmaker
from saratoga._app.moderation import Moderation
from saratoga._app.profiles import Profiles
from saratoga._app.quotas import Quotas
from saratoga._app.races import Races
from saratoga._app.ratings import Rater
from saratoga._app.rematches import Rematches
from saratoga._app.retention import Retention
from saratoga._app.reviews import Reviews
from saratoga._app.statistics import Statistics
from saratoga._app.timers import Timers
from saratoga._app.tournaments import Tournaments
from saratoga._base.limits import Limits
from saratoga._base.settings import Settings
from saratoga._base.tasks import Tasks, persist
from saratoga._domain.days import DAY_MS
from saratoga._solving.solver import Solver
from saratoga._store import Store, players
from saratoga._store import clubs as club_store
from saratoga._store import races as race_store


class Application:
    def __init__(self, settings: Settings, store: Store) -> None:
        self.settings = settings
        self.store = store
        self.tasks = tasks = Tasks()
        self.limits = limits = Limits(enforced=not settings.no_limits)
        self.quotas = Quotas(store.allowances, enforced=limits.enforced)
        self.retention = retention = Retention(settings.retention_days * DAY_MS)
        self.solver = solver = Solver(settings.workers)
        self.dealer = dealer = Dealer(store, settings.pool_size)
        self.drafts = drafts = Drafts(store.database, settings.countdown)
        self.races = races = Races(store, dealer, retention, check_speed=limits.enforced)
        dealer.on_stocked = lambda race_id: tasks.start(persist(lambda: races.get(race_id)))
        self.access = Access(store, races, tasks)

        self.casual = CasualRaces(races, drafts, store.histories, dealer, solver, limits, tasks)
        self.rematches = Rematches(
            store, races, self.access, drafts, dealer, self.casual, retention
        )
        self.matchmaker = Matchmaker(store.match_queue, races, drafts, tasks)
        self.dailies = Dailies(store, races, drafts, dealer)
        self.leaderboards = LeaderboardReader(store)
        self.profiles = Profiles(store, races, self.access, retention)
        self.listings = Listings(store, races, retention)
        rater = Rater(store, races, retention)
        self.moderation = Moderation(store, races, self.profiles, self.dailies, rater)
        self.clubs = Clubs(store, races, self.profiles, self.moderation)
        self.club_dailies = ClubDailies(store, races, self.clubs, self.dailies)

        self.reviews = Reviews(store.database, races, self.casual, solver)
        self.calendar = DailyCalendar(store, self.casual, dealer)
        self.history = HistoryWriter(store, races)
        self.statistics = Statistics(store, races, self.history)
        self.ghost_tables = GhostTables(store, races, retention)
        for table in (self.history, self.ghost_tables):
            self.moderation.account_hooks.append(table.follow_account)

        self.timers = Timers(store, tasks)
        self.timers.on(race_store.DEADLINE_KIND, races.find)
        self.timers.on(club_store.DEADLINE_KIND, self.clubs.attend)
        self.timers.on(players.DEADLINE_KIND, self.moderation.carry_out)
        self.tournaments = Tournaments(
            settings, store, races, dealer, self.moderation, self.timers, retention
        )
        self.club_events = ClubEvents(store, self.clubs, self.tournaments)

    async def close(self) -> None:
        await self.tasks.cancel()
        self.solver.close()
        self.dealer.close()
