"""A tournament's next round: who is dealt in, and on what terms."""

from collections.abc import Mapping

from saratoga._tournaments.rules.standings import next_field, seat_in_heats, standings
from saratoga._tournaments.rules.tournament import Field, Outcome, Round, Tournament


def deal_in(tournament: Tournament, field: Field, handicaps: Mapping[str, int]) -> list[Outcome]:
    outcomes = seat_in_heats(next_field(standings(tournament, field)))
    for outcome in outcomes:
        outcome.handicap, outcome.team = handicaps.get(outcome.id), field.entrants[outcome.id].team
    return outcomes


def add_round(tournament: Tournament, deal: int, heats: list[str], starts_at: int) -> Round:
    """It takes the place of one that was interrupted, and keeps its terms whatever changes."""
    terms, spent = tournament.terms, tournament.rounds_spent
    round_ = Round(
        id=spent + 1,
        game=tournament.next_game,
        deal=deal,
        heats=heats,
        starts_at=starts_at,
        ends_at=starts_at + terms.time_limit_s * 1000,
        time_limit_s=terms.time_limit_s,
        grace_s=terms.grace_s,
        spectator_delay_s=terms.spectator_delay_s,
        replay=spent < len(tournament.rounds),
        hints=terms.hints,
        difficulty=terms.difficulty,
        scores_only=bool(terms.scores_only),
    )
    tournament.rounds[spent:] = [round_]
    return round_
