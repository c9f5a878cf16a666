"""New races, not yet stored."""

from saratoga._platform.ids import new_id
from saratoga._platform.redis.database import Database
from saratoga._players.rules import Player
from saratoga._races.rules import seating
from saratoga._races.rules.games import check_known
from saratoga._races.rules.race import Race
from saratoga._races.store.races import Edit


class Drafts:
    def __init__(self, database: Database, countdown_s: float) -> None:
        self._database = database
        self._countdown_ms = round(countdown_s * 1000)

    async def new(
        self, kind: str, game: str, deal: int, capacity: int, *players: Player, id_: str = ""
    ) -> Edit:
        """With a seat reserved for each of the players."""
        check_known(game)
        now = await self._database.now()
        race = Race(id_ or new_id(), game, deal, kind, capacity, self._countdown_ms, [], now)
        for player in players:
            seating.reserve_seat(race, player, now)
        return Edit(race, now)
