"""A tournament's points, ties, champions and heats."""

from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from saratoga._tournaments.rules.standings import champions, next_field, seat_in_heats, standings
from tests.server.races.results import assert_ranked_by_points_then_wins_then_time
from tests.server.tournaments.rounds import (
    CLEARED,
    IDS,
    LIMIT_S,
    UNFINISHED,
    UNMOVED,
    beats,
    cleared,
    counts,
    played,
    rows,
    scripts,
)
from tests.support.properties import seeded

sizes = st.integers(2, len(IDS))


@seeded(80)
@given(scripts(), sizes)
def test_a_row_adds_up_points_outright_wins_and_time(script, size):
    tournament, field = played("points", script, size)
    for id_, row in rows(tournament, field).items():
        points, wins, time_ms = [], 0, 0
        for outcomes in field.outcomes.values():
            mine = next((outcome for outcome in outcomes if outcome.id == id_), None)
            beaten = mine and sum(beats(mine, other) for other in outcomes)
            points.append(mine and beaten + cleared(mine))
            wins += bool(mine) and counts(mine) and beaten == len(outcomes) - 1
            time_ms += mine.time_ms if mine and cleared(mine) else LIMIT_S * 1000
        assert (row.rounds, row.wins, row.time_ms) == (points, wins, time_ms)
        assert row.points == sum(filter(None, points))


@seeded(150)
@given(scripts(CLEARED | UNFINISHED), sizes)
def test_ties_go_to_more_rounds_won_and_then_to_less_time_and_a_row_says_which(script, size):
    assert_ranked_by_points_then_wins_then_time(standings(*played("points", script, size)))


@seeded(30)
@given(scripts(CLEARED | UNFINISHED))
def test_the_previous_rank_is_the_rank_before_the_latest_round(script):
    now, earlier = rows(*played("points", script)), rows(*played("points", script[:-1]))
    for id_, row in now.items():
        assert row.previous_rank == (earlier[id_].rank if len(script) > 1 else None)


@seeded(40)
@given(scripts(), st.sampled_from(IDS), st.sampled_from(IDS))
def test_whoever_leaves_or_loses_their_account_everyone_keeps_their_points(script, leaver, banned):
    tournament, field = played("points", script)
    points = {id_: row.points for id_, row in rows(tournament, field).items() if id_ != banned}
    field.entrants[leaver].left = True
    del field.players[banned]
    assert {id_: row.points for id_, row in rows(tournament, field).items()} == points
    assert not {leaver, banned} & set(next_field(standings(tournament, field)))


@seeded(50)
@given(scripts(UNFINISHED | UNMOVED))
def test_after_two_rounds_in_a_row_without_a_move_a_player_must_say_that_they_are_back(script):
    tournament, field = played("points", script)
    records = ["".join("x" if each[n].moved else "-" for each in script) for n in range(len(IDS))]
    present = {id_ for id_, record in zip(IDS, records, strict=True) if "--" not in record}
    assert set(next_field(standings(tournament, field))) == present
    assert tournament.over == (not present)
    for entrant in field.entrants.values():
        entrant.back_after = len(tournament.rounds)
    assert set(next_field(standings(tournament, field))) == set(IDS)


@seeded(50)
@given(scripts(), sizes)
def test_the_title_goes_to_first_place_if_it_scored_and_then_passes_to_nobody_else(script, size):
    tournament, field = played("points", script, size, rounds=len(script))
    table = standings(tournament, field)
    title = champions(tournament, table)
    assert title == [row.player.id for row in table if row.rank == 1 and row.points]
    tournament.champions = title
    del field.players[table[0].player.id]
    assert champions(tournament, standings(tournament, field)) == title


@seeded(15)
@given(scripts(CLEARED), st.sampled_from(["cancelled", "abandoned", "overdue"]))
def test_there_is_no_champion_before_the_end_or_when_it_is_called_off(script, ending):
    tournament, field = played("points", script)
    assert champions(tournament, standings(tournament, field)) is None
    tournament.end(ending, 0)
    assert champions(tournament, standings(tournament, field)) is None


@seeded(50)
@given(st.integers(1, 1024) | st.sampled_from([32, 33, 64, 65, 1024]))
def test_neighbours_share_heats_of_up_to_32_and_as_few_and_as_even_as_can_be(size):
    ids = [str(number) for number in range(size)]
    seated = seat_in_heats(ids)
    heats = [outcome.heat for outcome in seated]
    heat_sizes = Counter(heats).values()
    assert [outcome.id for outcome in seated] == ids
    assert heats == sorted(heats) and set(heats) == set(range(len(heat_sizes)))
    assert max(heat_sizes) <= min(32, min(heat_sizes) + 1)
    assert 32 * (len(heat_sizes) - 1) < size
