"""What players report, and what moderators send and are told."""

from typing import Literal

from msgspec import Struct

from saratoga._moderation.rules.acts import Action, Ruling
from saratoga._moderation.rules.queue import Kind, Reason, Target
from saratoga._players.wire import Account
from saratoga._races.rules.seat import Status
from saratoga._races.wire.views import RaceView
from saratoga._tournaments.rules.tournament import TournamentState


class NewReport(Target, kw_only=True):
    reason: Reason
    text: str | None = None
    invite: str = ""  # Lets someone who has only been invited report a club.


class Grounds(Struct):
    reason: str = ""


class NewRuling(Grounds):
    player: str | None = None  # Whose, if the race has several results.
    seen: Ruling | None = None  # It is refused if the result no longer stands so.


class ImposedName(Grounds, kw_only=True):
    name: str


class RelatedAccount(Account):
    shares: Literal["device", "network"]
    banned: bool


class PlayerFile(Account):
    established: bool
    banned: bool
    moderator: bool
    name_locked: bool
    generated_name: str
    races: int  # Up to 100.
    since: int | None  # When they sat down for the first of those.
    related: list[RelatedAccount]
    related_total: int


class FindingView(Struct):
    reason: str
    text: str
    race: str | None


class ResultFile(Account):
    status: Status
    time_ms: int | None
    move_count: int
    home: int
    assisted: bool
    ruling: Ruling | None  # None if it is not ranked.
    findings: list[FindingView]


class RaceFile(Struct):
    id: str
    game: str
    goal: int
    kind: str
    day: str | None
    starts_at: int | None
    expired: bool  # Only its daily result is left, with no moves.
    open_day: bool  # A daily that can still be played, so its replay may need a waiver.
    results: list[ResultFile]


class TournamentFile(Struct):
    id: str
    name: str
    state: TournamentState
    players: int
    organisers: list[Account]


class ClubFile(Struct):
    id: str
    name: str
    members: int
    organisers: list[Account]  # Only if the club is the subject.


class Evidence(Struct):
    """A part is null if it was not named, or no longer exists."""

    player: PlayerFile | None
    races: list[RaceFile]  # The one named, or else the player's latest ranked ones.
    tournament: TournamentFile | None
    club: ClubFile | None
    yours: bool  # Its subject is the moderator who asks, or is theirs.


class ReportView(Struct):
    by: Account
    at: int
    reasons: list[Reason]
    text: str


class QueueItem(Struct):
    id: str
    kind: Kind
    player: str | None
    race: str | None
    tournament: str | None
    club: str | None
    reasons: list[str]
    at: int
    appealed: bool
    reporters: int
    reports: list[ReportView]  # Empty for a moderator who is the one reported.
    reported_names: dict[str, list[str]]
    evidence: Evidence


class QueuePage(Struct):
    items: list[QueueItem]
    totals: dict[str, int]  # By kind.


class LogEntry(Struct):
    at: int
    by: str  # A moderator's id, or `operator` for `saratoga admin`.
    action: Action
    target: str
    by_name: str
    about: str
    name: str  # This and the next two are empty once the account that it is about is deleted.
    new_name: str
    reason: str


class LogPage(Struct):
    entries: list[LogEntry]
    total: int


class SearchHit(Account):
    """Only a player has a tag."""

    kind: Literal["player", "race", "tournament", "club"]


class SearchPage(Struct):
    matches: list[SearchHit]
    cursor: str | None  # Ask again with it to search on.


class PlayedGame(Struct):
    id: str
    log: list[tuple[int, str]]
    percents: list[tuple[int, int]]


class EvidenceReplay(Struct):
    race: RaceView  # With its deal, even while that is secret.
    players: list[PlayedGame]  # Those who have finished.
