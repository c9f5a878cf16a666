"""The log of what moderators have done, and the one act that is on its way into it."""

from dataclasses import dataclass

from msgspec.structs import replace

from saratoga._moderation.rules.acts import Act, Words
from saratoga._moderation.store import keys
from saratoga._platform.days import DAY_MS
from saratoga._platform.deadlines import Deadlines
from saratoga._platform.redis import codec
from saratoga._platform.redis.database import Database, Transaction

DEADLINE_KIND = "moderation-act"
MAX_ENTRIES = 5000
TAKE_OVER_AFTER_MS = 5000
_WORDS_KEPT_MS = 365 * DAY_MS


def _words_key(act: Act) -> str:
    """The reason for deleting a club must not be erased with the rest of what is said of it."""
    return keys.words(act.id if act.action == "delete-club" else act.about)


@dataclass
class LogStore:
    _database: Database
    _deadlines: Deadlines

    async def state(self) -> tuple[Act | None, str | None]:
        """The act that is under way, and a stamp that differs after every act."""
        reads = [("GET", keys.UNDER_WAY), ("LINDEX", keys.LOG, 0)]
        text, stamp = await self._database.calls(reads)
        return codec.decode(text, Act) if text else None, stamp

    async def begin(self, act: Act, stamp: str | None) -> bool:
        """False if another act has begun since the stamp was read."""
        transaction = Transaction()
        transaction.expect(None, "GET", keys.UNDER_WAY)
        transaction.expect(stamp, "LINDEX", keys.LOG, 0)
        transaction.add("SET", keys.UNDER_WAY, codec.encode(act))
        self._deadlines.set(transaction, DEADLINE_KIND, keys.LOG_OWNER, act.at + TAKE_OVER_AFTER_MS)
        return await self._database.commit(transaction)

    async def end(self, act: Act | None, *, done: bool) -> None:
        """Logs it if it was `done`, and frees its place, unless another process has."""
        reads = [("GET", keys.UNDER_WAY), ("LINDEX", keys.LOG, MAX_ENTRIES - 1)]
        text, oldest = await self._database.calls(reads)
        if (text and codec.decode(text, Act).id) != (act and act.id):
            return
        transaction = Transaction()
        transaction.expect(text, "GET", keys.UNDER_WAY)
        transaction.add("DEL", keys.UNDER_WAY)
        self._deadlines.set(transaction, DEADLINE_KIND, keys.LOG_OWNER, None)
        if act and done:
            transaction.add("LPUSH", keys.LOG, codec.encode(replace(act, words=Words(), seen=None)))
            transaction.add("HSET", _words_key(act), act.id, codec.encode(act.words))
            transaction.add("PEXPIRE", _words_key(act), _WORDS_KEPT_MS)
            if oldest:
                dropped = codec.decode(oldest, Act)
                transaction.add("LTRIM", keys.LOG, 0, MAX_ENTRIES - 1)
                transaction.add("HDEL", _words_key(dropped), dropped.id)
        await self._database.commit(transaction)

    async def page(self, offset: int, limit: int) -> tuple[list[Act], int]:
        """Newest first, and how many there are in all."""
        start = min(offset, MAX_ENTRIES)
        reads = [("LRANGE", keys.LOG, start, start + limit), ("LLEN", keys.LOG)]
        texts, total = await self._database.calls(reads)
        acts = [codec.decode(text, Act) for text in texts[:limit]]
        found = await self._database.calls([("HGET", _words_key(a), a.id) for a in acts])
        for act, words in zip(acts, found, strict=True):
            act.words = codec.decode(words or "{}", Words)
        return acts, total

    async def erase_words(self, about: str) -> None:
        await self._database.call("DEL", keys.words(about))
