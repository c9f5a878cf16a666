"""Routes for accounts and profiles."""

from aiohttp import web

from saratoga._app.retention import IDLE_ACCOUNT_MS
from saratoga._base.limits import NEW_PLAYERS, RENAMES, RENAMES_OF_A_NETWORK, RENDERINGS
from saratoga._domain.names import clean_name
from saratoga._http.requests import answer, app_of, body_of, caller, spend, spend_shared
from saratoga._protocol.answers import Done, Identity
from saratoga._protocol.bodies import NewName, NewPlayer
from saratoga._protocol.views import Account

routes = web.RouteTableDef()
_COST_OF_A_PROFILE = 0.1  # It reads dozens of races, but a whole hall may ask at once.


@routes.post("/api/players")
async def create_player(request: web.Request) -> web.Response:
    wish = await body_of(request, NewPlayer)
    name = clean_name(wish.name)
    await spend_shared(request, NEW_PLAYERS)
    player, token = await app_of(request).store.players.create(name, IDLE_ACCOUNT_MS, bot=wish.bot)
    return answer(Identity(player.id, player.name, player.tag, token), 201)


@routes.get("/api/me")
async def profile(request: web.Request) -> web.Response:
    spend(request, RENDERINGS, _COST_OF_A_PROFILE)
    return answer(await app_of(request).profiles.of(await caller(request)))


@routes.patch("/api/me")
async def rename(request: web.Request) -> web.Response:
    app, player = app_of(request), await caller(request)
    name = clean_name((await body_of(request, NewName)).name)
    if name != player.name:
        await app.quotas.spend(RENAMES, player.id)
        await spend_shared(request, RENAMES_OF_A_NETWORK)
        await app.moderation.rename(player.id, name)
    return answer(Account(player.id, name, player.tag))


@routes.delete("/api/me")
async def delete_account(request: web.Request) -> web.Response:
    await app_of(request).moderation.delete_account((await caller(request)).id)
    return answer(Done())
