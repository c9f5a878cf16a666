"""A race's life, with no server, store or clock."""

import pytest

from saratoga._platform.errors import Forbidden, NotRunning, RaceFull, Replaced
from saratoga._players.rules import Player
from saratoga._races.rules import recordings, seating, series, timeline
from saratoga._races.rules.places import is_draw, places
from saratoga._races.rules.policies import NO_SHOW_MS, policy_of
from saratoga._races.rules.race import UNDEALT, Race
from saratoga._races.rules.seat import Entry
from saratoga._races.rules.timeline import AWAY_MS, advance, events_between

ADA, BEN, CY, DEE = (Player(name, name, name.upper()) for name in ("ada", "ben", "cy", "dee"))
START = 3000


def lobby(*players, kind="casual", capacity=None, **terms):
    race = Race("race", "canister", 1, kind, capacity or len(players), START, [], 0, **terms)
    for player in players:
        seating.reserve_seat(race, player, 0)
        seating.join(race, player, f"socket of {player.id}", 0)
    return race


def begin(race):
    for seat in race.seats:
        seating.set_ready(race, seat, True)
    advance(race, 0)
    advance(race, START)
    assert race.state == "running"
    return race


def running(*players, **terms):
    return begin(lobby(*players, **terms))


def reach(race, player, home, ms):
    seat = race.seat_of(player.id)
    seat.count_move(seat.move_count + 1, Entry(ms, "", home, 0, 0))
    advance(race, START + ms)


def resign(race, player, ms):
    seating.resign(race, player.id, START + ms)
    advance(race, START + ms)


def leave(race, player, now):
    seating.disconnect(race, race.seat_of(player.id), now)
    advance(race, now)


def outcomes(race):
    return [
        (s.status, s.ended_ms, place) for s, place in zip(race.seats, places(race), strict=True)
    ]


def test_ready_can_be_undone_until_the_countdown():
    race = lobby(ADA, BEN)
    for ready in (True, False):
        seating.set_ready(race, race.seats[0], ready)
    seating.set_ready(race, race.seats[1], True)
    advance(race, 0)
    assert race.state == "waiting"
    seating.set_ready(race, race.seats[0], True)
    advance(race, 10)
    seating.set_ready(race, race.seats[0], False)
    assert (race.state, race.starts_at, race.seats[0].ready) == ("countdown", START + 10, True)


def test_the_grace_runs_from_the_first_win_only():
    race = running(ADA, BEN, CY, grace_s=120)
    reach(race, CY, 7, 20_000)
    reach(race, ADA, 52, 30_000)
    reach(race, BEN, 52, 100_000)
    assert timeline.next_deadline(race, 0) == race.ends_at == START + 150_000
    advance(race, START + 500_000)
    assert outcomes(race) == [("won", 30_000, 1), ("won", 100_000, 2), ("timed_out", 150_000, 3)]
    assert race.ended_at == race.ends_at


def test_the_grace_never_puts_off_the_limit():
    race = running(ADA, BEN, grace_s=120, time_limit_s=60)
    reach(race, ADA, 52, 30_000)
    assert race.ends_at == START + 60_000


def test_a_bots_win_starts_the_grace_for_a_slower_bot_even_when_nobody_waits():
    race = lobby(ADA, capacity=3, grace_s=10)
    fast, slow = recordings.bot_seat("hard"), recordings.bot_seat("easy")
    race.seats += [fast, slow]
    begin(race)
    seating.resign(race, ADA.id, START + 1)
    unplayed = {
        slow.id: [Entry(9000, "", 5, 0, 0), Entry(16_000, "", 52, 0, 0)],
        fast.id: [Entry(5000, "", 52, 0, 0)],
    }
    recordings.play_back(race, unplayed, START + 1)
    advance(race, START + 1)
    assert outcomes(race) == [("resigned", 1, 3), ("won", 5000, 1), ("timed_out", 15_000, 2)]


