"""Renaming, banning and deleting accounts, and seeing that every feature follows."""

from dataclasses import dataclass

from saratoga._platform.bus import Bus
from saratoga._platform.redis.database import Database, Transaction
from saratoga._platform.redis.memory import even_if_full
from saratoga._platform.tasks import until_committed
from saratoga._players.rules import AccountChanged, Renamed
from saratoga._players.store.players import Players

_SWEEP_AFTER_MS = 5000  # If the process that changed an account has not carried it out by then.


@dataclass
class Accounts:
    _database: Database
    _players: Players
    _bus: Bus

    async def rename(self, player_id: str, name: str, *, unless_locked: bool = False) -> None:
        await self._players.rename(player_id, name, self._due(), unless_locked=unless_locked)
        await self.announce_name(player_id)

    def announce_name_soon(self, transaction: Transaction, player_id: str) -> None:
        """Before a name is changed elsewhere, in case the process is then cut off."""
        self._players.note_rename(transaction, player_id, self._due())

    async def announce_name(self, player_id: str) -> None:
        async with self._players.announcing_name(player_id):
            await self._bus.publish(Renamed(player_id))

    async def ban(self, player_id: str) -> None:
        """Locks the account, and takes it off the tables in a way that `unban` can reverse."""
        await self._players.set_banned(player_id, self._due(), banned=True)
        await self.carry_out(player_id)

    async def unban(self, player_id: str) -> None:
        await self._players.set_banned(player_id, self._due(), banned=False)
        await self.carry_out(player_id)

    async def delete_account(self, player_id: str) -> None:
        with even_if_full():
            await self._players.mark_deleted(player_id, self._due())
        await self.carry_out(player_id)

    def _due(self) -> int:
        return self._database.estimated_now() + _SWEEP_AFTER_MS

    async def carry_out(self, player_id: str) -> None:
        """Makes races and tables agree with the account. A deadline has it repeated if cut off."""

        async def attempt() -> bool:
            account = await self._players.account_state(player_id)
            await self._bus.publish(AccountChanged(player_id, account))
            return await self._players.finish_moderation(player_id, account)

        with even_if_full():
            await until_committed(attempt)
