"""Stores what a tournament decides, so that only a ruling or an amendment can change it later."""

from saratoga._races.rules.race import Race
from saratoga._races.rules.seat import Seat
from saratoga._tournaments.rules import knockout
from saratoga._tournaments.rules.standings import champions, is_finished, standings
from saratoga._tournaments.rules.teams import team_standings
from saratoga._tournaments.rules.tournament import Field, Round, Tournament
from saratoga._tournaments.store import TournamentEdit


def score_round(edit: TournamentEdit, field: Field, round_: Round, heats: list[Race]) -> None:
    outcomes, round_.scored = field.outcomes[round_.id], True
    seats = {seat.id: seat for heat in heats for seat in heat.seats}
    for outcome in outcomes:
        outcome.copy_result(seat := seats[outcome.seat])
        outcome.came = seat.came and not outcome.moved
        if entrant := field.entrants.get(outcome.id):
            outcome.team = entrant.team
    if edit.tournament.is_knockout:
        contenders = {id_ for id_ in field.players if not field.entrants[id_].left}
        knockout.make_cut(outcomes, contenders, field.before(round_.id))
    edit.set_outcomes(round_.id, outcomes)


def finish_if_decided(edit: TournamentEdit, field: Field) -> bool:
    tournament = edit.tournament
    if not is_finished(tournament, field, standings(tournament, field)):
        return False
    tournament.end("finished", edit.now)
    keep_champions(tournament, field)
    return True


def keep_champions(tournament: Tournament, field: Field) -> None:
    table = standings(tournament, field)
    tournament.champions = champions(tournament, table)
    if tournament.ending == "finished":
        teams = team_standings(tournament, field, table)
        tournament.winning_teams = [row.team for row in teams if row.rank == 1 and row.points]


def decide_again(tournament: Tournament, field: Field) -> None:
    """A champion whose account has gone loses the title only if the change takes it away."""
    holders, tournament.champions = tournament.champions or [], None
    keep_champions(tournament, field.including(holders))


def apply_ruling(edit: TournamentEdit, field: Field, round_: Round, seat: Seat) -> None:
    tournament, outcomes = edit.tournament, field.outcomes[round_.id]
    outcome = next(outcome for outcome in outcomes if outcome.seat == seat.id)
    if outcome.rulings >= seat.rulings:
        return
    outcome.copy_result(seat)
    # Only the last cut can still change. Earlier ones have been played on.
    if tournament.is_knockout and (last := tournament.rounds[-1]).scored:
        knockout.correct_cut(field.outcomes[last.id], field.before(last.id))
        edit.set_outcomes(last.id, field.outcomes[last.id])
    edit.set_outcomes(round_.id, outcomes)
    decide_again(tournament, field)
