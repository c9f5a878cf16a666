"""Routes for a club itself: its settings, its invite and its roster."""

from typing import Annotated, NamedTuple

from aiohttp import web
from msgspec import UNSET

from saratoga._clubs import wire
from saratoga._clubs.access import ClubAccess
from saratoga._clubs.dailies import ClubDailies
from saratoga._clubs.events import ClubEvents
from saratoga._clubs.rules import club as rules
from saratoga._clubs.rules.club import MAX_CLUB_NAME_LENGTH, Club, Member
from saratoga._clubs.rules.local_time import known_zone, local_day
from saratoga._clubs.service import Clubs
from saratoga._clubs.store.clubs import ClubEdit
from saratoga._clubs.store.news import NewsStore
from saratoga._platform.errors import BadMessage, Forbidden
from saratoga._platform.http.parameters import (
    NeededToken,
    Origin,
    PathId,
    Picture,
    Spreadsheet,
    Text,
    WantsCsv,
    qr_code,
    spreadsheet,
)
from saratoga._platform.http.requests import spend, spend_shared
from saratoga._platform.http.routing import Body, Routes
from saratoga._platform.ids import is_id
from saratoga._platform.limits import RENDERINGS, Rate
from saratoga._platform.quotas import Quotas
from saratoga._players.names.filter import NameFilter
from saratoga._players.parameters import Caller
from saratoga._players.rules import Player, clean_name
from saratoga._players.store.players import Players
from saratoga._races.rules.race import known_game

routes = Routes()

CLUBS_OF_A_FOUNDER = Rate(10, 1 / 3600, "new clubs")
CLUBS_OF_A_NETWORK = Rate(40, 1 / 600, "new clubs from your network")
NAME_CHECKS = Rate(200, 1 / 5, "checks of a name from your network")
NAMES_GIVEN = Rate(200, 1 / 5, "changes to members' names")


class Visit(NamedTuple):
    club: Club
    player: Player
    member: Member


async def _as_member(
    clubs: Clubs, access: ClubAccess, club_id: PathId, token: NeededToken
) -> Visit:
    return Visit(await clubs.get(club_id), *await access.identify(club_id, token))


AsMember = Annotated[Visit, _as_member]  # The club in the path, refused unless the caller is in it.


def _as_organiser(visit: AsMember) -> Visit:
    rules.check_organiser(visit.member)
    return visit


async def _invited(clubs: Clubs, club_id: PathId, invite: Text = "") -> Club:
    club = await clubs.get(club_id)
    club.check_invite(invite)
    return club


async def _news_count(news: NewsStore, club_id: PathId) -> int:
    return await news.count(club_id) if is_id(club_id) else 0


_NewsCount = Annotated[
    int, _news_count
]  # Take it before the club, or it may count more than that has.
AsOrganiser = Annotated[Visit, _as_organiser]
InvitedTo = Annotated[Club, _invited]


@routes("POST /api/clubs", status=201)
async def create_club(
    request: web.Request,
    clubs: Clubs,
    quotas: Quotas,
    names: NameFilter,
    player: Caller,
    wish: Body[wire.NewClub],
) -> wire.CreatedClub:
    name, game = names.of_event(wish.name, MAX_CLUB_NAME_LENGTH), known_game(wish.game, BadMessage)
    time_zone = known_zone(wish.time_zone)
    await quotas.spend(CLUBS_OF_A_FOUNDER, player.id)
    await spend_shared(request, CLUBS_OF_A_NETWORK)
    club = await clubs.create(
        player,
        name,
        game,
        time_zone,
        generated_names=wish.generated_names,
        difficulty=wish.difficulty,
    )
    return wire.CreatedClub(club.id, club.invite)


@routes("GET /api/clubs/{id}")
async def get_club(
    request: web.Request,
    clubs: Clubs,
    dailies: ClubDailies,
    players: Players,
    news: _NewsCount,
    visit: AsMember,
    as_csv: WantsCsv,
) -> wire.ClubView | Spreadsheet:
    club, player, member = visit
    read = await clubs.read(club.id)
    members = await players.shown(await clubs.members(read.roster), club.id)
    if as_csv:
        spend(request, RENDERINGS)
        zone, header = club.time_zone, ["Name", "Organiser", "Joined", "Tag", "Player ID"]
        rows = (
            [m.name, m.organiser, local_day(m.joined_at, zone), m.tag, m.player] for m in members
        )
        return spreadsheet(f"{club.name}, members, {local_day(read.now, zone)}", header, rows)
    today = await dailies.today(club, player.id, read.now)
    summary = (club.id, club.name, club.game, club.time_zone, today)
    invite = club.invite if member.organiser else None
    times = (club.created_at, read.now)
    return wire.ClubView(
        *summary, members, invite, club.generated_names, *times, news, club.notice, club.difficulty
    )


