"""Each player's inbox: one JSON string that lasts as long as the account, and a channel."""

from collections.abc import Callable
from dataclasses import dataclass

from saratoga._inbox.rules import Inbox
from saratoga._platform.redis import codec
from saratoga._platform.redis.database import Database, Transaction
from saratoga._platform.tasks import Locks, until_committed
from saratoga._players.store import keys
from saratoga._players.store.lasting_keys import inbox as inbox_key
from saratoga._players.store.players import Players


@dataclass
class InboxStore:
    _database: Database
    _players: Players

    def __post_init__(self) -> None:
        self._locks = Locks()  # They only save retries.

    async def read(self, player_id: str) -> tuple[Inbox, int]:
        """With the time."""
        key = inbox_key(player_id)
        text, now = await self._database.calls([("GET", key), ("NOW", key)])
        return _decode(text), now

    async def update(self, player_id: str, change: Callable[[Inbox, int], None]) -> None:
        """`change` is given the time. Nothing is stored for an account that is gone."""
        key, account = inbox_key(player_id), keys.player(player_id)
        reads = [("GET", key), ("NOW", key), ("HEXISTS", account, "tag"), ("PEXPIRETIME", account)]

        async def attempt() -> bool:
            text, now, exists, expires_at = await self._database.calls(reads)
            change(inbox := _decode(text), now)
            if not exists or inbox == _decode(text):
                return True
            transaction = self._players.transaction_for(player_id)
            transaction.expect(text, "GET", key)
            transaction.add("SET", key, codec.encode(inbox, over=text))
            self._players.follow_expiry(transaction, player_id, expires_at)
            transaction.announce(key, "")
            return await self._database.commit(transaction)

        async with self._locks[player_id]:
            await until_committed(attempt)

    async def announce(self, player_id: str) -> None:
        """Has the player's open pages brought up to date, on every process."""
        transaction = Transaction()
        transaction.announce(inbox_key(player_id), "")
        await self._database.commit(transaction)

    async def erase(self, player_id: str) -> None:
        await self._database.call("DEL", inbox_key(player_id))


def _decode(text: str | None) -> Inbox:
    return codec.decode(text, Inbox) if text else Inbox()
