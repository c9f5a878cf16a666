"""Routes for a club itself: its settings, its invite and its roster."""

from typing import NamedTuple

from aiohttp import web

from saratoga._base.errors import BadMessage
from saratoga._base.limits import Rate
from saratoga._domain import club as rules
from saratoga._domain.club import MAX_CLUB_NAME_LENGTH, Club, Member
from saratoga._domain.local_time import known_zone, local_day
from saratoga._domain.names import clean_name
from saratoga._domain.race import Player
from saratoga._http.qr import qr_code
from saratoga._http.requests import (
    answer,
    app_of,
    body_of,
    caller,
    known_game,
    spend_shared,
    spreadsheet,
    token_of,
    wants_csv,
)
from saratoga._protocol.answers import Done
from saratoga._protocol.clubs import (
    ClubInvitation,
    ClubInvite,
    ClubView,
    CreatedClub,
)
from saratoga._protocol.clubs_bodies import ClubChanges, JoinClub, MemberChanges, NewClub
from saratoga._store.clubs import ClubEdit

routes = web.RouteTableDef()

CLUBS_OF_A_FOUNDER = Rate(10, 1 / 3600, "new clubs")
CLUBS_OF_A_NETWORK = Rate(40, 1 / 600, "new clubs from your network")


class Visit(NamedTuple):
    club: Club
    player: Player
    member: Member


async def visit(request: web.Request) -> Visit:
    """The club in the path, if the caller is in it."""
    app = app_of(request)
    club = await app.clubs.get(request.match_info["id"])
    return Visit(club, *await app.access.identify(club.id, token_of(request)))


async def organiser_visit(request: web.Request) -> Visit:
    found = await visit(request)
    rules.check_organiser(found.member)
    return found


async def _invited_to(request: web.Request) -> Club:
    club = await app_of(request).clubs.get(request.match_info["id"])
    club.check_invite(request.query.get("invite", ""))
    return club


@routes.post("/api/clubs")
async def create_club(request: web.Request) -> web.Response:
    app, player, wish = app_of(request), await caller(request), await body_of(request, NewClub)
    name, game = clean_name(wish.name, MAX_CLUB_NAME_LENGTH), known_game(wish.game, BadMessage)
    time_zone = known_zone(wish.time_zone)
    await app.quotas.spend(CLUBS_OF_A_FOUNDER, player.id)
    await spend_shared(request, CLUBS_OF_A_NETWORK)
    club = await app.clubs.create(player, name, game, time_zone)
    return answer(CreatedClub(club.id, club.invite), 201)


@routes.get("/api/clubs/{id}")
async def one_club(request: web.Request) -> web.Response:
    app, (club, player, member) = app_of(request), await visit(request)
    as_csv, read = wants_csv(request), await app.clubs.read(club.id)
    members = await app.clubs.members(read.roster)
    if as_csv:
        rows = (
            [m.name, m.tag, m.organiser, local_day(m.joined_at, club.time_zone)] for m in members
        )
        return spreadsheet(f"club-{club.id}-members", ["name", "tag", "organiser", "joined"], rows)
    today = await app.club_dailies.today(club, player.id, read.now)
    summary = (club.id, club.name, club.game, club.time_zone, today)
    invite = club.invite if member.organiser else None
    return answer(ClubView(*summary, members, invite, club.created_at, read.now))


@routes.patch("/api/clubs/{id}")
async def edit_club(request: web.Request) -> web.Response:
    (club, player, _), wish = await organiser_visit(request), await body_of(request, ClubChanges)

    def change(edit: ClubEdit) -> None:
        if wish.name is not None:
            edit.club.name = clean_name(wish.name, MAX_CLUB_NAME_LENGTH)
        if wish.game is not None:
            edit.club.game = known_game(wish.game, BadMessage)
        if wish.time_zone is not None:
            edit.club.move_to(known_zone(wish.time_zone), edit.now)

    await app_of(request).clubs.organise(club.id, player.id, change)
    return answer(Done())


@routes.delete("/api/clubs/{id}")
async def delete_club(request: web.Request) -> web.Response:
    await app_of(request).clubs.delete((await organiser_visit(request)).club.id)
    return answer(Done())


@routes.get("/api/clubs/{id}/invite")
async def invitation(request: web.Request) -> web.Response:
    club = await _invited_to(request)
    size = await app_of(request).store.clubs.size(club.id)
    return answer(ClubInvitation(club.id, club.name, club.game, size))


@routes.get("/api/clubs/{id}/qr.svg")
async def invite_code(request: web.Request) -> web.Response:
    club = await _invited_to(request)
    return qr_code(request, f"/c/{club.id}?invite={club.invite}")


@routes.post("/api/clubs/{id}/invite")
async def replace_invite(request: web.Request) -> web.Response:
    club, player, _ = await visit(request)
    club = await app_of(request).clubs.organise(
        club.id, player.id, lambda edit: edit.club.replace_invite()
    )
    return answer(ClubInvite(club.invite))


@routes.post("/api/clubs/{id}/join")
async def join_club(request: web.Request) -> web.Response:
    player, wish = await caller(request), await body_of(request, JoinClub)
    await app_of(request).clubs.join(request.match_info["id"], player, wish.invite)
    return answer(Done())


@routes.patch("/api/clubs/{id}/members/{player}")
async def appoint(request: web.Request) -> web.Response:
    (club, player, _), wish = await visit(request), await body_of(request, MemberChanges)

    def change(edit: ClubEdit) -> None:
        rules.appoint(edit.roster, request.match_info["player"], organiser=wish.organiser)

    await app_of(request).clubs.organise(club.id, player.id, change)
    return answer(Done())


@routes.delete("/api/clubs/{id}/members/{player}")
async def remove_member(request: web.Request) -> web.Response:
    club, player, _ = await visit(request)
    await app_of(request).clubs.remove(club.id, player.id, request.match_info["player"])
    return answer(Done())