def test_the_host_may_end_it_and_others_only_once_those_it_waits_for_have_stayed_away():
    with pytest.raises(NotRunning):
        seating.cut_short(lobby(ADA, BEN), ADA.id, 0)
    race = running(ADA, BEN, CY)
    seating.cut_short(race.copy(), ADA.id, START)
    resign(race, BEN, 1000)
    for leaver, at in ((ADA, 2000), (CY, 60_000)):
        leave(race, leaver, START + at)
        with pytest.raises(Forbidden):
            seating.cut_short(race, BEN.id, START + 59_999 + AWAY_MS)
    seating.cut_short(race, BEN.id, START + 60_000 + AWAY_MS)
    advance(race, START + 60_000 + AWAY_MS)
    assert (race.ended_at, race.ended_by) == (START + 60_000 + AWAY_MS, BEN.id)


def test_a_host_who_steps_out_keeps_her_seat_and_is_host_again_on_coming_back():
    race = lobby(ADA, BEN)
    leave(race, ADA, 0)
    seating.enqueue(race, CY)
    advance(race, 10 * AWAY_MS)
    assert (race.host, [seat.id for seat in race.seats]) == (BEN.id, [ADA.id, BEN.id])
    seating.join(race, ADA, "another socket", 10 * AWAY_MS)
    assert race.host == ADA.id


def test_a_match_does_not_start_without_a_player_who_left_its_countdown():
    race = lobby(ADA, BEN, kind="match", paired_at=0)
    for seat in race.seats:
        seating.set_ready(race, seat, True)
    advance(race, 0)
    leave(race, BEN, START - 1)
    assert (race.state, [seat.ready for seat in race.seats]) == ("waiting", [True, False])
    advance(race, START - 2 + NO_SHOW_MS)
    assert not race.deleted
    advance(race, START - 1 + NO_SHOW_MS)
    assert race.deleted


def test_once_a_race_is_listed_only_those_who_had_a_seat_may_queue():
    race = lobby(ADA, BEN, CY, public=True)
    leave(race, CY, 0)
    seating.start_with_those_present(race, 0)
    begin(race)
    with pytest.raises(Forbidden):
        seating.enqueue(race, DEE)
    seating.enqueue(race, CY)
    assert [seat.id for seat in next_round(race, ADA).seats] == [ADA.id, BEN.id, CY.id]


@pytest.mark.parametrize("kind", ["match", "daily", "retry", "heat"])
def test_nobody_may_end_a_race_that_is_not_casual(kind):
    race = running(ADA, kind=kind, secret_until=10**9)
    with pytest.raises(Forbidden):
        seating.cut_short(race, ADA.id, START)


def test_a_match_ends_when_the_player_left_gets_ahead():
    race = running(ADA, BEN, kind="match")
    reach(race, BEN, 3, 1000)
    resign(race, BEN, 2000)
    reach(race, ADA, 3, 3000)
    assert not race.over and policy_of(race).deciding_home(race, race.seats[0]) == 4
    reach(race, ADA, 4, 4000)
    assert outcomes(race) == [("timed_out", 4000, 1), ("resigned", 2000, 2)]
    assert race.seats[0].time_ms is None


def test_a_leader_who_is_away_wins_on_coming_back_and_not_before():
    race = running(ADA, BEN, kind="match")
    reach(race, ADA, 9, 1000)
    leave(race, ADA, START + 2000)
    resign(race, BEN, 3000)
    assert not race.over
    seating.join(race, ADA, "another socket", START + 9000)
    advance(race, START + 9000)
    assert places(race) == [1, 2]


def test_a_forfeit_ends_a_match_even_for_a_player_who_is_behind():
    race = running(ADA, BEN, kind="match")
    reach(race, BEN, 40, 1000)
    leave(race, BEN, START + 2000)
    advance(race, START + 62_000)
    assert outcomes(race) == [("timed_out", 62_000, 1), ("resigned", 62_000, 2)]


def test_a_paired_match_waits_for_its_cards_but_not_for_a_no_show():
    for ready, deleted in ((True, False), (False, True)):
        race = lobby(ADA, BEN, kind="match", paired_at=0)
        race.deal, race.seats[0].ready, race.seats[1].ready = UNDEALT, True, ready
        advance(race, 60_000)
        assert (race.state, race.deleted) == ("waiting", deleted)


