"""A tournament's places and points. They are worked out from what each player did, so a ruling
on one result corrects everything that follows from it.
"""

from bisect import bisect_right
from dataclasses import dataclass, field
from math import ceil
from typing import Literal

from msgspec.structs import replace

from saratoga._players.rules import Player
from saratoga._races.rules.places import TieBreak, shared_ranks, tie_breaks
from saratoga._races.rules.race import MAX_SEATS
from saratoga._tournaments.rules.knockout import places_after
from saratoga._tournaments.rules.tournament import Entrant, Field, Outcome, Round, Tournament

Attendance = Literal["present", "left", "absent"]

_MISSES_ALLOWED = 2


@dataclass(slots=True)
class TournamentStanding:
    player: Player
    entrant: Entrant
    rank: int = 1
    previous_rank: int | None = None
    points: int = 0
    wins: int = 0
    time_ms: int = 0
    rounds: list[int | None] = field(default_factory=list)
    survived: int = 0  # Cuts, in a knockout.
    missed: int = 0  # Rounds in a row.
    placed: bool = False  # In some round.
    came: bool = False  # To some round, or has been given points for one.
    handicap: int | None = None  # In the latest round that they were dealt into.
    tie_break: TieBreak | None = None
    held: bool = False  # Some win awaits a ruling.
    standby: bool = False  # The same, in a knockout: see `knockout.py`.
    out: bool = False

    @property
    def attendance(self) -> Attendance:
        if self.entrant.left:
            return "left"
        return "absent" if self.missed >= _MISSES_ALLOWED else "present"


def standings(tournament: Tournament, field_: Field) -> list[TournamentStanding]:
    """Best first, and in order of arrival among equals."""
    rows = {
        id_: TournamentStanding(player, field_.entrants[id_])
        for id_, player in field_.players.items()
    }
    table, scored = list(rows.values()), tournament.scored_rounds
    merit = _relaxed_merit if tournament.is_relaxed else _merit
    for round_ in scored:
        if round_ is scored[-1] and round_.id > 1:
            for row, rank in zip(table, shared_ranks(list(map(merit, table))), strict=True):
                row.previous_rank = rank
        for row in table:
            row.rounds.append(None)
        if not tournament.is_void(round_.id):
            _score(rows, tournament, field_, round_)
        for row in table if tournament.is_knockout else ():
            row.standby = row.held
    if tournament.is_knockout and tournament.rounds:
        _mark_out(table, tournament, field_)
    # Stored champions rank first, even above a better row whose ban was lifted after the end.
    titled = set(tournament.champions or ())
    ranks = shared_ranks([(row.player.id not in titled, merit(row)) for row in table])
    for row, rank, tie_break in zip(table, ranks, tie_breaks([*map(merit, table)]), strict=True):
        row.rank, row.tie_break = rank, tie_break
    return sorted(table, key=lambda row: (row.rank, row.entrant.number))


def champions(tournament: Tournament, table: list[TournamentStanding]) -> list[str] | None:
    """None unless it has been played to its end."""
    if tournament.champions is not None or tournament.ending != "finished":
        return tournament.champions
    best = [row for row in table if row.rank == 1 and not (row.out or row.standby)]
    # A knockout's last player may have beaten nobody, if those ahead of them left.
    last_one_in = tournament.is_knockout and len(best) == 1
    return [row.player.id for row in best if row.points or (last_one_in and row.placed)]


def reviewed_heats(tournament: Tournament, field_: Field) -> dict[str, str]:
    """For each player, a heat whose result awaits a ruling, or else the last that had one."""
    reviewed = [
        (outcome, round_.heats[outcome.heat])
        for round_ in tournament.scored_rounds
        for outcome in field_.outcomes[round_.id]
        if (outcome.held or outcome.rulings) and outcome.seat == outcome.id
    ]
    reviewed.sort(key=lambda pair: (not pair[0].rulings, pair[0].held))
    return {outcome.id: heat for outcome, heat in reviewed}


def next_field(table: list[TournamentStanding]) -> list[str]:
    return [row.player.id for row in table if row.attendance == "present" and not row.out]


def is_finished(tournament: Tournament, field_: Field, table: list[TournamentStanding]) -> bool:
    """Whether no further round is to be dealt. Call it only between rounds."""
    played, left = tournament.rounds_spent, set(next_field(table))
    if played >= tournament.terms.rounds or not left:
        return True
    last_round = [each for each in field_.outcomes.get(played, ()) if each.cut != "withdrawn"]
    nobody_played = played > 0 and not any(outcome.moved for outcome in last_round)
    # Someone on standby who comes through the final has won it, if the held win is reinstated.
    if places_after(last_round) == 1:
        left -= {row.player.id for row in table if row.standby}
    return tournament.is_knockout and (len(left) < 2 or nobody_played)


