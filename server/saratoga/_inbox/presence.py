"""Who has a page or a race open, on any process."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable

from saratoga._inbox.leases import Leases
from saratoga._platform.redis.database import Database
from saratoga._platform.redis.keys import bucket_of, in_bucket
from saratoga._platform.sockets.peer import Peer
from saratoga._platform.tasks import run_all
from saratoga._players.rules import AccountChanged
from saratoga._players.store.players import Players

LEASE_MS = 45_000
_RENEW_AFTER_MS = 20_000
_LOOK_EVERY_S = 1


def _key(player_id: str) -> str:
    """Sorted set, one in each bucket: players by when their lease ends."""
    return in_bucket(bucket_of(player_id), "here")


class Presence:
    def __init__(self, database: Database, players: Players, peers: set[Peer]) -> None:
        self._database = database
        self._players = players
        self._peers = peers
        self._leases = Leases(database, LEASE_MS)
        self._renewed_at: dict[str, int] = {}

    async def here(self, player_ids: Iterable[str]) -> set[str]:
        """Those of them who are here, and let that be seen."""
        ids, now = list(player_ids), self._database.estimated_now()
        ends = await self._database.calls([("ZSCORE", _key(id_), id_) for id_ in ids])
        leased = [id_ for id_, end in zip(ids, ends, strict=True) if end and float(end) > now]
        return {p.id for p in await self._players.look_up(leased) if p.tag and not p.unseen}

    async def renew(self, player_ids: Iterable[str]) -> None:
        """It skips those whom this process has renewed lately. A failure is left for `run`."""
        now, buckets = self._database.estimated_now(), defaultdict(list)
        for id_ in player_ids:
            if not 0 <= now - self._renewed_at.get(id_, 0) < _RENEW_AFTER_MS:
                buckets[_key(id_)].append(id_)
        await run_all(self._lease(key, ids, now) for key, ids in buckets.items())

    async def _lease(self, key: str, player_ids: list[str], now: int) -> None:
        if await self._leases.grant(key, player_ids, now):
            self._renewed_at |= dict.fromkeys(player_ids, now)

    async def run(self) -> None:
        while True:
            await asyncio.sleep(_LOOK_EVERY_S)
            connected = {peer.player_id for peer in self._peers if not peer.closing} - {""}
            self._renewed_at = {p: at for p, at in self._renewed_at.items() if p in connected}
            await self.renew(connected)

    async def follow_account(self, change: AccountChanged) -> None:
        if not change.account.good:
            await self._database.call("ZREM", _key(change.player_id), change.player_id)
