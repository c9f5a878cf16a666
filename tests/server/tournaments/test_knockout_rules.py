"""Who goes through a knockout's cut, and that the cut stands."""

from collections import Counter
from copy import deepcopy

from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from saratoga._tournaments.rules.knockout import correct_cut, make_cut
from saratoga._tournaments.rules.standings import champions, next_field, standings
from saratoga._tournaments.rules.tournament import Outcome
from tests.server.tournaments.rounds import (
    CLEARED,
    HELD,
    IDS,
    OUTCOMES,
    UNFINISHED,
    UNMOVED,
    beats,
    deal,
    named,
    played,
    rows,
    scripts,
)
from tests.support.properties import seeded

fields = st.lists(OUTCOMES, min_size=1, max_size=len(IDS)).map(named)
some_players = st.sets(st.sampled_from(IDS), max_size=3)
sizes = st.integers(2, len(IDS))


def cut(outcomes, gone=()):
    make_cut(outcomes, set(IDS) - set(gone))
    return {outcome.id for outcome in outcomes if outcome.cut == "through"}


def still_in(tournament, field):
    return {id_ for id_, row in rows(tournament, field).items() if not row.out}


@seeded(150)
@given(fields, some_players)
def test_the_lower_half_of_those_still_in_leaves_and_ties_at_the_cut_stay(outcomes, gone):
    contenders = [outcome for outcome in outcomes if outcome.id not in gone]
    through = cut(outcomes, gone)
    assert not through & gone
    assert bool(through) == bool(contenders)
    reinstated = {outcome.id: replace(outcome, held=False) for outcome in contenders}
    for outcome in contenders if any(each.moved for each in contenders) else ():
        rivals = reinstated.values() if outcome.held else contenders
        ahead = sum(beats(other, reinstated[outcome.id]) for other in rivals)
        assert (outcome.id in through) == (outcome.moved and 2 * ahead < len(contenders))


@seeded(60)
@given(fields)
def test_whoever_made_no_move_leaves_unless_nobody_moved(outcomes):
    movers, through = {outcome.id for outcome in outcomes if outcome.moved}, cut(outcomes)
    assert through <= movers if movers else len(through) == len(outcomes)


@seeded(80)
@given(scripts(), sizes, some_players, some_players)
def test_a_cut_stands_whoever_goes_afterwards(script, size, leavers, banned):
    tournament, field = played("knockout", script, size)
    before = still_in(tournament, field)
    for id_ in field.entrants:
        field.entrants[id_].left = id_ in leavers
        if id_ in banned:
            del field.players[id_]
    assert still_in(tournament, field) == before - leavers - banned


@seeded(80)
@given(fields, some_players)
def test_reinstating_a_win_gives_the_cut_that_there_would_have_been(outcomes, gone):
    never_held = deepcopy(outcomes)
    cut(outcomes, gone)
    for outcome in outcomes + never_held:
        outcome.held = False
    correct_cut(outcomes)
    cut(never_held, gone)
    assert outcomes == never_held


@seeded(40)
@given(scripts(max_rounds=1))
def test_once_the_next_round_is_dealt_a_ruling_changes_points_but_not_who_is_in(script):
    tournament, field = played("knockout", script)
    dealt_in, winners = next_field(standings(tournament, field)), set()
    field.outcomes[deal(tournament).id] = [Outcome(id_) for id_ in dealt_in]
    for outcome in field.outcomes[1]:
        outcome.held = False
        winners |= {outcome.id} if outcome.time_ms else set()
    assert still_in(tournament, field) == set(dealt_in)
    assert all(rows(tournament, field)[id_].points for id_ in winners)


@seeded(80)
@given(scripts(), sizes)
def test_those_who_are_out_rank_by_rounds_survived_and_then_by_points(script, size):
    tournament, field = played("knockout", script, size)
    table = standings(tournament, field)
    cuts = Counter(o.id for each in field.outcomes.values() for o in each if o.cut == "through")
    order = [(not row.out, cuts[row.player.id], not row.held, row.points) for row in table]
    assert order == sorted(order, reverse=True)


@seeded(60)
@given(scripts(CLEARED | UNFINISHED), sizes)
def test_it_runs_until_one_player_is_left_who_is_the_champion(script, size):
    tournament, field = played("knockout", script, size)
    left = still_in(tournament, field)
    title = champions(tournament, standings(tournament, field))
    assert title == (list(left) if len(left) == 1 else None)


@seeded(100)
@given(st.lists(st.permutations(range(6)), min_size=3, max_size=3), st.sets(st.integers(0, 17)))
def test_it_ends_in_as_many_rounds_whichever_wins_are_held(times, held):
    script = [
        [Outcome("", 0, True, 52, ms, held=6 * number + ms in held) for ms in each]
        for number, each in enumerate(times)
    ]
    tournament, field = played("knockout", script)
    assert tournament.over
    table = rows(tournament, field)
    assert not any(table[id_].held for id_ in champions(tournament, standings(tournament, field)))


@seeded(100)
@given(scripts(CLEARED | UNFINISHED | HELD), sizes)
def test_striking_every_held_win_changes_nothing_for_the_others(script, size):
    tournament, field = played("knockout", script, size)
    honest = {id_ for id_ in still_in(tournament, field) if not rows(tournament, field)[id_].held}
    last = len(tournament.rounds)
    for outcome in field.before(last + 1):
        outcome.rulings = int(outcome.held)
    correct_cut(field.outcomes[last], field.before(last))
    assert still_in(tournament, field) == honest


@seeded(40)
@given(scripts(CLEARED, max_rounds=1), scripts(UNMOVED, max_rounds=1))
def test_if_nobody_moves_in_a_round_points_decide_among_those_left(first, second):
    tournament, field = played("knockout", first + second)
    times = [outcome.time_ms for outcome in first[0]]
    fastest = [id_ for id_, ms in zip(IDS, times, strict=True) if ms == min(times)]
    assert champions(tournament, standings(tournament, field)) == fastest
