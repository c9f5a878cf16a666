"""Routes by which an organiser adds time to a round, voids one, or corrects its points."""

from typing import Annotated

from aiohttp import web

from saratoga._platform.errors import NotFound
from saratoga._platform.http.routing import Body, Routes
from saratoga._players.names.filter import NameFilter
from saratoga._tournaments import wire
from saratoga._tournaments.routes import Organised
from saratoga._tournaments.rules import amendments
from saratoga._tournaments.rules.terms import MAX_ROUNDS
from saratoga._tournaments.rules.tournament import Correction, Field
from saratoga._tournaments.service import Tournaments
from saratoga._tournaments.store import TournamentEdit
from saratoga_engine import phrase

routes = Routes()

_NUMBERS = {str(number): number for number in range(1, MAX_ROUNDS + 1)}


def _round_number(request: web.Request) -> int:
    if (number := _NUMBERS.get(request.match_info["round"])) is None:
        raise NotFound(phrase("Rounds are numbered from 1 to {limit}.", limit=MAX_ROUNDS))
    return number


_Round = Annotated[int, _round_number]


@routes("PUT /api/tournaments/{id}/rounds/{round}/time")
async def add_time(
    tournaments: Tournaments, tournament: Organised, number: _Round, wish: Body[wire.AddedTime]
) -> None:
    await tournaments.add_time(tournament.id, number, wish.added_s)


@routes("PUT /api/tournaments/{id}/rounds/{round}/void")
async def void_round(
    tournaments: Tournaments,
    names: NameFilter,
    tournament: Organised,
    number: _Round,
    wish: Body[wire.NewVoid],
) -> None:
    reason = names.of_reason(wish.reason)
    await tournaments.amend(
        tournament.id, lambda edit, _: amendments.void(edit.tournament, number, reason, edit.now)
    )


@routes("DELETE /api/tournaments/{id}/rounds/{round}/void")
async def restore_round(tournaments: Tournaments, tournament: Organised, number: _Round) -> None:
    await tournaments.amend(
        tournament.id, lambda edit, _: amendments.restore(edit.tournament, number)
    )


@routes("PUT /api/tournaments/{id}/rounds/{round}/points/{player}")
async def correct_points(
    request: web.Request,
    tournaments: Tournaments,
    names: NameFilter,
    tournament: Organised,
    number: _Round,
    wish: Body[wire.NewCorrection],
) -> None:
    def correct(edit: TournamentEdit, field: Field) -> None:
        if player_id not in field.players:
            raise NotFound("That player is not in this tournament.")
        correction = Correction(number, player_id, wish.points, reason, edit.now)
        amendments.correct(edit.tournament, correction)

    player_id = request.match_info["player"]
    reason = names.of_reason(wish.reason)
    await tournaments.amend(tournament.id, correct)


@routes("DELETE /api/tournaments/{id}/rounds/{round}/points/{player}")
async def undo_correction(
    request: web.Request, tournaments: Tournaments, tournament: Organised, number: _Round
) -> None:
    player_id = request.match_info["player"]
    await tournaments.amend(
        tournament.id, lambda edit, _: amendments.uncorrect(edit.tournament, number, player_id)
    )
