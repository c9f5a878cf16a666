"""Routes that take a name: making an account, and renaming it."""

from aiohttp import web

from saratoga._platform.errors import Forbidden
from saratoga._platform.http.requests import (
    address_of,
    device_of,
    spend_shared,
)
from saratoga._platform.http.routing import Body, Routes
from saratoga._platform.limits import Rate
from saratoga._platform.quotas import Quotas
from saratoga._players.names.filter import NameFilter
from saratoga._players.parameters import Caller
from saratoga._players.relations import Relations
from saratoga._players.rules import IDLE_ACCOUNT_MS
from saratoga._players.service import Accounts
from saratoga._players.store.players import Players
from saratoga._players.wire import (
    Account,
    Identity,
    NewName,
    NewPlayer,
)

routes = Routes()
NEW_PLAYERS = Rate(300, 1 / 30, "new players from your network")
RENAMES = Rate(10, 1 / 60, "changes of name")
RENAMES_OF_A_NETWORK = Rate(150, 1 / 10, "changes of name from your network")


@routes("POST /api/players", status=201)
async def create_player(
    request: web.Request,
    players: Players,
    relations: Relations,
    names: NameFilter,
    wish: Body[NewPlayer],
) -> Identity:
    name = names.of_player(wish.name)
    await spend_shared(request, NEW_PLAYERS)
    player, token = await players.create(name, IDLE_ACCOUNT_MS, bot=wish.bot)
    await relations.note(player.id, address_of(request), device_of(request))
    return Identity(player.id, player.name, player.tag, token)


@routes("PATCH /api/me")
async def rename_player(
    request: web.Request,
    accounts: Accounts,
    quotas: Quotas,
    names: NameFilter,
    player: Caller,
    wish: Body[NewName],
) -> Account:
    if player.name_locked:
        raise Forbidden("A moderator has set this name, and only a moderator can change it.")
    name = names.of_player(wish.name, player.name)
    if name != player.name:
        await quotas.spend(RENAMES, player.id)
        await spend_shared(request, RENAMES_OF_A_NETWORK)
        await accounts.rename(player.id, name, unless_locked=True)
    return Account(player.id, name, player.tag)
