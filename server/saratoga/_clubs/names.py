"""The name that a member has in a club. `Players.shown` puts it on every table."""

from dataclasses import dataclass

from saratoga._clubs.store.clubs import ClubEdit
from saratoga._platform.errors import NotFound
from saratoga._platform.redis.database import Database, Transaction
from saratoga._platform.redis.memory import even_if_full
from saratoga._players.service import Accounts
from saratoga._players.store import club_names
from saratoga._players.store.players import Players


@dataclass
class ClubNames:
    _database: Database
    _players: Players
    _accounts: Accounts

    async def of(self, club_id: str, player_ids: list[str]) -> dict[str, str]:
        return await club_names.of(self._database, club_id, player_ids)

    async def give(self, edit: ClubEdit, player_id: str, name: str | None) -> None:
        """Within `Clubs.update`, which then tells the pages. None takes the name away."""
        if name == (await self.of(edit.club.id, [player_id])).get(player_id):
            return
        transaction = self._players.transaction_for(player_id)
        transaction.add("SADD", club_names.given_to(player_id), edit.club.id)
        self._accounts.announce_name_soon(transaction, player_id)
        if not await self._database.commit(transaction) and name:
            raise NotFound("That player's account has been deleted.")
        edit.names[player_id] = name

    async def announce(self, edit: ClubEdit) -> None:
        for player_id in edit.names:
            await self._accounts.announce_name(player_id)

    async def forget(self, player_id: str) -> None:
        """In every club, also those that the player has left."""
        listed = club_names.given_to(player_id)
        with even_if_full():
            for club_id in await self._database.call("SMEMBERS", listed):
                transaction = Transaction()
                club_names.give(transaction, club_id, player_id, None)
                await self._database.commit(transaction)
                await self._database.call("SREM", listed, club_id)
