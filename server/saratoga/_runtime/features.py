"""Sets up each feature on those that it is built on. Only the commands and the tests see all."""

from saratoga._challenges import setup as challenges_setup
from saratoga._clubs import setup as clubs_setup
from saratoga._clubs.access import ClubAccess
from saratoga._clubs.handicaps.service import ClubHandicaps
from saratoga._daily import setup as daily_setup
from saratoga._fair_play import setup as fair_play_setup
from saratoga._history import setup as history_setup
from saratoga._inbox import setup as inbox_setup
from saratoga._ladder import setup as ladder_setup
from saratoga._matches import setup as matches_setup
from saratoga._moderation import setup as moderation_setup
from saratoga._platform.process import Platform
from saratoga._platform.redis.database import Database
from saratoga._platform.settings import Settings
from saratoga._players import setup as players_setup
from saratoga._races import setup as races_setup
from saratoga._replays import setup as replays_setup
from saratoga._site import setup as site_setup
from saratoga._tournaments import calls as round_calls
from saratoga._tournaments import setup as tournaments_setup


class Features:
    def __init__(self, settings: Settings, database: Database) -> None:
        self.platform = platform = Platform(settings, database)
        self.players = players_setup.setup(platform)
        players = self.players.store
        self.inbox = inbox_setup.setup(platform, self.players)
        access = ClubAccess(platform, players)
        self.races = races = races_setup.setup(platform, self.players, access)
        fair_play_setup.setup(platform, self.players, races)
        self.matches = matches = matches_setup.setup(platform, self.players, races)
        self.daily = daily = daily_setup.setup(platform, players, races)
        replays_setup.setup(platform, players, races)
        self.history = history_setup.setup(platform, players, races, matches.ratings, daily.results)
        ladder_setup.setup(platform, self.players, races)
        handicaps = ClubHandicaps(platform, players, access.store)
        tournaments = tournaments_setup.setup(platform, self.players, races, handicaps)
        self.tournaments = tournaments
        self.clubs = clubs_setup.setup(
            platform, players, access.store, races, daily, tournaments, self.inbox
        )
        round_calls.setup(platform, self.inbox, tournaments)
        challenges_setup.setup(platform, self.players, self.inbox, races, self.clubs)
        self.moderation = moderation_setup.setup(
            platform, self.players, races, daily, tournaments, self.clubs, matches
        )
        self.rulings = self.moderation.rulings
        site_setup.setup(platform)
