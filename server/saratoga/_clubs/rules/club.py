"""A club, its days and its roster. The structs are the stored format: add fields with defaults."""

import secrets
from typing import Any, NamedTuple
from unicodedata import normalize

from msgspec import Struct, field
from msgspec.structs import replace

from saratoga._clubs.rules.local_time import (
    add_days,
    instant_of,
    local_clock,
    local_day,
    next_weekly,
)
from saratoga._platform.days import DAY_MS, HOUR_MS
from saratoga._platform.errors import BadMessage, Forbidden, NotFound, RaceFull
from saratoga._platform.ids import new_id
from saratoga._players.rules import is_longer, visible_line
from saratoga_engine import Difficulty, phrase

MAX_MEMBERS = 1000
MAX_WEEKLIES = 7
_REMOVALS_KEPT = 50
MAX_CLUB_NAME_LENGTH = 60
MAX_NOTICE_LENGTH, MAX_NOTICE_LINES = 500, 8
MEMBERS_ONLY = phrase(
    "This is for the members of a club. Ask one of its organisers for the invite link."
)
NO_SUCH_CLUB = phrase("There is no such club. It may have been deleted.")


class ClubErased(NamedTuple):
    """On the bus, as a deleted club is erased. It is repeated after a crash."""

    club_id: str


class Member(Struct, frozen=True, omit_defaults=True, gc=False):
    number: int  # Counts up as people join, so the lowest is the longest-standing.
    joined_at: int
    organiser: bool = False
    banned: bool = False  # By the server's operator. They take no place until that is lifted.


Roster = dict[str, Member]


class ClubDay(Struct, frozen=True, omit_defaults=True):
    """Its terms are fixed when the first member asks for its deal."""

    day: str
    game: str
    ends_at: int
    difficulty: Difficulty | None = None

    @property
    def closes_at(self) -> int:
        """An hour late, so that an attempt begun at 23:59 gets its full time."""
        return self.ends_at + HOUR_MS


class Weekly(Struct, omit_defaults=True):
    """A tournament that repeats. Each week's is announced when the last one's time has come."""

    id: str
    weekday: int
    time: str  # In whatever zone the club has when the week is announced.
    terms: dict[str, Any]  # A tournament's `Terms`, untyped to keep fields of a later release.
    starts_at: int
    announced: bool = False
    tournament: str | None = None  # The next one's id. It is derived until the weekly is moved.

    def move_to(self, starts_at: int, zone: str, tournament: str) -> None:
        self.weekday, self.time = local_clock(starts_at, zone)
        self.starts_at, self.tournament, self.announced = starts_at, tournament, False


class Club(Struct, omit_defaults=True):
    id: str
    name: str
    game: str
    time_zone: str
    invite: str
    created_at: int
    version: int = 0
    joins: int = 0
    size: int = 0  # Members who are not banned.
    barred: list[str] = field(default_factory=list)  # May not use this invite. In old clubs only.
    leaving: list[str] = field(default_factory=list)  # Off the roster, and maybe still in games.
    last_opened: ClubDay | None = None
    earliest_day: str = ""  # Keeps a change of zone from reopening a season that has ended.
    weeklies: list[Weekly] = field(default_factory=list)
    deleted: bool = False
    generated_names: bool = False
    removed: list[str] = field(default_factory=list)  # The latest, in case they ask to come back.
    notice: str = ""  # Pinned by an organiser, for the members.
    difficulty: Difficulty | None = None  # Of its daily deal.

    def weekly(self, weekly_id: str) -> Weekly:
        for weekly in self.weeklies:
            if weekly.id == weekly_id:
                return weekly
        raise NotFound("This club has no such weekly tournament.")

    def unopened(self, day: str) -> ClubDay:
        ends_at = instant_of(add_days(day, 1), "00:00", self.time_zone)
        return ClubDay(day, self.game, ends_at, self.difficulty)

    def today(self, now: int) -> ClubDay:
        """Dates never go back: after a move to a zone further west, the next one begins early."""
        last = self.last_opened
        if last is not None and now < last.ends_at:
            return last
        after_last = "" if last is None else add_days(last.day, 1)
        return self.unopened(max(local_day(now, self.time_zone), after_last, self.earliest_day))

    def move_to(self, time_zone: str, now: int) -> None:
        self.earliest_day = self.today(now).day[:8] + "01"
        self.time_zone = time_zone

    def move_weeklies_on(self, now: int) -> None:
        """Weeks that passed while no server ran are skipped."""
        for weekly in self.weeklies:
            if weekly.starts_at <= now:
                # Two days on, or a change of zone could bring the same evening round again.
                after = max(now, weekly.starts_at + 2 * DAY_MS)
                weekly.starts_at = next_weekly(weekly.weekday, weekly.time, self.time_zone, after)
                weekly.announced, weekly.tournament = False, weekly.tournament and new_id()

    def replace_invite(self) -> None:
        self.invite, self.barred = new_id(), []

    def check_invite(self, typed: str) -> None:
        given = normalize("NFKC", typed).strip().lower().encode(errors="replace")
        if not secrets.compare_digest(given, self.invite.encode()):
            raise Forbidden("That invite is wrong, or has been replaced. Ask an organiser for it.")


