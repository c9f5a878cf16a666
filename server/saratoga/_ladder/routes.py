"""Routes that give an opponent who need not be online, and that show levels."""

from saratoga._ladder.pacers import PacerFinder
from saratoga._ladder.service import Ladders
from saratoga._ladder.store import ProgressStore
from saratoga._ladder.wire import Level, Levels
from saratoga._platform.errors import NotFound
from saratoga._platform.http.parameters import PathId
from saratoga._platform.http.routing import Routes
from saratoga._platform.ids import is_id
from saratoga._platform.wire import Created
from saratoga._players.store.players import Players
from saratoga._races.casual import CasualRaces
from saratoga._races.parameters import Opener, PathGame

routes = Routes()


@routes("POST /api/ladder/{game}")
async def climb_ladder(ladders: Ladders, player: Opener, game: PathGame) -> Created:
    return Created(await ladders.enter(player, game))


@routes("POST /api/pacer/{game}", status=201)
async def race_a_pacer(
    pacers: PacerFinder, casual: CasualRaces, player: Opener, game: PathGame
) -> Created:
    played, seat = await pacers.near_own_pace(player.id, game)
    return Created((await casual.ghost(player, played, seat.id)).id)


@routes("GET /api/players/{id}/levels")
async def get_levels(progress: ProgressStore, players: Players, player_id: PathId) -> Levels:
    if not (is_id(player_id) and (await players.account_state(player_id)).good):
        raise NotFound("There is no player with that id.")
    found = await progress.of(player_id)
    return Levels({game: Level(p.level, p.races) for game, p in found.items() if p.races})