def test_a_draw_is_a_win_for_nobody():
    race = running(ADA, BEN)
    resign(race, ADA, 1000)
    resign(race, BEN, 29_000)
    assert is_draw(race) and race.ended_at == START + 29_000
    rows = series.totals([series.score_round(race)])
    assert [(row.rank, row.points, row.wins) for row in rows] == [(1, 0, 0), (1, 0, 0)]


def test_a_daily_attempt_ends_when_its_day_closes():
    race = lobby(ADA, kind="daily", secret_until=20_000, time_limit_s=3600)
    assert begin(race).ends_at == 20_000


def next_round(played, asker):
    following = Race("next", played.game, 2, "casual", 1, START, [], 0)
    seating.reserve_seat(following, asker, 0)
    series.carry_over(played, following, 0)
    return following


def test_a_rematch_keeps_the_host_the_seats_and_the_terms():
    played = lobby(ADA, BEN, capacity=32, grace_s=45, time_limit_s=300)
    seating.start_with_those_present(played, 0)
    following = next_round(begin(played), BEN)
    assert (following.host, following.capacity, following.quorum) == (ADA.id, 32, 2)
    assert (following.grace_s, following.time_limit_s) == (45, 300)
    seating.join(following, BEN, "socket", 0)
    advance(following, AWAY_MS)
    assert following.host == BEN.id
    seating.join(following, ADA, "socket", AWAY_MS)
    assert following.host == ADA.id
    assert next_round(begin(following), BEN).capacity == 32


def test_a_rematch_against_a_deleted_account_waits_for_somebody_else():
    played = running(ADA, BEN)
    played.seat_of(BEN.id).tag = ""
    following = next_round(played, ADA)
    seating.join(following, ADA, "socket", 0)
    seating.set_ready(following, following.seats[0], True)
    advance(following, 0)
    assert (following.state, len(following.seats), following.capacity) == ("waiting", 1, 2)


def test_a_newcomer_takes_the_seat_of_someone_who_stays_away_but_never_the_hosts():
    race = lobby(ADA, BEN)
    for leaver in (ADA, BEN):
        leave(race, leaver, 0)
    with pytest.raises(RaceFull):
        seating.join(race, CY, "socket", 1000)
    seating.enqueue(race, CY)
    advance(race, AWAY_MS - 1)
    assert [seat.id for seat in race.seats] == [ADA.id, BEN.id]
    advance(race, AWAY_MS)
    assert ([seat.id for seat in race.seats], race.queue, race.barred) == ([ADA.id, CY.id], [], [])


def test_latecomers_get_seats_in_the_next_round_unless_removed():
    race = lobby(ADA, BEN)
    for latecomer in (CY, CY, DEE):
        seating.enqueue(race, latecomer)
    seating.kick(race, DEE.id, 0)
    with pytest.raises(Forbidden):
        seating.enqueue(race, DEE)
    following = next_round(begin(race), ADA)
    assert [seat.id for seat in following.seats] == [ADA.id, BEN.id, CY.id]
    with pytest.raises(Forbidden):
        seating.enqueue(next_round(following, ADA), DEE)


def test_an_automatic_reconnect_does_not_take_the_seat_from_another_tab():
    race = lobby(ADA, BEN)
    seating.join(race, ADA, "first", 0, tab="left")
    seating.join(race, ADA, "second", 0, tab="right")
    leave(race, ADA, 0)
    with pytest.raises(Replaced):
        seating.join(race, ADA, "third", 0, tab="left", takeover=False)
    seating.join(race, ADA, "fourth", 0, tab="right", takeover=False)
    assert race.seats[0].socket == "fourth"


def test_each_change_gives_its_events_once():
    def events(before, after):
        return [(event.type, event.player) for event in events_between(before, after, 0)]

    waiting = lobby(ADA, BEN)
    assert events(None, waiting) == [("seated", ADA.id), ("seated", BEN.id)]
    started = begin(waiting.copy())
    assert events(waiting, started) == [("started", "")]
    over = started.copy()
    timeline.end(over, START)
    assert events(started, over) == [("finished", ADA.id), ("finished", BEN.id), ("ended", "")]
    assert events(over, over.copy()) == []
