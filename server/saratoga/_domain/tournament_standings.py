"""A tournament's places, points and cuts. All are worked out from what each player did, so a
ruling on one result corrects everything that follows from it.
"""

from bisect import bisect_right
from dataclasses import dataclass, field
from math import ceil
from typing import Literal, NamedTuple

from saratoga._domain.race import MAX_SEATS, Player
from saratoga._domain.standings import shared_ranks
from saratoga._domain.tournament import Entrant, Outcome, Round, Tournament

Attendance = Literal["present", "left", "absent"]

_MISSES_ALLOWED = 2
_UNPLACED = (2, 0)


class Field(NamedTuple):
    """Everyone in a tournament, and what they have done."""

    entrants: dict[str, Entrant]
    players: dict[str, Player]  # The entrants whose accounts are neither banned nor deleted.
    outcomes: dict[int, list[Outcome]]  # By round.


@dataclass(slots=True)
class Standing:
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
    held: bool = False
    out: bool = False

    @property
    def attendance(self) -> Attendance:
        if self.entrant.left:
            return "left"
        return "absent" if self.missed >= _MISSES_ALLOWED else "present"


def standings(tournament: Tournament, field_: Field) -> list[Standing]:
    """Best first, and in order of arrival among equals."""
    rows = {id_: Standing(player, field_.entrants[id_]) for id_, player in field_.players.items()}
    knockout, scored = tournament.terms.format == "knockout", tournament.scored_rounds
    for round_ in scored:
        if round_ is scored[-1] and round_.id > 1:
            for row, rank in zip(rows.values(), _ranks(list(rows.values())), strict=True):
                row.previous_rank = rank
        _score(rows, round_, field_.outcomes[round_.id])
        if knockout:
            _cut(rows, round_, field_.outcomes[round_.id])
    table = list(rows.values())
    if knockout and tournament.rounds:
        _mark_out(table, tournament, field_)
    for row, rank in zip(table, _ranks(table), strict=True):
        row.rank = rank
    return sorted(table, key=lambda row: (row.rank, row.entrant.number))


def next_field(table: list[Standing]) -> list[str]:
    return [row.player.id for row in table if row.attendance == "present" and not row.out]


def is_finished(tournament: Tournament, field_: Field, table: list[Standing]) -> bool:
    """Asked between rounds."""
    played, left = len(tournament.rounds), len(next_field(table))
    if played >= tournament.terms.rounds or not left:
        return True
    nobody_played = not any(outcome.moved for outcome in field_.outcomes[played])
    return tournament.terms.format == "knockout" and (left < 2 or nobody_played)


def seat_in_heats(player_ids: list[str]) -> list[Outcome]:
    """Neighbours together, in as few heats as will hold them, of nearly equal size."""
    heats = ceil(len(player_ids) / MAX_SEATS)
    return [Outcome(id_, index * heats // len(player_ids)) for index, id_ in enumerate(player_ids)]


def _merit(outcome: Outcome) -> tuple[int, int]:
    if outcome.held or not outcome.moved:
        return _UNPLACED
    return (1, -outcome.home) if outcome.time_ms is None else (0, outcome.time_ms)


def _score(rows: dict[str, Standing], round_: Round, outcomes: list[Outcome]) -> None:
    # Any round that was not cleared takes the whole limit, or resigning early would win a tie.
    limit_ms = round_.time_limit_s * 1000
    for each in rows.values():
        each.rounds.append(None)
        each.time_ms += limit_ms
    merits = sorted(map(_merit, outcomes))
    for outcome in outcomes:
        if (row := rows.get(outcome.id)) is None:
            continue
        merit = _merit(outcome)
        as_good, cleared = bisect_right(merits, merit), merit[0] == 0
        row.rounds[-1] = points = len(merits) - as_good + cleared
        row.points += points
        row.wins += as_good == 1 and merit != _UNPLACED
        row.time_ms -= limit_ms - merit[1] if cleared else 0
        row.held = row.held or (outcome.held and not outcome.rulings)
        missed = not outcome.moved and round_.id > row.entrant.back_after
        row.missed = row.missed + 1 if missed else 0


def _cut(rows: dict[str, Standing], round_: Round, outcomes: list[Outcome]) -> None:
    outcomes = [outcome for outcome in outcomes if outcome.id in rows]
    for outcome, place in zip(outcomes, shared_ranks(list(map(_merit, outcomes))), strict=True):
        stays = place <= ceil(len(outcomes) / 2)
        rows[outcome.id].survived = round_.id if stays else round_.id - 1


def _mark_out(table: list[Standing], tournament: Tournament, field_: Field) -> None:
    cuts = len(tournament.scored_rounds)
    # Once the next round is dealt, its field stands, whatever is ruled on the last.
    dealt_in = {outcome.id for outcome in field_.outcomes.get(cuts + 1, ())}
    for row in table:
        if row.player.id in dealt_in:
            row.survived = cuts
        stays = row.player.id in dealt_in if dealt_in else row.survived == cuts
        gone = row.attendance == "left" or (row.attendance == "absent" and tournament.over)
        row.out = gone or not stays


def _ranks(table: list[Standing]) -> list[int]:
    return shared_ranks([(r.out, -r.survived, -r.points, -r.wins, r.time_ms) for r in table])
