"""Each club's requests to join. They are written with the club, so two answers cannot cross."""

from dataclasses import dataclass

from saratoga._clubs.requests.rules import WAITS_MS, JoinRequest, Requests
from saratoga._clubs.store.clubs import ClubEdit, requests_key
from saratoga._platform.redis import codec
from saratoga._platform.redis.database import Database, pairs
from saratoga._platform.redis.keys import owned_by
from saratoga._players.store.players import Players


def _asked_by(player_id: str) -> str:
    """Set: the clubs that the player has lately asked to join."""
    return owned_by(player_id, "clubs-asked")


@dataclass
class RequestStore:
    _database: Database
    _players: Players

    async def all(self, club_id: str) -> Requests:
        """With any that have lapsed."""
        stored = pairs(await self._database.call("HGETALL", requests_key(club_id)))
        return {id_: codec.decode(text, JoinRequest) for id_, text in stored.items()}

    async def of(self, club_id: str, player_id: str, now: int) -> JoinRequest | None:
        text = await self._database.call("HGET", requests_key(club_id), player_id)
        request = codec.decode(text, JoinRequest) if text else None
        return request if request and now < request.until else None

    async def put(self, edit: ClubEdit, player_id: str, request: JoinRequest) -> None:
        listing, key = self._players.transaction_for(player_id), requests_key(edit.club.id)
        listing.add("SADD", _asked_by(player_id), edit.club.id)
        listing.add("PEXPIRE", _asked_by(player_id), WAITS_MS)
        if await self._database.commit(listing):
            edit.transaction.add("HSET", key, player_id, codec.encode(request))
            edit.transaction.add("PEXPIRE", key, WAITS_MS)
            edit.transaction.announce(key, "")

    def drop(self, edit: ClubEdit, *player_ids: str) -> None:
        if player_ids:
            edit.transaction.add("HDEL", requests_key(edit.club.id), *player_ids)
            edit.transaction.announce(requests_key(edit.club.id), "")

    async def clubs_asked_by(self, player_id: str) -> list[str]:
        return list(await self._database.call("SMEMBERS", _asked_by(player_id)))

    async def forget(self, player_id: str) -> None:
        await self._database.call("DEL", _asked_by(player_id))