def clean_notice(typed: str) -> str:
    lines = list(filter(None, map(visible_line, typed.splitlines())))
    if len(lines) > MAX_NOTICE_LINES:
        raise BadMessage(phrase("A notice can have at most {limit} lines.", limit=MAX_NOTICE_LINES))
    if is_longer(notice := "\n".join(lines), MAX_NOTICE_LENGTH):
        raise BadMessage(
            phrase("A notice can have at most {limit} characters.", limit=MAX_NOTICE_LENGTH)
        )
    return notice


def check_organiser(member: Member | None) -> None:
    if member is None:
        raise Forbidden(MEMBERS_ONLY)
    if not member.organiser:
        raise Forbidden("Only the club's organisers can do that.")


def size_of(roster: Roster) -> int:
    return sum(not member.banned for member in roster.values())


def admit(club: Club, roster: Roster, player_id: str, invite: str | None, now: int) -> None:
    """`invite` is None when an organiser lets them in."""
    if player_id in roster:
        return
    if invite is not None:
        club.check_invite(invite)
        if player_id in club.barred:
            raise Forbidden(
                "An organiser removed you from this club, so this invite is not for you."
            )
    if club.size >= MAX_MEMBERS:
        raise RaceFull(phrase("This club is full: it can have {limit} members.", limit=MAX_MEMBERS))
    club.joins += 1
    club.removed = [id_ for id_ in club.removed if id_ != player_id]
    roster[player_id] = Member(club.joins, now)


def remove(club: Club, roster: Roster, asker: str, player_id: str) -> None:
    if asker != player_id:
        check_organiser(roster.get(asker))
        if player_id in roster:
            club.replace_invite()  # Or they could come straight back as a new player.
            club.removed = [*club.removed, player_id][-_REMOVALS_KEPT:]
    roster.pop(player_id, None)


def member_of(roster: Roster, player_id: str) -> Member:
    member = roster.get(player_id)
    if member is None or member.banned:
        raise NotFound("That player is not a member of this club.")
    return member


def appoint(roster: Roster, player_id: str, *, organiser: bool) -> None:
    roster[player_id] = replace(member_of(roster, player_id), organiser=organiser)
    if not _has_organiser(roster):
        raise Forbidden("A club needs an organiser. Make somebody else one first.")


def may_need_an_heir(club: Club, changing: Member | None) -> bool:
    """Whether a change to one membership could leave the club with no organiser."""
    return not club.size or (changing is not None and changing.organiser)


def ensure_organiser(roster: Roster) -> None:
    """If the last organiser has gone, the longest-standing member takes over."""
    present = [player_id for player_id, member in roster.items() if not member.banned]
    if present and not _has_organiser(roster):
        heir = min(present, key=lambda player_id: roster[player_id].number)
        roster[heir] = replace(roster[heir], organiser=True)


def _has_organiser(roster: Roster) -> bool:
    return any(member.organiser and not member.banned for member in roster.values())