@routes("PATCH /api/clubs/{id}")
async def edit_club(
    clubs: Clubs,
    events: ClubEvents,
    names: NameFilter,
    visit: AsOrganiser,
    wish: Body[wire.ClubChanges],
) -> None:
    def change(edit: ClubEdit) -> None:
        if wish.name is not None:
            edit.club.name = names.of_event(wish.name, MAX_CLUB_NAME_LENGTH, edit.club.name)
        if wish.generated_names is not None:
            edit.club.generated_names = wish.generated_names
        if wish.notice is not UNSET:
            edit.club.notice = rules.clean_notice(wish.notice or "")
        if wish.game is not None:
            edit.club.game = known_game(wish.game, BadMessage)
        if wish.difficulty is not UNSET:
            edit.club.difficulty = wish.difficulty
        if wish.time_zone is not None:
            edit.club.move_to(known_zone(wish.time_zone), edit.now)

    club = await clubs.organise(visit.club.id, visit.player.id, change)
    if club.generated_names != visit.club.generated_names:
        await events.show_all_names(club.id)


@routes("DELETE /api/clubs/{id}")
async def delete_club(clubs: Clubs, visit: AsOrganiser) -> None:
    await clubs.delete(visit.club.id)


@routes("GET /api/clubs/{id}/invite")
async def get_invitation(club: InvitedTo) -> wire.ClubInvitation:
    return wire.ClubInvitation(club.id, club.name, club.game, club.size, club.generated_names)


@routes("GET /api/clubs/{id}/qr.svg")
async def get_club_qr_code(request: web.Request, club: InvitedTo, origin: Origin) -> Picture:
    return qr_code(request, f"{origin}/c/{club.id}?invite={club.invite}")


@routes("POST /api/clubs/{id}/invite")
async def replace_invite(clubs: Clubs, visit: AsMember) -> wire.ClubInvite:
    club = await clubs.organise(visit.club.id, visit.player.id, lambda e: e.club.replace_invite())
    return wire.ClubInvite(club.invite)


@routes("POST /api/clubs/{id}/name-check")
async def check_name(
    request: web.Request, clubs: Clubs, club_id: PathId, wish: Body[wire.NameToCheck]
) -> wire.NameCheck:
    # Whoever holds the invite could join and read the roster, so this gives nothing away.
    club = await _invited(clubs, club_id, wish.invite)
    await spend_shared(request, NAME_CHECKS)
    [namesakes] = await clubs.namesakes(club, [clean_name(wish.name)])
    return wire.NameCheck(bool(namesakes))


@routes("POST /api/clubs/{id}/join")
async def join_club(
    clubs: Clubs, club_id: PathId, player: Caller, wish: Body[wire.JoinClub]
) -> None:
    await clubs.join(club_id, player, wish.invite)


@routes("PATCH /api/clubs/{id}/members/{player}")
async def appoint_member(
    request: web.Request,
    clubs: Clubs,
    quotas: Quotas,
    names: NameFilter,
    visit: AsOrganiser,
    wish: Body[wire.MemberChanges],
) -> None:
    async def change(edit: ClubEdit) -> None:
        rules.member_of(edit.roster, player_id)
        if wish.organiser is not UNSET:
            rules.appoint(edit.roster, player_id, organiser=wish.organiser)
        if wish.name is not UNSET:
            await clubs.names.give(edit, player_id, name)

    player_id, name = request.match_info["player"], None
    if wish == wire.MemberChanges():
        raise BadMessage("Say what to change: organiser, name or both.")
    if wish.name is not UNSET:
        if wish.name and wish.name.strip():
            name = names.of_player(wish.name)
        if name and player_id == visit.player.id and visit.player.name_locked:
            raise Forbidden("A moderator has locked your name, so you cannot change it here.")
        await quotas.spend(NAMES_GIVEN, visit.player.id)
    await clubs.organise(visit.club.id, visit.player.id, change, player_id)


@routes("DELETE /api/clubs/{id}/members/{player}")
async def remove_member(request: web.Request, clubs: Clubs, visit: AsMember) -> None:
    await clubs.remove(visit.club.id, visit.player.id, request.match_info["player"])
