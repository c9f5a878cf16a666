"""Levels, bots, and how often simulated players win."""

from itertools import pairwise
from random import Random

import pytest

from saratoga._bench import ladder
from saratoga._history.rules import Totals
from saratoga._ladder import rules
from saratoga._races.rules import bots
from saratoga._races.rules.games import tempo_of
from saratoga._races.rules.move_speed import bot_pauses_ms, is_humanly_possible
from saratoga._races.rules.race import Race
from saratoga._races.rules.seat import counts_at_deal
from saratoga_engine import GAMES, Game, shipped_deals, solve
from tests.support.people import winning_line

LEVELS = range(1, rules.TOP + 1)


def test_each_level_is_harder_than_the_last():
    for easier, harder in pairwise(rules.skill_at(level, "freecell") for level in LEVELS):
        assert harder.time_ms < easier.time_ms and harder.clear_rate > easier.clear_rate
        assert harder.stuck_at >= easier.stuck_at


def test_every_result_moves_the_level_but_never_past_an_end():
    for level in LEVELS:
        for step, run in ((1, 1), (1, -1), (10, 9), (10, -9), (4, 0)):
            rung = rules.rung_of(rules.Progress(level, step, run))
            assert 1 <= rung.if_lost <= max(1, level - 1)
            assert min(rules.TOP, level + 1) <= rung.if_won <= rules.TOP


def test_past_games_count_for_their_wins_as_well_as_their_times():
    def level(played, *seconds):
        recent = [(0, 1000 * each) for each in seconds]
        return rules.first_progress(
            Totals(played, timed=len(seconds), recent=recent), "freecell"
        ).level

    assert level(50) == 1 < level(10, 480, 480) < level(0) < level(2, 480, 480) < level(2, 90, 90)
    assert level(10, 90, 90) < level(2, 480, 480)
    assert level(20, *[1] * 20) == rules.TOP


@pytest.mark.parametrize("game", GAMES)
def test_a_bot_plays_legal_moves_to_its_form(game):
    deal, dice = shipped_deals(game)[0], Random(1)
    race, line = Race("", game, deal, "ladder", 32, 0, [], 0), solve(game, deal, None).moves
    dealt, top_ms = counts_at_deal(game).home, round(rules.skill_at(rules.TOP, game).time_ms)
    least, most = tempo_of(game).stuck_between
    for stuck_at in (None, 0, 1, 5, 30):
        seat, recording = bots.matched_bot(race, line, bots.Form(top_ms, stuck_at), dice)
        assert seat.bot and seat.recorded and seat.name not in {s.name for s in race.seats}
        race.seats.append(seat)
        played = Game(game, deal, [entry.move for entry in recording])
        assert is_humanly_possible(recording) and played.home == recording[-1].home
        if stuck_at is None:
            assert (played.home, recording[-1].ms) == (played.goal, top_ms)
        else:
            first = next(entry.home for entry in recording if entry.home > dealt)
            allowed = dealt + least + (most - least) * stuck_at / 30
            assert first <= played.home <= max(first, allowed)
            assert not (played.won or played.view()["can_finish"])


@pytest.mark.parametrize("game", GAMES[-4:])
def test_the_slowest_bots_finish_within_the_usual_limit(game):
    race = Race("", game, shipped_deals(game)[0], "casual", 2, 0, [], 0)
    pauses = bot_pauses_ms(game, winning_line(game, race.deal), "easy", Random(1))
    assert race.usual_limit_s / 8 < sum(pauses) / 1000 < race.usual_limit_s
    assert 1.5 * rules.skill_at(1, game).time_ms < 1000 * rules.time_limit_s(1, game) <= 7_200_000


@pytest.mark.parametrize("name", ["8:00, clears 20%", "10:00, clears 90%", "1:45, clears 90%"])
def test_simulated_players_come_to_win_about_half(name):
    attempt, _ = ladder.PLAYERS[name]
    climbs = [list(ladder.climb(attempt, "canister", seed)) for seed in range(14)]
    assert 38 <= ladder.percent_won(climbs, 5, 10) <= 62
    assert 43 <= ladder.percent_won(climbs, 10, 30) <= 57
