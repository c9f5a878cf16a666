"""Sets up inboxes, and lists all that they answer and listen to."""

from typing import NamedTuple

from saratoga._inbox.presence import Presence
from saratoga._inbox.routes import routes
from saratoga._inbox.rules import Notify, Retract
from saratoga._inbox.service import Inboxes
from saratoga._inbox.sockets import Pages
from saratoga._inbox.store import InboxStore
from saratoga._platform.process import Platform
from saratoga._players.rules import AccountChanged, Blocked, Unblocked
from saratoga._players.setup import PlayersFeature


class InboxFeature(NamedTuple):
    service: Inboxes
    store: InboxStore
    pages: Pages
    presence: Presence


def setup(platform: Platform, players: PlayersFeature) -> InboxFeature:
    database, bus = platform.database, platform.bus
    store = InboxStore(database, players.store)
    inboxes = Inboxes(database, store, players.blocks)
    presence = Presence(database, players.store, platform.transport.peers)
    pages = Pages(platform, players.store, inboxes, presence)
    bus.on(Notify, inboxes.notify)
    bus.on(Retract, inboxes.retract)
    bus.on(AccountChanged, inboxes.follow_account)
    bus.on(AccountChanged, presence.follow_account)
    bus.on(Blocked, lambda change: store.announce(change.player_id))
    bus.on(Unblocked, lambda change: store.announce(change.player_id))
    platform.duties.append(presence.run)
    platform.router.add(routes, inboxes, pages)
    return InboxFeature(inboxes, store, pages, presence)
