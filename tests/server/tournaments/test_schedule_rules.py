"""When a tournament deals, waits and gives up, and what its organiser may change."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from saratoga._platform.errors import Forbidden, NotRunning
from saratoga._races.rules.outages import Outage
from saratoga._tournaments.rules.controls import change_terms, end_round, set_paused, start
from saratoga._tournaments.rules.daily_cup import cups_around, parse_times
from saratoga._tournaments.rules.outages import allow_for, set_aside
from tests.server.tournaments.rounds import announced, deal
from tests.support.properties import seeded

MINUTE_MS, HOUR_MS, DAY_MS = 60_000, 3_600_000, 86_400_000
GAMES = ["canister", "freecell", "klondike-1"]

instants = st.integers(1, DAY_MS)


def in_a_break(rounds_played, ends_at=0):
    tournament = announced()
    for _ in range(rounds_played):
        round_ = deal(tournament)
        round_.over = round_.scored = True
    tournament.next_round_at = ends_at
    return tournament


@seeded(40)
@given(st.lists(st.booleans(), max_size=8))
def test_games_are_played_in_turn_and_a_spoiled_round_is_replayed_a_minute_later(outages):
    tournament = announced(rounds=20, games=GAMES)
    for spoiled in outages:
        round_ = deal(tournament)
        if spoiled:
            set_aside(tournament, round_, 5000)
            assert tournament.due_at == 5000 + MINUTE_MS
        else:
            round_.over = round_.scored = True
    games = [round_.game for round_ in tournament.scored_rounds]
    assert games == (GAMES * 3)[: outages.count(False)]


@seeded(30)
@given(instants, instants, instants)
def test_a_pause_holds_the_next_round_for_up_to_a_day(break_ends_at, paused_at, paused_for):
    tournament = in_a_break(1, break_ends_at)
    set_paused(tournament, True, paused_at)
    assert tournament.due_at is None
    assert tournament.expires_at == max(paused_at, break_ends_at) + DAY_MS
    set_paused(tournament, False, paused_at + paused_for)
    assert tournament.due_at == max(break_ends_at, paused_at + paused_for)
    assert tournament.expires_at is None


def test_it_waits_seven_days_for_its_organiser_and_not_at_all_for_a_banned_one():
    tournament = announced()
    assert tournament.expires_at == tournament.next_deadline(0) == 7 * DAY_MS
    tournament.banned_organisers = ["organiser"]
    assert tournament.expires_at == 0


def test_start_now_needs_two_players_and_cuts_a_break_or_a_pause_short():
    with pytest.raises(Forbidden):
        start(announced(), 1, 0)
    tournament = in_a_break(1, HOUR_MS)
    set_paused(tournament, True, 0)
    start(tournament, 1, 5000)
    assert tournament.due_at == 5000


def test_asking_twice_to_end_a_round_does_not_end_the_next():
    tournament = in_a_break(1)
    with pytest.raises(NotRunning):
        end_round(tournament, None, 0)
    second = deal(tournament)
    limit = second.ends_at
    end_round(tournament, 1, 5000)
    assert second.ends_at == limit
    end_round(tournament, 2, 5000)
    end_round(tournament, 2, 6000)
    assert second.ends_at == 5000


@pytest.mark.parametrize("rounds", [1, 2, 3])
def test_lowering_the_rounds_to_the_number_played_ends_it(rounds):
    tournament = in_a_break(2)
    terms = replace(tournament.terms, rounds=rounds)
    if rounds < 2:
        with pytest.raises(Forbidden):
            change_terms(tournament, terms, 0)
    else:
        change_terms(tournament, terms, 0)
    assert tournament.ending == ("finished" if rounds == 2 else None)


@pytest.mark.parametrize("change", [{"format": "knockout"}, {"starts_at": HOUR_MS}])
def test_the_format_and_the_start_are_fixed_once_it_has_begun(change):
    waiting, begun = announced(), in_a_break(1)
    terms = replace(waiting.terms, **change)
    change_terms(waiting, terms, 0)
    assert (waiting.terms, waiting.due_at) == (terms, terms.starts_at)
    with pytest.raises(Forbidden):
        change_terms(begun, terms, 0)


@seeded(30)
@given(instants, instants, st.integers(5000, DAY_MS))
def test_an_outage_puts_off_a_start_or_lengthens_a_wait_once(starts_at, down_at, lost_ms):
    scheduled, unscheduled = announced(starts_at=starts_at), announced()
    for tournament in (scheduled, unscheduled) * 2:
        allow_for(tournament, [Outage(down_at, down_at + lost_ms)])
    assert scheduled.due_at == max(starts_at, down_at + lost_ms + MINUTE_MS)
    assert unscheduled.expires_at == 7 * DAY_MS + lost_ms


@seeded(30)
@given(st.sets(st.times(), min_size=1, max_size=3), st.integers(10**12, 3 * 10**12))
def test_every_process_agrees_on_the_daily_cups_whose_game_changes_daily(times, now):
    typed = {f"{time:%H:%M}" for time in times}
    starts = parse_times(",".join(typed))
    cups, a_day_on = (cups_around(starts, 0, t) for t in (now, now + DAY_MS))
    assert [(cup.id, cup.terms) for cup in cups[len(typed) :]] == [
        (cup.id, cup.terms) for cup in a_day_on[: -len(typed)]
    ]
    minutes = {cup.due_at % DAY_MS // MINUTE_MS for cup in cups}
    assert {f"{minute // 60:02}:{minute % 60:02}" for minute in minutes} == typed
    assert len({cup.id for cup in cups}) == 3 * len(typed)
    assert all(one.terms.games != other.terms.games for one, other in pairwise(cups[:: len(typed)]))
    assert not {"british-canister", "spider-2"} & {cup.terms.games[0] for cup in cups}


def test_the_daily_cup_takes_the_short_games_with_limits_that_suit_them():
    cups = [cups_around([0], 0, day * DAY_MS)[0].terms for day in range(1, 14)]
    limits = {terms.games[0]: terms.time_limit_s for terms in cups}
    assert (limits["tripeaks"], limits["pyramid"], limits["freecell"]) == (240, 480, 480)
    assert "spider-2" not in limits
