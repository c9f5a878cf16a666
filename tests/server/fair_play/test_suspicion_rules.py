"""What is flagged without being held."""

from itertools import accumulate
from random import Random

import pytest

from saratoga._bench.simulated import stock_players
from saratoga._bench.simulated.players import human_times
from saratoga._fair_play.jobs import examine
from saratoga._fair_play.rules.foresight import foresight
from saratoga._fair_play.rules.rhythm import machine_rhythm
from saratoga_engine import shipped_deals
from tests.support.honest import honest_win

DEAL = shipped_deals("klondike-1")[1]


@pytest.mark.parametrize("shortest, longest", [(400, 400), (990, 1030), (1000, 1800)])
def test_a_timer_is_flagged_and_not_held(shortest, longest):
    moves, dice = honest_win("klondike-1", DEAL), Random(0)
    times = list(accumulate(dice.randint(shortest, longest) for _ in moves))
    (finding,) = examine("klondike-1", DEAL, moves, times, thorough=False)
    assert (finding.reason, finding.holds) == ("rhythm", False)


def test_peoples_times_are_not_flagged():
    moves = honest_win("klondike-1", DEAL)
    assert not any(machine_rhythm(moves, human_times(moves, Random(seed))) for seed in range(300))


@pytest.mark.parametrize("move, gap", [("AS-F", 135), ("S", 33), ("S", 400), ("7H-1", 0)])
def test_automatic_play_tapping_the_stock_and_a_burst_are_no_rhythm(move, gap):
    assert machine_rhythm([move] * 60, [gap * count for count in range(60)]) is None


def test_one_who_looks_under_the_cards_is_sometimes_flagged_and_one_who_cannot_is_not():
    def flagged(peeks):
        games = [
            stock_players.play("klondike-1", deal, "look-ahead", Random(deal), peeks=peeks)
            for deal in shipped_deals("klondike-1")[:12]
        ]
        return sum(bool(foresight(game.name, game.deal, game.moves)) for game in games)

    assert flagged(peeks=True) >= 2
    assert flagged(peeks=False) == 0
