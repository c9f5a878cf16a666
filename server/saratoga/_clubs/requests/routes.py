"""Routes for asking to join. A guest goes by the tournament's id, and is not told the club's."""

from typing import Annotated

from aiohttp import web

from saratoga._clubs.requests.service import JoinRequests
from saratoga._clubs.requests.wire import JoinApproval, JoinRequestList, OwnJoinRequest
from saratoga._clubs.routes.clubs import AsOrganiser
from saratoga._platform.http.parameters import PathId
from saratoga._platform.http.requests import spend_shared
from saratoga._platform.http.routing import Routes
from saratoga._platform.limits import Rate
from saratoga._platform.quotas import Quotas
from saratoga._players.parameters import Caller, Visitor
from saratoga._tournaments.service import Tournaments
from saratoga._tournaments.store import TournamentEdit

routes = Routes()

REQUESTS_OF_A_PLAYER = Rate(5, 1 / 1800, "requests to join")
REQUESTS_OF_A_NETWORK = Rate(60, 1 / 300, "requests to join from your network")


async def _event(tournaments: Tournaments, tournament_id: PathId) -> TournamentEdit:
    return await tournaments.read(tournament_id)


_Event = Annotated[TournamentEdit, _event]  # The caller may have no right to see it.


@routes("GET /api/tournaments/{id}/request")
async def get_own_join_request(
    requests: JoinRequests, event: _Event, player: Visitor
) -> OwnJoinRequest:
    return await requests.own(event, player)


@routes("POST /api/tournaments/{id}/request")
async def ask_to_join(
    request: web.Request, requests: JoinRequests, quotas: Quotas, player: Caller, event: _Event
) -> OwnJoinRequest:
    await quotas.spend(REQUESTS_OF_A_PLAYER, player.id)
    await spend_shared(request, REQUESTS_OF_A_NETWORK)
    await requests.ask(event, player.id)
    return await requests.own(event, player)


@routes("DELETE /api/tournaments/{id}/request")
async def withdraw_join_request(requests: JoinRequests, player: Caller, event: _Event) -> None:
    if club_id := event.tournament.terms.club:
        await requests.withdraw(club_id, player.id, event.now)


@routes("GET /api/clubs/{id}/requests")
async def list_join_requests(requests: JoinRequests, visit: AsOrganiser) -> JoinRequestList:
    return JoinRequestList(await requests.waiting(visit.club))


@routes("POST /api/clubs/{id}/requests/{player}")
async def approve_join_request(
    request: web.Request, requests: JoinRequests, visit: AsOrganiser
) -> JoinApproval:
    guest = request.match_info["player"]
    return JoinApproval(await requests.approve(visit.club.id, visit.player.id, guest))


@routes("DELETE /api/clubs/{id}/requests/{player}")
async def decline_join_request(
    request: web.Request, requests: JoinRequests, visit: AsOrganiser
) -> None:
    await requests.decline(visit.club.id, visit.player.id, request.match_info["player"])
