"""Routes for quick matches and ratings."""

from saratoga._matches.matchmaking import Matchmaker
from saratoga._matches.store.ratings import RatingStore
from saratoga._matches.wire import RatingEntry, Ratings
from saratoga._platform.days import day_of
from saratoga._platform.http.parameters import EstimatedNow, Flag, Spreadsheet, WantsCsv
from saratoga._platform.http.routing import Routes
from saratoga._platform.wire import Created
from saratoga._players.parameters import Visitor
from saratoga._players.spreadsheet import Columns, standings_sheet
from saratoga._races.parameters import Opener, PathGame

routes = Routes()

_COLUMNS: Columns[RatingEntry] = {
    "Rating": lambda row: row.rating,
    "Matches": lambda row: row.matches,
    "Provisional": lambda row: row.provisional,
    "Newcomer": lambda row: not row.established,
}


@routes("POST /api/match/{game}")
async def enter_quick_match(matchmaker: Matchmaker, player: Opener, game: PathGame) -> Created:
    return Created(await matchmaker.enter(player, game))


@routes("GET /api/ratings/{game}")
async def get_ratings(
    ratings: RatingStore,
    game: PathGame,
    reader: Visitor,
    as_csv: WantsCsv,
    now: EstimatedNow,
    established: Flag = False,
) -> Ratings | Spreadsheet:
    top = await ratings.top(game, established=established)
    if as_csv:
        return standings_sheet(f"Top ratings, {game}, {day_of(now)}", _COLUMNS, top)
    you = await ratings.entry_of(game, reader.id, established=established) if reader else None
    return Ratings(game, top, you)
