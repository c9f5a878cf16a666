"""Routes for tournaments."""

from functools import partial
from typing import Annotated

from aiohttp import hdrs, web
from msgspec import UNSET
from msgspec.structs import asdict

from saratoga._platform.errors import Forbidden, NotFound
from saratoga._platform.http.parameters import (
    EstimatedNow,
    Flag,
    Now,
    Origin,
    Page,
    PathId,
    Picture,
    Spreadsheet,
    Token,
    WantsCsv,
    Whole,
    qr_code,
)
from saratoga._platform.http.requests import QUOTAS, address_of, origin_of, spend, spend_shared
from saratoga._platform.http.routing import Body, Routes
from saratoga._platform.ids import is_id
from saratoga._platform.limits import RENDERINGS, Limits, Rate
from saratoga._platform.sockets.inbox import Socket
from saratoga._platform.sockets.transport import Transport
from saratoga._platform.wire import Created
from saratoga._players.names.filter import NameFilter
from saratoga._players.parameters import Caller, Visitor
from saratoga._players.rules import Player
from saratoga._races.access import Access
from saratoga._tournaments import wire
from saratoga._tournaments.calendar import calendar_file
from saratoga._tournaments.following import Follower
from saratoga._tournaments.rounds import NoSuchTournament
from saratoga._tournaments.rules.teams import clean_teams
from saratoga._tournaments.rules.terms import NewTournament
from saratoga._tournaments.rules.tournament import MAX_NAME_LENGTH, Tournament
from saratoga._tournaments.service import Tournaments
from saratoga._tournaments.sockets import TournamentRooms
from saratoga._tournaments.spreadsheet import tournament_sheet
from saratoga._tournaments.store import TournamentEdit

routes = Routes()

_DAY_S = 86_400
TOURNAMENTS_OF_A_PLAYER = Rate(20, 20 / _DAY_S, "new tournaments")
TOURNAMENTS_OF_AN_ADDRESS = Rate(60, 60 / _DAY_S, "new tournaments from your network")
# Limited because each change is pushed to everyone who follows the tournament.
CHANGES = Rate(120, 1, "changes to tournaments")


async def _visible(
    tournaments: Tournaments, access: Access, tournament_id: PathId, token: Token
) -> TournamentEdit:
    edit = await tournaments.read(tournament_id)
    await access.check_club(edit.tournament.terms.club, tournament_id, token)
    return edit


Visible = Annotated[TournamentEdit, _visible]  # Refused unless the caller may know of it.


async def _own(tournaments: Tournaments, player: Caller, edit: Visible) -> Tournament:
    if not await tournaments.is_organiser(edit.tournament, player.id):
        raise Forbidden("Only an organiser of this tournament can do that.")
    return edit.tournament


Own = Annotated[Tournament, _own]  # Refused unless the caller organises it.


def _organised(limits: Limits, player: Caller, tournament: Own) -> Tournament:
    limits.spend(CHANGES, player.id)
    return tournament


Organised = Annotated[Tournament, _organised]  # Likewise, and charged as a change.


def _new_tournament(names: NameFilter, wish: Body[NewTournament]) -> NewTournament:
    names.of_event(wish.name, MAX_NAME_LENGTH)
    clean_teams(wish.teams or (), names.of_event)
    return wish


Proposal = Annotated[NewTournament, _new_tournament]  # The body, once its names have passed.


def check_new_name(names: NameFilter, changes: wire.TournamentChanges, current: str) -> None:
    if changes.name is not UNSET:
        names.of_event(changes.name, MAX_NAME_LENGTH, current)
    clean_teams(changes.teams or (), names.of_event)


async def charge_for_tournament(request: web.Request, player: Player) -> None:
    await request.app[QUOTAS].spend(TOURNAMENTS_OF_A_PLAYER, player.id)
    await spend_shared(request, TOURNAMENTS_OF_AN_ADDRESS)


@routes("POST /api/tournaments", status=201)
async def create_tournament(
    request: web.Request,
    tournaments: Tournaments,
    access: Access,
    player: Caller,
    wish: Proposal,
    now: Now,
) -> Created:
    terms = tournaments.terms_of(wish, now)
    if terms.club is not None and not await access.is_organiser(terms.club, player.id):
        raise Forbidden("Only an organiser of that club can hold a tournament in it.")
    await charge_for_tournament(request, player)
    return Created(await tournaments.create(terms, player.id))


@routes("GET /api/tournaments")
async def list_public_tournaments(tournaments: Tournaments, now: Now) -> wire.TournamentList:
    return wire.TournamentList(await tournaments.lists.public(now, one_each=True), now)


@routes("GET /api/me/tournaments")
async def list_own_tournaments(
    tournaments: Tournaments, player: Caller, page: Page, now: EstimatedNow
) -> wire.OwnTournaments:
    return await tournaments.lists.of_player(player.id, *page, now)


