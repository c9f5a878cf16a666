"""What a club's members are told: that its page has changed, and notices of its tournaments.

A notice is stored once for the whole club, and is added to each member's inbox as that is read.
"""

from dataclasses import dataclass

from saratoga._clubs.rules.notices import EventNotice
from saratoga._clubs.store.clubs import add_news, news_key, notices_key, transaction_for
from saratoga._platform.redis import codec
from saratoga._platform.redis.database import Database, Transaction, pairs


@dataclass
class NewsStore:
    _database: Database

    async def count(self, club_id: str) -> int:
        return int(await self._database.call("GET", news_key(club_id)) or 0)

    async def announce(self, channel: str) -> None:
        transaction = Transaction()
        transaction.announce(channel, "")
        await self._database.commit(transaction)

    async def add(self, club_id: str) -> None:
        transaction = transaction_for(club_id)
        add_news(transaction, club_id)
        await self._database.commit(transaction)

    async def notices(self, club_id: str) -> dict[str, EventNotice]:
        """By tournament."""
        stored = pairs(await self._database.call("HGETALL", notices_key(club_id)))
        return {id_: codec.decode(text, EventNotice) for id_, text in stored.items()}

    async def write(
        self, club_id: str, count: int, old: dict[str, EventNotice], new: dict[str, EventNotice]
    ) -> bool:
        """False if the club has had news since `count` was read, or has been erased."""
        key, transaction = notices_key(club_id), transaction_for(club_id)
        transaction.expect(count or None, "GET", news_key(club_id))
        for id_ in old.keys() - new.keys():
            transaction.add("HDEL", key, id_)
        for id_, notice in new.items():
            if notice != old.get(id_):
                transaction.add("HSET", key, id_, codec.encode(notice))
        if new != old:
            transaction.announce(key, "")
        add_news(transaction, club_id)
        return await self._database.commit(transaction)
