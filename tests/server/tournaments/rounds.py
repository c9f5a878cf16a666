"""Tournaments played with no store, for the properties of standings and cuts."""

from hypothesis import strategies as st
from msgspec.structs import replace

from saratoga._players.rules import Player
from saratoga._tournaments.rules.knockout import make_cut
from saratoga._tournaments.rules.standings import is_finished, next_field, standings
from saratoga._tournaments.rules.tournament import Entrant, Field, Outcome, Round, Terms, Tournament

LIMIT_S = 600
IDS = "abcdef"

# Few values, so that ties are common.
_TIMES = st.sampled_from([1000, 2000, 3000])
CLEARED = _TIMES.map(lambda ms: Outcome("", moved=True, home=52, time_ms=ms))
HELD = CLEARED.map(lambda outcome: replace(outcome, held=True))
UNFINISHED = st.sampled_from([0, 1, 51]).map(lambda home: Outcome("", moved=True, home=home))
# Canfield's deal has a card home before any move.
UNMOVED = st.sampled_from([0, 1]).map(lambda home: Outcome("", home=home))
OUTCOMES = CLEARED | UNFINISHED | HELD | UNMOVED


def scripts(outcomes=OUTCOMES, max_rounds=4):
    """For each round, what each player would do if dealt in."""
    one_round = st.lists(outcomes, min_size=len(IDS), max_size=len(IDS))
    return st.lists(one_round, min_size=1, max_size=max_rounds)


def named(outcomes):
    return [replace(outcome, id=id_) for id_, outcome in zip(IDS, outcomes, strict=False)]


def counts(outcome):
    return outcome.moved and not outcome.held


def cleared(outcome):
    return counts(outcome) and outcome.time_ms is not None


def beats(one, other):
    """Wins by time, then the rest by cards home. No move, or a held win, counts as beaten."""
    if not (counts(one) and counts(other)):
        return counts(one)
    if cleared(one):
        return not cleared(other) or one.time_ms < other.time_ms
    return not cleared(other) and one.home > other.home


def announced(format_="points", rounds=5, starts_at=None, games=("canister",)):
    terms = Terms(
        name="Cup",
        games=list(games),
        format=format_,
        rounds=rounds,
        time_limit_s=LIMIT_S,
        grace_s=120,
        pause_s=30,
        spectator_delay_s=0,
        starts_at=starts_at,
    )
    return Tournament("cup", terms, ["organiser"], 0, next_round_at=starts_at)


def deal(tournament, now=0):
    number, ends_at = len(tournament.rounds) + 1, now + LIMIT_S * 1000
    round_ = Round(
        number,
        tournament.next_game,
        number,
        [],
        now,
        ends_at,
        LIMIT_S,
        120,
        spectator_delay_s=0,
        dealt=True,
    )
    tournament.rounds.append(round_)
    return round_


def played(format_, script, size=6, rounds=20):
    """After the script's rounds, or as many of them as it lasted."""
    tournament = announced(format_, rounds)
    entrants = {id_: Entrant(number) for number, id_ in enumerate(IDS[:size])}
    field = Field(entrants, {id_: Player(id_, id_, id_) for id_ in entrants}, {})
    for results in script:
        dealt_in, round_ = next_field(standings(tournament, field)), deal(tournament)
        outcomes = field.outcomes[round_.id] = [o for o in named(results) if o.id in dealt_in]
        round_.over = round_.scored = True
        if format_ == "knockout":
            make_cut(outcomes, set(entrants), field.before(round_.id))
        if is_finished(tournament, field, standings(tournament, field)):
            tournament.end("finished", 0)
            break
    return tournament, field


def rows(tournament, field):
    return {row.player.id: row for row in standings(tournament, field)}
