"""The only package that knows Redis."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from saratoga._base.errors import OperatorError, Unavailable
from saratoga._base.settings import Settings
from saratoga._domain.days import DAY_MS
from saratoga._store.consequences import Consequences
from saratoga._store.deals import Deals
from saratoga._store.driver.connection import describe, open_pool
from saratoga._store.driver.database import REDIS_CLOCK, Database, explain
from saratoga._store.driver.pubsub import Subscriber
from saratoga._store.format import claim_format
from saratoga._store.leaderboard import Leaderboard
from saratoga._store.listing import Listing
from saratoga._store.moves import MoveWriter
from saratoga._store.news import RaceNews
from saratoga._store.players import Players
from saratoga._store.presence import Presence
from saratoga._store.races import Races
from saratoga._store.ratings import Ratings
from saratoga._store.reservations import Reservations
from saratoga._store.review import Review
from saratoga._store.series import Series


class Store:
    def __init__(self, database: Database, settings: Settings) -> None:
        self.database = database
        self.players = Players(database)
        self.ratings = Ratings(database, self.players)
        self.leaderboard = Leaderboard(database, self.players)
        self.series = Series(database, self.players)
        consequences = Consequences(
            database,
            self.players,
            self.ratings,
            settings.retention_days * DAY_MS,
            check_speed=not settings.no_limits,
        )
        self.races = Races(database, consequences)
        self.listing = Listing(database, self.races)
        self.review = Review(database, self.races, self.players, self.leaderboard, self.ratings)
        self.deals = Deals(database)
        self.reservations = Reservations(database)
        self.presence = Presence(database)
        self.moves = MoveWriter(database)
        self.subscriber = Subscriber(database)
        self.news = RaceNews(self.subscriber)


@asynccontextmanager
async def open_store(settings: Settings, clock: str = REDIS_CLOCK) -> AsyncIterator[Store]:
    pool = open_pool(settings.redis_url, insecure_tls=settings.redis_insecure_tls)
    database = Database(pool, clock)
    try:
        try:
            await claim_format(database)
            await database.now()
        except Unavailable as error:
            reason = explain(error.__cause__ or error)
            raise OperatorError(
                f"Cannot use Redis at {describe(settings.redis_url)}: {reason}"
            ) from None
        yield Store(database, settings)
    finally:
        await pool.disconnect()
