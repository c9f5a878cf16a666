"""The trainer learns, repeats itself, and writes what the engine reads."""

import random
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from math import exp, log1p
from statistics import mean

import pytest

from saratoga_engine import Game, hint
from saratoga_engine._core.deals import shuffled
from saratoga_engine._families.common.weights import shipped_weights
from saratoga_engine._hint import hint_of
from saratoga_trainer.comparison import Comparison, compare
from saratoga_trainer.families import RULES
from saratoga_trainer.linear import Linear, unknowns
from saratoga_trainer.regression import fit
from saratoga_trainer.self_play import leads
from saratoga_trainer.training import train, zeroed
from saratoga_trainer.weights import flattened, from_toml, refilled, to_toml


def value(formula, weights):
    return formula.constant + sum(weights[at] * factor for at, factor in formula.factors.items())


def negated(weights):
    return refilled(weights, [-weight for weight in flattened(weights)])


def trainer(*args):
    command = [sys.executable, "-m", "saratoga_trainer", *map(str, args)]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def test_it_trains_every_game_that_has_a_file_of_weights():
    listings = (files("saratoga_engine") / "weights").iterdir()
    assert {f"{game}.toml" for game in RULES} == {listing.name for listing in listings}


@pytest.mark.parametrize("game", RULES)
def test_it_writes_the_shipped_files_as_they_are(game):
    shipped = files("saratoga_engine") / "weights" / f"{game}.toml"
    assert to_toml(shipped_weights(game)) == shipped.read_text()


@pytest.mark.parametrize("game", RULES)
def test_its_features_give_the_engines_own_worth(game):
    weights = shipped_weights(game)
    numbers = flattened(weights)
    deal = RULES[game].deal(weights, shuffled(3))
    symbolic = RULES[game].deal(refilled(weights, unknowns(len(numbers))), shuffled(3))
    ends, worth = deal.choices(deal.start), deal.judge(deal.start)
    formulas = map(symbolic.judge(deal.start), ends)
    assert len(ends) > 1
    assert [value(each, numbers) for each in formulas] == pytest.approx(list(map(worth, ends)))


def test_the_regression_recovers_known_weights_and_leaves_the_unused_at_their_prior():
    dice, truth, pairs = random.Random(1), [2, -4, 0], []
    for _ in range(2000):
        lead = Linear({at: dice.gauss(0, 1) for at in range(3)}, dice.gauss(0, 1))
        first_wins = dice.random() < 1 / (1 + exp(-0.5 * value(lead, truth)))
        pairs.append(lead if first_wins else -lead)
    assert fit(pairs, [1, 1, 1, 7], spread=10, unit=0.5) == pytest.approx([*truth, 7], abs=0.4)


@pytest.mark.slow
def test_from_zero_it_learns_to_prefer_winning_choices_on_other_shuffles():
    game = "klondike-3"  # A shuffle of any other game gives too few pairs for a short test.
    start = zeroed(game, shipped_weights(game))
    with ThreadPoolExecutor(1) as pool:
        (result,) = train(game, start, rounds=1, shuffles=40, seed=1, pool=pool)
    learned = flattened(from_toml(to_toml(result.weights), like=start))
    pairs = [pair for n in range(25) for pair in leads(game, start, f"held out {n}")]

    def log_loss(weights):
        unit = RULES[game].family.unit
        return mean(log1p(exp(-unit * value(pair, weights))) for pair in pairs)

    assert log_loss(learned) < 0.9 * log_loss(flattened(start))


@pytest.mark.parametrize("game", RULES)
def test_the_hint_that_it_compares_is_the_real_one_with_the_weights_given(game):
    weights = shipped_weights(game)
    same, opposite = RULES[game].variant(weights), RULES[game].variant(negated(weights))
    played = Game(game, 1)
    while (advice := hint(played.seen())) == hint_of(opposite, played.seen()):
        assert advice.move, "The weights made no difference"
        played.play(advice.move)
    assert hint_of(same, played.seen()) == advice


@pytest.mark.slow
def test_a_comparison_favours_good_weights_over_their_opposite():
    good = shipped_weights("klondike-3")
    with ThreadPoolExecutor(1) as pool:
        result = compare("klondike-3", good, negated(good), range(1, 5), pool)
    assert result.gain > 0


def test_the_margin_of_a_comparison():
    result = Comparison(played=10_000, both_won=4000, only_new_won=600, only_old_won=400)
    assert (result.gain, result.margin) == pytest.approx((0.02, 0.0062), abs=0.0001)


@pytest.mark.slow
def test_the_command_depends_on_the_seed_and_not_on_the_workers(tmp_path):
    def written(*options):
        output = tmp_path / "weights.toml"
        trainer("canfield-3", output, "--rounds=1", "--shuffles=5", "--test-deals=0", *options)
        return tomllib.loads(output.read_text())

    assert written("--seed=1") == written("--seed=1", "--workers=2") != written("--seed=2")


def test_the_command_compares_a_file_and_refuses_another_games(tmp_path):
    start, output = tmp_path / "start.toml", tmp_path / "output.toml"
    start.write_text(to_toml(shipped_weights("klondike-1")))
    options = [output, "--start", start, "--rounds=0", "--test-deals=1"]
    refused = trainer("canfield-3", *options)
    assert refused.returncode == 2 and "cannot start from" in refused.stderr
    assert not output.exists()
    assert ": +0.0 ± " in trainer("klondike-1", *options).stdout
