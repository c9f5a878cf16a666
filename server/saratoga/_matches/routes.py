"""Routes for quick matches and ratings."""

from saratoga._matches.matchmaking import Matchmaker
from saratoga._matches.store.ratings import RatingStore
from saratoga._matches.wire import Ratings
from saratoga._platform.http.parameters import Flag
from saratoga._platform.http.routing import Routes
from saratoga._platform.wire import Created
from saratoga._players.parameters import Visitor
from saratoga._races.parameters import Opener, PathGame

routes = Routes()


@routes("POST /api/match/{game}")
async def enter_quick_match(matchmaker: Matchmaker, player: Opener, game: PathGame) -> Created:
    return Created(await matchmaker.enter(player, game))


@routes("GET /api/ratings/{game}")
async def get_ratings(
    ratings: RatingStore, game: PathGame, reader: Visitor, established: Flag = False
) -> Ratings:
    you = await ratings.entry_of(game, reader.id, established=established) if reader else None
    return Ratings(game, await ratings.top(game, established=established), you)
