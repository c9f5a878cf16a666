"""Putting notices in an inbox, and showing those that are still true."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

import msgspec

from saratoga._inbox.rules import Inbox, Notice, Notify, Retract, bounded
from saratoga._inbox.store import InboxStore
from saratoga._inbox.wire import InboxView, NoticeView
from saratoga._platform.ids import derived_id
from saratoga._platform.redis.database import Database
from saratoga._players.names.generated import generated_name
from saratoga._players.rules import AccountChanged
from saratoga._players.store import keys
from saratoga._players.store.blocks import Blocks


@dataclass
class Inboxes:
    _database: Database
    _store: InboxStore
    _blocks: Blocks
    # Each gives a player the notices that are stored once for many, such as a club's.
    sources: list[Callable[[str], Awaitable[list[NoticeView]]]] = field(default_factory=list)
    # Each picks those of the senders whom this player must see under a generated name.
    maskers: list[Callable[[str, list[str]], Awaitable[set[str]]]] = field(default_factory=list)

    async def notify(self, wish: Notify) -> None:
        fields = msgspec.structs.asdict(wish) | {"id": derived_id(wish.recipient, wish.key)}
        await self._store.update(
            wish.recipient,
            lambda inbox, now: inbox.add(msgspec.convert(fields | {"at": now}, Notice)),
        )

    async def retract(self, wish: Retract) -> None:
        notice_id = derived_id(wish.recipient, wish.key)
        await self._store.update(wish.recipient, lambda inbox, _: inbox.remove([notice_id]))

    async def mark_read(self, player_id: str) -> None:
        await self._store.update(player_id, Inbox.mark_read)

    async def view(self, player_id: str) -> InboxView:
        inbox, now = await self._store.read(player_id)
        views = await self._shown(player_id, [n for n in inbox.notices if n.holds_at(now)])
        for source in self.sources:
            views += await source(player_id)
        views = bounded(sorted(views, key=lambda view: -view.at))
        for view in views:
            view.read = view.at <= inbox.read_until
        return InboxView(views, now)

    async def _shown(self, player_id: str, notices: list[Notice]) -> list[NoticeView]:
        senders = await self._senders(player_id, {n.player for n in notices if n.player})
        views = []
        for notice in notices:
            view = msgspec.convert(notice, NoticeView, from_attributes=True)
            if notice.player is not None:
                if notice.player not in senders:
                    continue
                name, view.tag = senders[notice.player]
                view.name = generated_name(notice.player) if notice.generated_names else name
            views.append(view)
        return views

    async def _senders(self, player_id: str, ids: set[str]) -> dict[str, tuple[str, str]]:
        """The present name and tag of each who is not blocked, banned or deleted."""
        if not ids:
            return {}
        wanted, masked = list(ids - await self._blocks.blocked_by(player_id)), set[str]()
        for masker in self.maskers:
            masked |= await masker(player_id, wanted)
        reads = [("HMGET", keys.player(id_), "name", "tag", "banned") for id_ in wanted]
        records = await self._database.calls(reads)
        return {
            id_: (generated_name(id_) if id_ in masked else name, tag)
            for id_, (name, tag, banned) in zip(wanted, records, strict=True)
            if tag and not banned
        }

    async def follow_account(self, change: AccountChanged) -> None:
        if not change.account.exists:
            await self._store.erase(change.player_id)
        await self._store.announce(change.player_id)
