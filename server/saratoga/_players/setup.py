"""Sets up accounts, and lists all that they answer and listen to."""

from typing import NamedTuple

from saratoga._platform.process import Platform
from saratoga._players.relations import Relations
from saratoga._players.routes import accounts as account_routes
from saratoga._players.routes import names as name_routes
from saratoga._players.rules import AccountChanged
from saratoga._players.service import Accounts
from saratoga._players.store.device_links import DeviceLinks
from saratoga._players.store.players import DEADLINE_KIND, RENAME_DEADLINE_KIND, Players


class PlayersFeature(NamedTuple):
    store: Players
    accounts: Accounts
    relations: Relations


def setup(platform: Platform) -> PlayersFeature:
    players = Players(platform.database, platform.deadlines)
    accounts = Accounts(platform.database, players, platform.bus)
    platform.deadlines.on(DEADLINE_KIND, accounts.carry_out)
    platform.deadlines.on(RENAME_DEADLINE_KIND, accounts.announce_name)
    relations = Relations(platform.database, enforced=platform.limits.enforced)
    platform.bus.on(AccountChanged, relations.follow_account)
    routes = name_routes.routes + account_routes.routes
    platform.router.add(routes, players, accounts, relations, DeviceLinks(platform.database))
    return PlayersFeature(players, accounts, relations)
