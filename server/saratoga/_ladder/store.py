"""Each player's progress on each game's ladder.

It is a field of the account's hash, so it lasts, is backed up and is erased with the account.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from saratoga._ladder.rules import Progress
from saratoga._platform.redis import codec
from saratoga._platform.redis.database import Database
from saratoga._platform.tasks import until_committed
from saratoga._players.store import keys
from saratoga._players.store.players import Players
from saratoga_engine import GAMES


def _field(game: str) -> str:
    return f"ladder:{game}"


@dataclass
class ProgressStore:
    _database: Database
    _players: Players

    async def of(self, player_id: str) -> dict[str, Progress]:
        texts = await self._database.call("HMGET", keys.player(player_id), *map(_field, GAMES))
        found = zip(GAMES, texts, strict=True)
        return {game: codec.decode(text, Progress) for game, text in found if text}

    async def change(
        self,
        player_id: str,
        game: str,
        change: Callable[[Progress | None], Awaitable[Progress | None]],
    ) -> Progress | None:
        """Applies `change`, more than once if need be. None if there is then nothing stored."""
        key, new = keys.player(player_id), None

        async def attempt() -> bool:
            nonlocal new
            tag, text = await self._database.call("HMGET", key, "tag", _field(game))
            old = codec.decode(text, Progress) if text else None
            new = await change(old) if tag else None  # A deleted account has no tag.
            if new is None or new == old:
                return True
            transaction = self._players.transaction_for(player_id)
            transaction.expect(text, "HGET", key, _field(game))
            transaction.add("HSET", key, _field(game), codec.encode(new, over=text))
            return await self._database.commit(transaction)

        await until_committed(attempt)
        return new
