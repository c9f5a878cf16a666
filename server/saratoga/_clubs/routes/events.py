"""Routes for a club's tournaments, and for the list of a member's clubs with what is next."""

from aiohttp import web

from saratoga._clubs.access import ClubAccess
from saratoga._clubs.dailies import ClubDailies
from saratoga._clubs.events import ClubEvents, terms_of
from saratoga._clubs.routes.clubs import AsMember, AsOrganiser
from saratoga._clubs.rules.club import Club
from saratoga._clubs.service import Clubs
from saratoga._clubs.store.clubs import ClubStore
from saratoga._clubs.wire import ClubList, ClubTournaments, OwnClub, ScreenToken
from saratoga._platform.errors import BadMessage
from saratoga._platform.http.parameters import Now, Page
from saratoga._platform.http.routing import Body, Routes
from saratoga._platform.limits import Limits
from saratoga._platform.quotas import Quotas
from saratoga._platform.tasks import run_all
from saratoga._platform.wire import Created
from saratoga._players.names.filter import NameFilter
from saratoga._players.parameters import Caller
from saratoga._tournaments.routes import (
    CHANGES,
    TOURNAMENTS_OF_A_PLAYER,
    Proposal,
    charge_for_tournament,
    check_new_name,
)
from saratoga._tournaments.service import Tournaments
from saratoga._tournaments.wire import TournamentChanges

routes = Routes()


@routes("GET /api/clubs")
async def list_own_clubs(
    clubs: Clubs, dailies: ClubDailies, events: ClubEvents, player: Caller, now: Now
) -> ClubList:
    async def describe(club: Club) -> OwnClub:
        today = await dailies.today(club, player.id, now)
        event = next(iter(await events.upcoming(club.id)), None)
        return OwnClub(club.id, club.name, club.game, club.time_zone, today, event, club.notice)

    own = sorted(await clubs.of(player.id), key=lambda club: club.name.casefold())
    return ClubList(await run_all(map(describe, own)), now)


@routes("GET /api/clubs/{id}/tournaments")
async def list_club_tournaments(events: ClubEvents, visit: AsMember, page: Page) -> ClubTournaments:
    return await events.page(visit.club, *page)


@routes("POST /api/clubs/{id}/weekly", status=201)
async def create_weekly(
    request: web.Request,
    tournaments: Tournaments,
    events: ClubEvents,
    visit: AsOrganiser,
    wish: Proposal,
    now: Now,
) -> Created:
    club, player, _ = visit
    if wish.club not in (None, club.id):
        raise BadMessage("The body names another club.")
    wish.club = club.id
    terms = tournaments.terms_of(wish, now)
    await charge_for_tournament(request, player)
    return Created(await events.repeat_weekly(club.id, player.id, terms))


@routes("PATCH /api/clubs/{id}/weekly/{weekly}")
async def edit_weekly(
    request: web.Request,
    events: ClubEvents,
    limits: Limits,
    quotas: Quotas,
    names: NameFilter,
    visit: AsOrganiser,
    changes: Body[TournamentChanges],
) -> None:
    club, player, _ = visit
    weekly = club.weekly(request.match_info["weekly"])
    check_new_name(names, changes, terms_of(weekly).name)
    limits.spend(CHANGES, player.id)
    if isinstance(changes.starts_at, int):  # A new time can announce a new tournament.
        await quotas.spend(TOURNAMENTS_OF_A_PLAYER, player.id)
    await events.edit_weekly(club, player.id, weekly.id, changes)


@routes("DELETE /api/clubs/{id}/weekly/{weekly}")
async def stop_weekly(request: web.Request, events: ClubEvents, visit: AsMember) -> None:
    await events.stop_weekly(visit.club.id, visit.player.id, request.match_info["weekly"])


@routes("POST /api/clubs/{id}/screens/{tournament}")
async def get_screen_token(
    request: web.Request, access: ClubAccess, visit: AsOrganiser
) -> ScreenToken:
    return ScreenToken(await access.screen_token(visit.club.id, request.match_info["tournament"]))


@routes("DELETE /api/clubs/{id}/screens/{tournament}")
async def revoke_screen(request: web.Request, store: ClubStore, visit: AsOrganiser) -> None:
    await store.revoke_screen(visit.club.id, request.match_info["tournament"])