@routes("GET /api/tournaments/{id}")
async def get_tournament(
    request: web.Request,
    tournaments: Tournaments,
    access: Access,
    page: Page,
    as_csv: WantsCsv,
    edit: Visible,
    player: Visitor,
    teams: Flag = False,
) -> wire.TournamentAnswer | Spreadsheet:
    table = await tournaments.tables.get(edit)
    if as_csv:
        spend(request, RENDERINGS)
        return await tournament_sheet(table, access, edit.now, teams=teams)
    reader = player.id if player else None
    organising = await tournaments.is_organiser(table.tournament, reader)
    fields = asdict(table.view(*page))
    return wire.TournamentAnswer(**fields, you=table.row_of(reader), organising=organising)


@routes("GET /api/tournaments/{id}/calendar.ics")
async def get_tournament_calendar(
    request: web.Request, edit: Visible
) -> Annotated[web.Response, "text/calendar"]:
    if edit.tournament.terms.starts_at is None:
        raise NotFound("This tournament has no scheduled start.")
    spend(request, RENDERINGS)
    url = f"{origin_of(request)}/t/{edit.tournament.id}"
    body = calendar_file(edit.tournament, edit.entrants, url)
    headers = {hdrs.CONTENT_DISPOSITION: 'attachment; filename="tournament.ics"'}
    return web.Response(body=body, content_type="text/calendar", charset="utf-8", headers=headers)


@routes("GET /api/tournaments/{id}/qr.svg")
async def get_tournament_qr_code(
    request: web.Request, tournament_id: PathId, origin: Origin
) -> Picture:
    if not is_id(tournament_id):
        raise NoSuchTournament
    return qr_code(request, f"{origin}/t/{tournament_id}")


@routes("POST /api/tournaments/{id}/join")
async def join_tournament(
    tournaments: Tournaments,
    limits: Limits,
    player: Caller,
    edit: Visible,
    wish: Body[wire.JoinTournament],
) -> None:
    limits.spend(CHANGES, player.id)
    await tournaments.entrants.join(edit.tournament, player, wish.team)


@routes("POST /api/tournaments/{id}/leave")
async def leave_tournament(
    tournaments: Tournaments, limits: Limits, player: Caller, edit: Visible
) -> None:
    limits.spend(CHANGES, player.id)
    await tournaments.entrants.withdraw(edit.tournament.id, player.id)


@routes("POST /api/tournaments/{id}/start")
async def start_tournament(tournaments: Tournaments, tournament: Organised) -> None:
    await tournaments.start(tournament.id)


@routes("POST /api/tournaments/{id}/end-round")
async def end_round(tournaments: Tournaments, tournament: Organised, round: Whole = 0) -> None:
    await tournaments.end_round(tournament.id, round or None)


@routes("POST /api/tournaments/{id}/pause")
async def pause_tournament(tournaments: Tournaments, tournament: Organised) -> None:
    await tournaments.set_paused(tournament.id, True)


@routes("POST /api/tournaments/{id}/resume")
async def resume_tournament(tournaments: Tournaments, tournament: Organised) -> None:
    await tournaments.set_paused(tournament.id, False)


@routes("POST /api/tournaments/{id}/cancel")
async def cancel_tournament(tournaments: Tournaments, tournament: Organised) -> None:
    await tournaments.cancel(tournament.id)


@routes("PATCH /api/tournaments/{id}")
async def edit_tournament(
    tournaments: Tournaments,
    limits: Limits,
    names: NameFilter,
    player: Caller,
    tournament: Own,
    changes: Body[wire.TournamentChanges],
) -> None:
    check_new_name(names, changes, tournament.terms.name)
    limits.spend(CHANGES, player.id)
    await tournaments.edit(tournament.id, changes)


@routes("PATCH /api/tournaments/{id}/players/{player}")
async def move_entrant(
    request: web.Request,
    tournaments: Tournaments,
    tournament: Organised,
    wish: Body[wire.EntrantChanges],
) -> None:
    await tournaments.entrants.move(tournament.id, request.match_info["player"], wish.team)


@routes("DELETE /api/tournaments/{id}/players/{player}")
async def remove_entrant(
    request: web.Request, tournaments: Tournaments, tournament: Organised
) -> None:
    await tournaments.entrants.remove(tournament.id, request.match_info["player"])


@routes("POST /api/tournaments/{id}/organisers")
async def add_organiser(
    tournaments: Tournaments, tournament: Organised, wish: Body[wire.NewOrganiser]
) -> None:
    await tournaments.add_organiser(tournament, wish.player)


@routes("GET /ws/tournaments/{id}")
async def open_tournament_socket(
    request: web.Request, transport: Transport, rooms: TournamentRooms, tournament_id: PathId
) -> Socket:
    connect = partial(Follower, rooms, tournament_id)
    return await transport.serve(request, address_of(request), connect)
