"""The only package that knows Redis. It reads and writes; the rules are in `_domain` and `_app`."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from saratoga._base.errors import OperatorError, Unavailable
from saratoga._base.settings import Settings
from saratoga._store import keys
from saratoga._store.allowances import Allowances
from saratoga._store.clubs import ClubStore
from saratoga._store.deadlines import Deadlines
from saratoga._store.deals import Deals
from saratoga._store.driver import open_database
from saratoga._store.driver.database import REDIS_CLOCK, Database, explain
from saratoga._store.driver.pubsub import Subscriber
from saratoga._store.format import claim_format
from saratoga._store.histories import Histories
from saratoga._store.indexes import Pacers, RaceIndex
from saratoga._store.leaderboards import Leaderboards
from saratoga._store.match_queue import MatchQueue
from saratoga._store.migration import migrate
from saratoga._store.moves import MoveWriter
from saratoga._store.news import RaceNews
from saratoga._store.players import Players
from saratoga._store.presence import Presence
from saratoga._store.races import RaceStore
from saratoga._store.ratings import Ratings
from saratoga._store.results import Results
from saratoga._store.series import SeriesStore


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.deadlines = Deadlines(database)
        self.players = Players(database, self.deadlines)
        self.histories = Histories(database, self.players)
        self.results = Results(database, self.players)
        self.races = RaceStore(database, self.players, self.deadlines)
        self.moves = MoveWriter(database)
        self.subscriber = Subscriber(database)
        self.news = RaceNews(self.subscriber)
        self.presence = Presence(database)
        self.leaderboards = Leaderboards(database, self.players)
        self.ratings = Ratings(database, self.players)
        self.series = SeriesStore(database)
        self.deals = Deals(database)
        self.match_queue = MatchQueue(database)
        self.live = RaceIndex(database, keys.LIVE)
        self.held = RaceIndex(database, keys.HELD)
        self.pacers = Pacers(database)
        self.clubs = ClubStore(database, self.players, self.deadlines)
        self.allowances = Allowances(database)


@asynccontextmanager
async def open_store(
    settings: Settings, clock: str = REDIS_CLOCK, *, may_migrate: bool = True
) -> AsyncIterator[Store]:
    """Migrates data of an earlier format first, or else refuses it."""
    insecure_tls = settings.redis_insecure_tls
    async with open_database(
        settings.redis_url, insecure_tls=insecure_tls, clock=clock
    ) as database:
        try:
            if not await claim_format(database) and not may_migrate:
                raise OperatorError(
                    "The data is in an earlier format, and has not been touched. Run `saratoga"
                    " admin backup FILE`, then `saratoga serve`, which migrates it for good."
                )
            await migrate(database)
        except Unavailable as error:
            reason = explain(error.__cause__ or error)
            raise OperatorError(f"Cannot open the data in Redis: {reason}") from None
        async with database.replicas.watched():
            yield Store(database)
