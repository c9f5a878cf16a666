"""Routes for accounts and profiles."""

from aiohttp import web
from msgspec import Struct

from saratoga._base.limits import NEW_PLAYERS
from saratoga._domain.days import day_of, streaks
from saratoga._domain.names import clean_name
from saratoga._domain.public import race_view
from saratoga._http.requests import answer, body_of, caller, services_of, spend

routes = web.RouteTableDef()
_RECENT_RACES = 30


class _NewPlayer(Struct):
    name: str
    bot: bool = False


class _NewName(Struct):
    name: str


@routes.post("/api/players")
async def create_player(request: web.Request) -> web.Response:
    wish = await body_of(request, _NewPlayer)
    name = clean_name(wish.name)
    spend(request, NEW_PLAYERS)
    player, token = await services_of(request).store.players.create(name, bot=wish.bot)
    return answer({"id": player.id, "name": player.name, "tag": player.tag, "token": token}, 201)


@routes.get("/api/me")
async def profile(request: web.Request) -> web.Response:
    player, store = await caller(request), services_of(request).store
    races = await store.races.played_by(player.id, _RECENT_RACES)
    results = await store.leaderboard.results_of(player.id)
    now = await store.database.now()
    streak, best_streak = streaks({r.day for r in results if r.review == "listed"}, day_of(now))
    return answer(
        {
            "id": player.id,
            "name": player.name,
            "tag": player.tag,
            "streak": streak,
            "best_streak": best_streak,
            "best_times": await store.players.best_times(player.id),
            "ratings": {
                game: {"rating": skill.rating, "matches": skill.matches}
                for game, skill in (await store.ratings.of(player.id)).items()
            },
            "races": [race_view(race, now) for race in races],
        }
    )


@routes.patch("/api/me")
async def rename(request: web.Request) -> web.Response:
    player = await caller(request)
    name = clean_name((await body_of(request, _NewName)).name)
    await services_of(request).store.review.rename(player.id, name)
    return answer({"id": player.id, "name": name, "tag": player.tag})


@routes.delete("/api/me")
async def delete_account(request: web.Request) -> web.Response:
    await services_of(request).store.review.delete_account((await caller(request)).id)
    return answer({})
