"""What clients send and are told about a tournament. Its deal numbers are never part of it."""

from typing import TYPE_CHECKING, Annotated, Any, get_type_hints

from msgspec import UNSET, Meta, Struct, UnsetType, defstruct
from msgspec.structs import asdict, fields

from saratoga._players.wire import Account
from saratoga._races.rules.places import TieBreak
from saratoga._races.rules.race import MAX_TIME_LIMIT_S
from saratoga._races.rules.seat import Status
from saratoga._tournaments.rules.standings import Attendance, TournamentStanding
from saratoga._tournaments.rules.teams import TeamStanding
from saratoga._tournaments.rules.terms import NewTournament, Terms
from saratoga._tournaments.rules.tournament import (
    MAX_ENTRANTS,
    Ending,
    Tournament,
    TournamentState,
    Void,
)
from saratoga_engine import Difficulty

if TYPE_CHECKING:  # mypy cannot see the fields of a struct that is made at run time.
    ShownTerms = Terms

    class TournamentChanges(Struct):
        name: str | UnsetType = UNSET
        starts_at: int | UnsetType | None = UNSET
        generated_names: bool | UnsetType = UNSET
        teams: list[str] | UnsetType | None = UNSET
else:
    # An answer holds every setting, without bounds. A change holds any of them but the club.
    _shown = get_type_hints(Terms) | {"scores_only": bool}
    ShownTerms = defstruct("Terms", list(_shown.items()), kw_only=True)
    TournamentChanges = defstruct(
        "TournamentChanges",
        [(f.name, f.type | UnsetType, UNSET) for f in fields(NewTournament) if f.name != "club"],
    )


class TournamentRow(Struct, gc=False):
    rank: int
    previous_rank: int | None
    player: str
    name: str
    tag: str
    points: int
    wins: int
    time_ms: int
    out: bool
    attendance: Attendance
    held: bool
    rounds: list[int | None]
    survived: int | None  # Cuts survived. A knockout ranks by this before points.
    tie_break: TieBreak | None
    team: str | None
    handicap: int | None  # The percentage of their time that counts, in this round or the next.


class CorrectionView(Struct):
    round: int
    player: str
    name: str
    tag: str
    points: int
    was: int | None  # None for someone who was not dealt in.
    reason: str
    at: int


class OwnRow(TournamentRow):
    race: str | None
    reviewed_race: str | None  # A heat in which the result is held, or has been ruled on.


class TournamentSummary(ShownTerms, kw_only=True):
    id: str
    organiser: str | None
    state: TournamentState
    ending: Ending | None
    round: int
    total: int
    cup: bool
    ended_at: int | None
    champions: list[Account]
    winning_teams: list[str]


class RoundView(Struct):
    game: str
    starts_at: int
    ends_at: int
    over: bool
    time_limit_s: int
    grace_s: int | None
    spectator_delay_s: float
    interrupted: bool  # By an outage or a void, so it is to be played again.
    replay: bool
    hints: bool
    scores_only: bool
    added_s: int  # The limit, the grace and the end include it.
    voided: bool  # By an organiser, while it was being played.
    difficulty: Difficulty | None


class Arrival(Account):
    team: str | None


class TournamentView(TournamentSummary, kw_only=True):
    champion_count: int  # `champions` has only the first few.
    club_generated_names: bool  # Then names are generated, whatever its own setting says.
    organisers: list[Account]
    paused: bool
    next_round_at: int | None
    next_game: str | None
    expires_at: int | None
    latest_round: RoundView | None
    heats: list[str]
    remaining: int  # Those who would be dealt into a next round.
    arrivals: list[Arrival]  # The latest, newest first, while it waits.
    standings: list[TournamentRow]
    team_standings: list[TeamStanding]
    voided: list[Void]
    corrections: list[CorrectionView]


class TournamentAnswer(TournamentView, kw_only=True):
    you: OwnRow | None
    organising: bool


class TournamentList(Struct):
    tournaments: list[TournamentSummary]
    now: int


class OwnTournaments(TournamentList):
    past: list[TournamentSummary]
    past_total: int


class Contender(Struct):
    player: str
    name: str
    tag: str
    race: str
    status: Status
    home: int
    goal: int
    percent: int
    time_ms: int | None
    team: str | None = None
    handicap: int | None = None


class TournamentMessage(Struct, tag="tournament"):
    tournament: TournamentView
    now: int


class YouMessage(Struct, tag="you"):
    you: OwnRow | None
    organising: bool
    removed: bool
    now: int


class LiveMessage(Struct, tag="live"):
    """The round that is being played, across all its heats."""

    round: int
    players: int
    playing: int
    cleared: int
    leaders: list[Contender]  # Of those still playing, the furthest on.
    finishers: list[Contender]  # The latest to clear the board, newest first.
    moved: int
    gone: list[str]  # Dealt in, and since removed, banned or deleted. Nothing above counts them.


def summary_fields(tournament: Tournament, total: int, champions: list[Account]) -> dict[str, Any]:
    latest = tournament.latest_round
    return asdict(tournament.terms) | {
        "id": tournament.id,
        "organiser": next(iter(tournament.organisers), None),
        "state": tournament.state,
        "ending": tournament.ending,
        "round": latest.id if latest else 0,
        "total": total,
        "cup": tournament.cup,
        "ended_at": tournament.ended_at,
        "champions": champions,
        "winning_teams": tournament.winning_teams,
    }


def row_view(
    row: TournamentStanding, tournament: Tournament, handicap: int | None
) -> TournamentRow:
    teams, team = tournament.terms.teams, row.entrant.team
    return TournamentRow(
        row.rank,
        row.previous_rank,
        row.player.id,
        row.player.name,
        row.player.tag,
        row.points,
        row.wins,
        row.time_ms,
        row.out,
        row.attendance,
        row.held,
        row.rounds,
        row.survived if tournament.is_knockout else None,
        row.tie_break,
        teams[team] if teams and team is not None else None,
        handicap,
    )


class NewOrganiser(Struct):
    player: str


class JoinTournament(Struct):
    team: str | None = None


class EntrantChanges(Struct):
    team: str


class AddedTime(Struct):
    added_s: Annotated[int, Meta(ge=1, le=MAX_TIME_LIMIT_S)]


class NewVoid(Struct):
    reason: str


class NewCorrection(Struct):
    points: Annotated[int, Meta(ge=0, le=MAX_ENTRANTS)]
    reason: str


class Follow(Struct, tag="watch"):
    token: str | None = None
    live: bool = False
