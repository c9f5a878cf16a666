"""Which races each player has sat in, and which deals they have met."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from hashlib import blake2b

from saratoga._platform.redis.database import Database, Transaction
from saratoga._players.rules import IDLE_ACCOUNT_MS
from saratoga._players.store import lasting_keys
from saratoga._players.store.players import Players
from saratoga._races.rules.race import Event, Race
from saratoga._races.store import keys
from saratoga_engine import GAMES

RECENT_RACES = 100  # Redis packs a set of up to 128 into a sixth of the room.
UNFINISHED_RACES = 200
REMEMBERED_DEALS = 50
_PLAYERS_AT_ONCE = 4  # Each may have met thousands of deals.


def digest(*parts: object) -> int:
    """How a player's lasting list of deals met names a game and a deal."""
    text = " ".join(map(str, parts))
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), signed=True)


@dataclass
class SittingStore:
    _database: Database
    _players: Players
    _deals_kept_ms: int

    async def note_seated(self, race: Race, event: Event) -> None:
        transaction = self._players.transaction_for(event.player)
        recent, unfinished = keys.races_of(event.player), keys.unfinished_of(event.player)
        for key, limit in ((recent, RECENT_RACES), (unfinished, UNFINISHED_RACES)):
            _add_capped(transaction, key, race.id, event.at, limit, IDLE_ACCOUNT_MS)
        self._players.renew(transaction, event.player, IDLE_ACCOUNT_MS)
        await self._database.commit(transaction)

    async def note_unseated(self, race: Race, event: Event) -> None:
        lists = keys.races_of(event.player), keys.unfinished_of(event.player)
        await self._database.calls([("ZREM", key, race.id) for key in lists])

    async def note_started(self, race: Race, event: Event) -> None:
        notes = {seat.id: self._players.transaction_for(seat.id) for seat in race.people}
        for player_id, note in notes.items():
            self.note_met(note, player_id, race.game, race.deal, event.at)
        await self._database.commit_each(*notes.values())

    def note_met(self, note: Transaction, player_id: str, game: str, deal: int, at: int) -> None:
        key = keys.met_by(player_id, game)
        _add_capped(note, key, str(deal), at, REMEMBERED_DEALS, self._deals_kept_ms)

    async def note_finished(self, race: Race, event: Event) -> None:
        await self._database.call("ZREM", keys.unfinished_of(event.player), race.id)

    async def races(self, player_id: str, limit: int = RECENT_RACES) -> list[str]:
        """Newest first."""
        return list(await self._database.call("ZREVRANGE", keys.races_of(player_id), 0, limit - 1))

    async def unfinished(self, player_id: str) -> list[str]:
        """Newest first. It may still name a race that has just finished."""
        return list(await self._database.call("ZREVRANGE", keys.unfinished_of(player_id), 0, -1))

    async def ever_met(
        self, player_ids: list[str], game: str, deals: Collection[int]
    ) -> Counter[int]:
        """How many of the players have started a race of any kind on each of these deals."""
        by_digest = {str(digest(game, deal)): deal for deal in deals}
        counts = Counter[int]()
        for start in range(0, len(player_ids), _PLAYERS_AT_ONCE):
            lists = map(lasting_keys.deals_met, player_ids[start : start + _PLAYERS_AT_ONCE])
            for met in await self._database.calls([("LRANGE", key, 0, -1) for key in lists]):
                counts.update(by_digest[each] for each in by_digest.keys() & met)
        return counts

    async def deals_met(self, player_ids: list[str], game: str) -> set[int]:
        """Only the latest of each player's, which is enough to vary unranked games."""
        lists = await self._database.calls(
            [("ZRANGE", keys.met_by(player_id, game), 0, -1) for player_id in player_ids]
        )
        return {int(deal) for deals in lists for deal in deals}

    async def erase(self, player_id: str) -> None:
        lists = [keys.races_of(player_id), keys.unfinished_of(player_id)]
        await self._database.call("DEL", *lists, *(keys.met_by(player_id, game) for game in GAMES))


def _add_capped(
    transaction: Transaction, key: str, member: str, at: int, limit: int, keep_ms: int
) -> None:
    transaction.add("ZADD", key, "GT", at, member)
    transaction.add("ZREMRANGEBYRANK", key, 0, -limit - 1)
    transaction.add("PEXPIRE", key, keep_ms)