def seat_in_heats(player_ids: list[str]) -> list[Outcome]:
    """Neighbours together, in as few heats as will hold them, of nearly equal size."""
    heats = ceil(len(player_ids) / MAX_SEATS)
    return [Outcome(id_, index * heats // len(player_ids)) for index, id_ in enumerate(player_ids)]


def points_for(outcomes: list[Outcome], *, timed: bool = True) -> list[int]:
    """A point for each player beaten, in any heat, and one for clearing the board."""
    merits = [outcome.merit for outcome in outcomes]
    if not timed:
        merits = [merit if merit[0] else (0, 0) for merit in merits]
    ordered = sorted(merits)
    return [len(merits) - bisect_right(ordered, merit) + (merit[0] == 0) for merit in merits]


def earned_points(tournament: Tournament, field_: Field, number: int) -> dict[str, int]:
    """By player, for a round that has been scored, before any correction."""
    return _earned(tournament, _as_ruled(tournament, field_, number))


def _earned(tournament: Tournament, outcomes: list[Outcome]) -> dict[str, int]:
    points = points_for(outcomes, timed=not tournament.is_relaxed)
    return {outcome.id: each for outcome, each in zip(outcomes, points, strict=True)}


def round_points(tournament: Tournament, field_: Field, round_: Round) -> dict[str, int]:
    """By player, as the table has them. Empty for a void round."""
    if tournament.is_void(round_.id):
        return {}
    return earned_points(tournament, field_, round_.id) | _corrected(tournament, round_.id)


def _corrected(tournament: Tournament, number: int) -> dict[str, int]:
    return {each.player: each.points for each in tournament.corrections if each.round == number}


def _as_ruled(tournament: Tournament, field_: Field, number: int) -> list[Outcome]:
    """In a knockout, a struck win takes with it the rounds that it led to."""
    outcomes = field_.outcomes[number]
    if not tournament.is_knockout:
        return outcomes
    struck = {outcome.id for outcome in field_.before(number) if outcome.struck}
    return [replace(o, held=True, rulings=1) if o.id in struck else o for o in outcomes]


def _score(
    rows: dict[str, TournamentStanding], tournament: Tournament, field_: Field, round_: Round
) -> None:
    # Any round that was not cleared takes the whole limit, or resigning early would win a tie.
    limit_ms = round_.time_limit_s * 1000
    outcomes = _as_ruled(tournament, field_, round_.id)
    earned = _earned(tournament, outcomes)
    points = earned | _corrected(tournament, round_.id)
    for player_id, each in rows.items():
        each.time_ms += limit_ms
        each.rounds[-1] = scored = points.get(player_id)
        each.points += scored or 0
        each.came = each.came or bool(scored)
    for outcome in outcomes:
        if (row := rows.get(outcome.id)) is None:
            continue
        merit = outcome.merit
        cleared = merit[0] == 0
        beat_all = earned[outcome.id] - cleared == len(outcomes) - 1 and outcome.placed
        row.wins += beat_all and points[outcome.id] >= earned[outcome.id]
        row.placed = row.placed or outcome.placed
        row.came, row.handicap = row.came or outcome.came or outcome.moved, outcome.handicap
        row.time_ms -= limit_ms - merit[1] if cleared else 0
        row.held = row.held or (outcome.held and not outcome.rulings)
        if outcome.cut == "through" and not outcome.struck:
            row.survived = round_.id
        missed = not outcome.moved and round_.id > row.entrant.back_after
        row.missed = row.missed + 1 if missed else 0


def _mark_out(table: list[TournamentStanding], tournament: Tournament, field_: Field) -> None:
    cuts = len(tournament.scored_rounds)
    # Once the next round is dealt, a ruling can still put someone out, but lets nobody new in.
    dealt_in = {outcome.id for outcome in field_.outcomes.get(cuts + 1, ())}
    for row in table:
        stays = row.survived == cuts and (row.player.id in dealt_in or not dealt_in)
        gone = row.attendance == "left" or (row.attendance == "absent" and tournament.over)
        row.out = gone or not stays


def _merit(row: TournamentStanding) -> tuple[tuple[int, ...], int, int]:
    """Lowest first."""
    return (row.out, -row.survived, row.standby, -row.points), -row.wins, row.time_ms


def _relaxed_merit(row: TournamentStanding) -> tuple[tuple[int, ...], int, int]:
    return (-row.points,), 0, 0
