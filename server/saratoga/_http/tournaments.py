"""Routes for tournaments."""

from functools import partial

from aiohttp import hdrs, web
from msgspec.structs import asdict

from saratoga._app.tournament_rounds import NoSuchTournament
from saratoga._app.tournament_tables import Table
from saratoga._base.errors import Forbidden, NotFound
from saratoga._base.ids import is_id
from saratoga._base.limits import RENDERINGS, Rate
from saratoga._domain.tournament import Tournament
from saratoga._http.qr import qr_code
from saratoga._http.requests import (
    SOCKETS,
    address_of,
    answer,
    app_of,
    body_of,
    caller,
    caller_if_known,
    origin_of,
    page_of,
    spend,
    spend_shared,
    spreadsheet,
    token_of,
    wants_csv,
    whole_number,
)
from saratoga._protocol.answers import Created, Done
from saratoga._protocol.calendar import calendar_file
from saratoga._protocol.tournament_bodies import NewOrganiser, NewTournament, TournamentChanges
from saratoga._protocol.tournaments import TournamentAnswer, TournamentList
from saratoga._realtime.tournaments import Follower
from saratoga._store.tournaments import TournamentEdit

routes = web.RouteTableDef()

_DAY_S = 86_400
TOURNAMENTS_OF_A_PLAYER = Rate(20, 20 / _DAY_S, "new tournaments")
TOURNAMENTS_OF_AN_ADDRESS = Rate(60, 60 / _DAY_S, "new tournaments from your network")
# Each is pushed to everyone who follows the tournament.
CHANGES = Rate(120, 1, "changes to tournaments")


async def _read(request: web.Request) -> TournamentEdit:
    """The tournament in the path, if the caller may know of it."""
    app = app_of(request)
    edit = await app.tournaments.read(request.match_info["id"])
    await app.access.check_club(edit.tournament.terms.club, edit.tournament.id, token_of(request))
    return edit


async def _organised(request: web.Request) -> Tournament:
    app, player, edit = app_of(request), await caller(request), await _read(request)
    if not await app.tournaments.is_organiser(edit.tournament, player.id):
        raise Forbidden("Only an organiser of this tournament can do that.")
    app.limits.spend(CHANGES, player.id)
    return edit.tournament


@routes.post("/api/tournaments")
async def create(request: web.Request) -> web.Response:
    app, player = app_of(request), await caller(request)
    wish = await body_of(request, NewTournament)
    terms = app.tournaments.terms_of(wish, await app.store.database.now())
    if terms.club is not None and not await app.tournaments.organises_club(terms.club, player.id):
        raise Forbidden("Only an organiser of that club can hold a tournament in it.")
    await app.quotas.spend(TOURNAMENTS_OF_A_PLAYER, player.id)
    await spend_shared(request, TOURNAMENTS_OF_AN_ADDRESS)
    return answer(Created(await app.tournaments.create(terms, player.id)), 201)


@routes.get("/api/tournaments")
async def public(request: web.Request) -> web.Response:
    app = app_of(request)
    now = await app.store.database.now()
    return answer(TournamentList(await app.tournaments.lists.public(now, one_each=True), now))


@routes.get("/api/me/tournaments")
async def own(request: web.Request) -> web.Response:
    app, player = app_of(request), await caller(request)
    now = app.store.database.estimated_now()
    return answer(await app.tournaments.lists.of_player(player.id, *page_of(request), now))


@routes.get("/api/tournaments/{id}")
async def one(request: web.Request) -> web.Response:
    tournaments, page, as_csv = app_of(request).tournaments, page_of(request), wants_csv(request)
    table = await tournaments.tables.get(await _read(request))
    if as_csv:
        spend(request, RENDERINGS)
        return _as_spreadsheet(table)
    player = await caller_if_known(request)
    reader = player.id if player else None
    organising = await tournaments.is_organiser(table.tournament, reader)
    fields = asdict(table.view(*page))
    return answer(TournamentAnswer(**fields, you=table.row_of(reader), organising=organising))


def _as_spreadsheet(table: Table) -> web.Response:
    survived = ["survived"] if table.tournament.is_knockout else []
    header = ["rank", "player", "name", "tag", "points", "wins", "time_ms", "out", *survived]
    rounds = [f"round_{round_.id}" for round_ in table.tournament.scored_rounds]
    rows = ([*(getattr(row, name) for name in header), *row.rounds] for row in table.rows)
    return spreadsheet(f"tournament-{table.tournament.id}", header + rounds, rows)


@routes.get("/api/tournaments/{id}/calendar.ics")
async def calendar(request: web.Request) -> web.Response:
    edit = await _read(request)
    if edit.tournament.terms.starts_at is None:
        raise NotFound("This tournament has no scheduled start.")
    spend(request, RENDERINGS)
    url = f"{origin_of(request)}/t/{edit.tournament.id}"
    body = calendar_file(edit.tournament, edit.entrants, url)
    headers = {hdrs.CONTENT_DISPOSITION: 'attachment; filename="tournament.ics"'}
    return web.Response(body=body, content_type="text/calendar", charset="utf-8", headers=headers)


@routes.get("/api/tournaments/{id}/qr.svg")
async def invite_code(request: web.Request) -> web.Response:
    if not is_id(tournament_id := request.match_info["id"]):
        raise NoSuchTournament
    return qr_code(request, f"/t/{tournament_id}")


@routes.post("/api/tournaments/{id}/{action:join|leave}")
async def join_or_leave(request: web.Request) -> web.Response:
    app, player, edit = app_of(request), await caller(request), await _read(request)
    app.limits.spend(CHANGES, player.id)
    if request.match_info["action"] == "join":
        await app.tournaments.join(edit.tournament, player)
    else:
        await app.tournaments.withdraw(edit.tournament.id, player.id)
    return answer(Done())


@routes.post("/api/tournaments/{id}/{action:start|end-round|pause|resume|cancel}")
async def direct(request: web.Request) -> web.Response:
    tournaments, tournament = app_of(request).tournaments, await _organised(request)
    match request.match_info["action"]:
        case "start":
            await tournaments.start(tournament.id)
        case "end-round":
            await tournaments.end_round(tournament.id, whole_number(request, "round", 0) or None)
        case "cancel":
            await tournaments.cancel(tournament.id)
        case action:
            await tournaments.set_paused(tournament.id, action == "pause")
    return answer(Done())


@routes.patch("/api/tournaments/{id}")
async def change(request: web.Request) -> web.Response:
    tournament, changes = await _organised(request), await body_of(request, TournamentChanges)
    await app_of(request).tournaments.edit(tournament.id, changes)
    return answer(Done())


@routes.delete("/api/tournaments/{id}/players/{player}")
async def remove(request: web.Request) -> web.Response:
    tournament = await _organised(request)
    await app_of(request).tournaments.remove(tournament.id, request.match_info["player"])
    return answer(Done())


@routes.post("/api/tournaments/{id}/organisers")
async def add_organiser(request: web.Request) -> web.Response:
    tournament, wish = await _organised(request), await body_of(request, NewOrganiser)
    await app_of(request).tournaments.add_organiser(tournament, wish.player)
    return answer(Done())


@routes.get("/ws/tournaments/{id}", allow_head=False)
async def socket(request: web.Request) -> web.StreamResponse:
    sockets = request.app[SOCKETS]
    connect = partial(Follower, sockets.tournaments, request.match_info["id"])
    return await sockets.transport.serve(request, address_of(request), connect)
