"""Sets up accounts, and lists all that they answer and listen to."""

from typing import NamedTuple

from saratoga._platform.process import Platform
from saratoga._platform.redis.keys import BUCKETS
from saratoga._players.names.filter import NameFilter
from saratoga._players.relations import Relations
from saratoga._players.routes import accounts as account_routes
from saratoga._players.routes import contact as contact_routes
from saratoga._players.routes import names as name_routes
from saratoga._players.routes import sign_in as sign_in_routes
from saratoga._players.rules import AccountChanged
from saratoga._players.service import Accounts
from saratoga._players.sign_in import SignIns
from saratoga._players.sign_outs import SignOuts
from saratoga._players.store import keys
from saratoga._players.store.blocks import Blocks
from saratoga._players.store.challenges import Challenges
from saratoga._players.store.credentials import CredentialStore
from saratoga._players.store.device_links import DeviceLinks
from saratoga._players.store.players import DEADLINE_KIND, RENAME_DEADLINE_KIND, Players
from saratoga._players.store.tokens import TokenStore


class PlayersFeature(NamedTuple):
    store: Players
    accounts: Accounts
    relations: Relations
    names: NameFilter
    blocks: Blocks


def setup(platform: Platform) -> PlayersFeature:
    players = Players(platform.database, platform.deadlines)
    accounts = Accounts(platform.database, players, platform.bus)
    platform.deadlines.on(DEADLINE_KIND, accounts.carry_out)
    platform.deadlines.on(RENAME_DEADLINE_KIND, accounts.announce_name)
    relations = Relations(platform.database, enforced=platform.limits.enforced)
    platform.bus.on(AccountChanged, relations.follow_account)
    names = NameFilter(platform.settings)
    routes = name_routes.routes + account_routes.routes
    platform.router.add(routes, players, accounts, relations, names, DeviceLinks(platform.database))
    _set_up_signing_in(platform, players)
    blocks = Blocks(platform.database, players)
    platform.bus.on(AccountChanged, blocks.follow_account)
    platform.router.add(contact_routes.routes, blocks, platform.bus)
    return PlayersFeature(players, accounts, relations, names, blocks)


def _set_up_signing_in(platform: Platform, players: Players) -> None:
    database = platform.database
    tokens, credentials = TokenStore(database), CredentialStore(database)
    challenges = Challenges(database)
    sign_ins = SignIns(database, players, tokens, credentials, challenges)
    platform.bus.on(AccountChanged, sign_ins.follow_account)
    sign_outs = SignOuts(tokens, platform.transport.peers, platform.tasks)
    for bucket in range(BUCKETS):
        platform.subscriber.subscribe(keys.sign_outs(bucket), sign_outs)
    platform.duties.append(sign_outs.run)
    platform.router.add(sign_in_routes.routes, sign_ins, credentials, challenges)
