"""The schedule, for rounds of any length and arrivals at any time."""

from hypothesis import given
from hypothesis import strategies as st

from saratoga._players.rules import Player
from saratoga._races.rules.race import MAX_SEATS
from saratoga._tournaments.arena.rules import ArenaTerms, Schedule
from tests.support.properties import seeded

ARRIVALS = st.lists(st.tuples(st.floats(0, 0.6), st.integers(1, 100), st.booleans()), max_size=12)


@seeded(60)
@given(st.sampled_from([1, 2, 5, 20, 300, 3600]), st.sampled_from([0, 3000, 60_000]), ARRIVALS)
def test_everyone_gets_time_to_play_and_no_rounds_overlap(round_s, countdown_ms, arrivals):
    terms = ArenaTerms(("freecell",), round_s * 1000, countdown_ms, 0)
    schedule, now, seated = Schedule(), 10**6, []
    for gap, crowd, ends_early in arrivals:
        now += round(gap * terms.round_ms)
        for round_ in list(schedule.rounds):
            if ends_early and max(round_.starts) < now:
                schedule.end_early(round_, now)
            if round_.ends_at <= now:
                schedule.close(round_, now)
        starts_at = terms.start_for(now, now)
        round_ = schedule.admitting(starts_at) or schedule.add_round(
            terms, 1, str(schedule.next_number), starts_at, now
        )
        for _ in range(crowd):
            seated.append(heat := round_.seat(Player("p", "", ""), starts_at, now))
            assert now < round_.start_of(heat)
            assert round_.ends_at - round_.start_of(heat) >= min(terms.round_ms // 5, 60_000)
        assert seated.count(heat) <= MAX_SEATS
        for first, second in zip(schedule.rounds, schedule.rounds[1:], strict=False):
            assert first.ends_at < second.starts_at and first.id + 1 == second.id
