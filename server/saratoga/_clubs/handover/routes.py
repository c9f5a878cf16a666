"""Routes that move a membership to a new device, and that merge two members."""

from base64 import b64encode

from aiohttp import web

from saratoga._clubs.handover.service import Handovers
from saratoga._clubs.handover.wire import MergePreview, MergeWish, MovedAway, MoveOffer
from saratoga._clubs.routes.clubs import AsOrganiser
from saratoga._platform.http.parameters import PathId, Text, qr_picture
from saratoga._platform.http.requests import invite_origin, origin_of
from saratoga._platform.http.routing import Body, Routes
from saratoga._platform.ids import is_id
from saratoga._platform.limits import Rate
from saratoga._platform.quotas import Quotas
from saratoga._players.parameters import Caller, Visitor
from saratoga._players.wire import DeviceLink, TypedCode
from saratoga._tournaments.service import Tournaments

routes = Routes()

HANDOVERS = Rate(60, 1 / 60, "codes and merges in this club")


@routes("POST /api/clubs/{id}/members/{player}/code", status=201)
async def create_move_code(
    request: web.Request, handovers: Handovers, quotas: Quotas, visit: AsOrganiser
) -> DeviceLink:
    club_id, member_id = visit.club.id, request.match_info["player"]
    await quotas.spend(HANDOVERS, club_id)
    code, expires_at = await handovers.make_code(club_id, visit.player.id, member_id)
    url = f"{invite_origin(request) or origin_of(request)}/move/{club_id}#{code}"
    picture = "data:image/svg+xml;base64," + b64encode(qr_picture(request, url)).decode()
    return DeviceLink(code, url, picture, expires_at)


@routes("DELETE /api/clubs/{id}/members/{player}/code")
async def withdraw_move_code(
    request: web.Request, handovers: Handovers, visit: AsOrganiser
) -> None:
    await handovers.withdraw_code(visit.club.id, visit.player.id, request.match_info["player"])


# A code travels in bodies, and never in a URL that a server could log.
@routes("POST /api/clubs/{id}/move/preview")
async def preview_move(
    handovers: Handovers, club_id: PathId, reader: Visitor, wish: Body[TypedCode]
) -> MoveOffer:
    return await handovers.offer(club_id, wish.code, reader.id if reader else "")


@routes("POST /api/clubs/{id}/move")
async def take_membership(
    handovers: Handovers, club_id: PathId, player: Caller, wish: Body[TypedCode]
) -> None:
    await handovers.take(club_id, wish.code, player.id)


@routes("GET /api/clubs/{id}/members/{player}/merge")
async def preview_merge(
    request: web.Request, handovers: Handovers, visit: AsOrganiser, into: Text = ""
) -> MergePreview:
    return await handovers.preview(visit.club.id, request.match_info["player"], into)


@routes("POST /api/clubs/{id}/members/{player}/merge")
async def merge_members(
    request: web.Request,
    handovers: Handovers,
    quotas: Quotas,
    visit: AsOrganiser,
    wish: Body[MergeWish],
) -> None:
    await quotas.spend(HANDOVERS, visit.club.id)
    await handovers.merge(visit.club.id, visit.player.id, request.match_info["player"], wish.into)


@routes("GET /api/me/moved")
async def get_moved(
    handovers: Handovers,
    tournaments: Tournaments,
    player: Caller,
    club: Text = "",
    tournament: Text = "",
) -> MovedAway:
    if edit := await tournaments.stored.read(tournament):
        club = edit.tournament.terms.club or ""
    return MovedAway(await handovers.moved_at(club, player.id) if is_id(club) else None)
