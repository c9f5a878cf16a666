"""Routes for a club's tournaments, and for the list of a member's clubs with what is next."""

from aiohttp import web

from saratoga._app.club_events import next_tournament_of, terms_of
from saratoga._base.errors import BadMessage
from saratoga._base.tasks import run_all
from saratoga._domain.club import Club, Weekly
from saratoga._http.clubs import organiser_visit, visit
from saratoga._http.requests import answer, app_of, body_of, caller, page_of, spend_shared
from saratoga._http.tournaments import CHANGES, TOURNAMENTS_OF_A_PLAYER, TOURNAMENTS_OF_AN_ADDRESS
from saratoga._protocol.answers import Created, Done
from saratoga._protocol.club_events import (
    ClubList,
    ClubTournaments,
    OwnClub,
    ScreenToken,
    WeeklyView,
)
from saratoga._protocol.tournament_bodies import NewTournament, TournamentChanges

routes = web.RouteTableDef()


@routes.get("/api/clubs")
async def own_clubs(request: web.Request) -> web.Response:
    app, player = app_of(request), await caller(request)
    now = await app.store.database.now()

    async def describe(club: Club) -> OwnClub:
        today = await app.club_dailies.today(club, player.id, now)
        event = next(iter(await app.club_events.upcoming(club.id)), None)
        return OwnClub(club.id, club.name, club.game, club.time_zone, today, event)

    clubs = sorted(await app.clubs.of(player.id), key=lambda club: club.name.casefold())
    return answer(ClubList(await run_all(map(describe, clubs)), now))


@routes.get("/api/clubs/{id}/tournaments")
async def tournaments(request: web.Request) -> web.Response:
    events, club = app_of(request).club_events, (await visit(request)).club
    upcoming, weekly = await events.upcoming(club.id), list(map(_weekly_view, club.weeklies))
    return answer(ClubTournaments(upcoming, weekly, *await events.past(club.id, *page_of(request))))


def _weekly_view(weekly: Weekly) -> WeeklyView:
    terms, when = terms_of(weekly), (weekly.weekday, weekly.time, weekly.starts_at)
    return WeeklyView(weekly.id, terms.name, *when, next_tournament_of(weekly), terms)


@routes.post("/api/clubs/{id}/weekly")
async def repeat_weekly(request: web.Request) -> web.Response:
    app, (club, player, _) = app_of(request), await organiser_visit(request)
    wish = await body_of(request, NewTournament)
    if wish.club not in (None, club.id):
        raise BadMessage("The body names another club.")
    wish.club = club.id
    terms = app.tournaments.terms_of(wish, await app.store.database.now())
    await app.quotas.spend(TOURNAMENTS_OF_A_PLAYER, player.id)
    await spend_shared(request, TOURNAMENTS_OF_AN_ADDRESS)
    return answer(Created(await app.club_events.repeat_weekly(club.id, player.id, terms)), 201)


@routes.patch("/api/clubs/{id}/weekly/{weekly}")
async def edit_weekly(request: web.Request) -> web.Response:
    app, (club, player, _) = app_of(request), await organiser_visit(request)
    changes = await body_of(request, TournamentChanges)
    app.limits.spend(CHANGES, player.id)
    if isinstance(changes.starts_at, int):  # A new time can announce a new tournament.
        await app.quotas.spend(TOURNAMENTS_OF_A_PLAYER, player.id)
    await app.club_events.edit_weekly(club, player.id, request.match_info["weekly"], changes)
    return answer(Done())


@routes.delete("/api/clubs/{id}/weekly/{weekly}")
async def stop_weekly(request: web.Request) -> web.Response:
    club, player, _ = await visit(request)
    await app_of(request).club_events.stop_weekly(club.id, player.id, request.match_info["weekly"])
    return answer(Done())


@routes.post("/api/clubs/{id}/screens/{tournament}")
async def screen_token(request: web.Request) -> web.Response:
    access, club = app_of(request).access, (await organiser_visit(request)).club
    return answer(ScreenToken(await access.screen_token(club.id, request.match_info["tournament"])))


@routes.delete("/api/clubs/{id}/screens/{tournament}")
async def revoke_screen(request: web.Request) -> web.Response:
    club = (await organiser_visit(request)).club
    await app_of(request).store.clubs.revoke_screen(club.id, request.match_info["tournament"])
    return answer(Done())
