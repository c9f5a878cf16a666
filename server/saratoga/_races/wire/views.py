"""The one filter between a stored race and the outside world."""

from functools import partial
from typing import Annotated

from msgspec import Meta, Struct, convert

from saratoga._players.wire import Account
from saratoga._races.rules.places import is_draw, places
from saratoga._races.rules.policies import POLICIES, policy_of
from saratoga._races.rules.race import Race, Rung, State, Verdict
from saratoga._races.rules.seat import Limit, RatingChange, Seat, Status
from saratoga._races.rules.withholding import withholds_boards
from saratoga_engine import Difficulty


class RatingChangeView(Struct):
    before: int
    after: int
    provisional: bool
    limited: Limit | None
    refunded: bool


class PlayerView(Account):
    bot: bool
    ghost: bool
    established: bool
    ready: bool
    connected: bool
    away_since: int | None
    offset_ms: int | None  # From `starts_at` to this player's own start. None if still to come.
    handicap: int | None  # The percentage of their time that counts, in a round with handicaps.
    status: Status
    forfeited: bool
    home: int
    percent: int
    move_count: int
    assisted: bool
    paused: bool  # At any time in the game.
    checking: bool
    held: bool
    appealed: bool
    ruled: bool  # By a moderator: struck if it is `held`, and otherwise let stand.
    time_ms: int | None
    ended_ms: int | None
    personal_best: bool
    place: int | None
    rating: RatingChangeView | None


class RaceView(Struct, kw_only=True):
    id: str
    game: str
    goal: int  # The `home` of a win.
    state: State
    kind: Annotated[str, Meta(extra_json_schema={"enum": list(POLICIES)})]
    ranked: bool
    public: bool
    hints: bool
    relaxed: bool
    host: str | None
    returning_host: str | None
    day: str | None
    closes_at: int | None
    open_until: int | None
    deal: int | None
    shuffling: bool
    verdict: Verdict
    difficulty: Difficulty | None
    opening: int
    rehearsal: bool
    seats: int
    min_players: int
    time_limit_s: int | None
    grace_s: int | None
    starts_at: int | None
    ends_at: int | None
    pausable: bool
    paused_at: int | None
    ended_at: int | None
    ended_by: str | None
    interrupted: bool
    draw: bool
    rematch: str | None
    series: str | None
    round: int
    tournament: str | None
    arena_round: int | None
    rung: Rung | None
    club: str | None
    generated_names: bool
    spectator_delay_ms: int | None  # A heat's own. Otherwise it is the server's.
    scores_only: bool  # Spectators are being sent no boards, until the round ends.
    players: list[PlayerView]
    queue: list[Account]
    removed: list[str]
    dropped: list[str]


def race_view(race: Race, now: int, *, insider: bool = False) -> RaceView:
    """A race that strangers can find tells only an `insider` of rounds that they cannot."""
    policy, placed = policy_of(race), places(race)
    trusted = insider or not policy.is_findable(race)
    public_series = race.public and (race.round == 1 or race.public_series)
    return RaceView(
        id=race.id,
        game=race.game,
        goal=race.goal,
        state=race.state,
        kind=race.kind,
        ranked=policy.ranked,
        public=race.public,
        hints=race.hints,
        relaxed=race.relaxed,
        host=race.host,
        returning_host=None if race.series_host == race.host else race.series_host,
        day=race.day,
        closes_at=race.secret_until or None,
        open_until=race.open_until,
        deal=race.deal if policy.number_is_public(race, now) else None,
        shuffling=race.shuffling,
        verdict=race.verdict,
        difficulty=race.difficulty,
        opening=race.opening,
        rehearsal=race.rehearsal,
        seats=race.capacity,
        min_players=race.quorum or race.capacity,
        time_limit_s=race.time_limit_s,
        grace_s=race.grace_s,
        starts_at=race.starts_at,
        ends_at=race.ends_at,
        pausable=policy.may_be_paused(race),
        paused_at=race.paused_at,
        ended_at=race.ended_at,
        ended_by=race.ended_by,
        interrupted=race.interrupted,
        draw=is_draw(race),
        rematch=race.rematch if trusted else None,
        series=race.series if trusted or public_series else None,
        round=race.round,
        tournament=race.tournament,
        arena_round=race.arena_round,
        rung=race.rung,
        club=race.club,
        generated_names=race.generated_names,
        spectator_delay_ms=race.spectator_delay_ms,
        scores_only=withholds_boards(race),
        players=list(map(partial(_player_view, insider=insider), race.seats, placed)),
        queue=[Account(waiting.id, waiting.name, waiting.tag) for waiting in race.queue],
        removed=race.barred,
        dropped=[id_ for id_ in race.dropped if not race.find_seat(id_)],
    )


def _rating_view(change: RatingChange, *, insider: bool) -> RatingChangeView:
    view = convert(change, RatingChangeView, from_attributes=True)
    if view.limited == "related" and not insider:
        view.limited = None  # That two people share a network is nobody else's business.
    return view


def _player_view(seat: Seat, place: int | None, *, insider: bool) -> PlayerView:
    return PlayerView(
        id=seat.id,
        name=seat.name,
        tag=seat.tag,
        bot=seat.bot,
        ghost=seat.ghost_of is not None,
        established=seat.established,
        ready=seat.ready,
        connected=seat.connected,
        away_since=seat.gone_since,
        offset_ms=None if seat.later else seat.offset_ms,
        handicap=seat.handicap,
        status=seat.status,
        forfeited=seat.forfeited,
        home=seat.home,
        percent=seat.percent,
        move_count=seat.move_count,
        assisted=seat.assisted,
        paused=seat.paused,
        checking=seat.checking,
        held=seat.held,
        appealed=seat.appealed,
        ruled=seat.rulings > 0,
        time_ms=seat.time_ms,
        ended_ms=seat.ended_ms,
        personal_best=seat.personal_best,
        place=place,
        rating=_rating_view(seat.rating, insider=insider) if seat.rating else None,
    )
