"""A review names the move that lost a game, and claims nothing that it has not shown."""

import json
from dataclasses import asdict
from functools import cache

import pytest

from saratoga_engine import (
    GAMES,
    Game,
    Review,
    _review,
    hides_cards,
    hint,
    key_move,
    review,
    shipped_deals,
    solve_from,
)
from tests.engine.playing import SPIDERS, WITH_FOUNDATIONS, a_win, played_carelessly, state
from tests.engine.reference import SURVEYS

# A loss in Spider seldom has a short proof, so test_spider.py reviews fixed games instead.
QUICKLY_LOST = [name for name in GAMES if name not in SPIDERS]


@cache
def quickly_lost(name):
    """Careless games of the first shipped deals in which short searches find the losing move."""
    games = (played_carelessly(name, deal) for deal in shipped_deals(name)[:14])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_review, "_BUDGET", 7_000)
        patch.setattr(_review, "_KEPT_BACK", 2_000)
        return [(game, found) for game in games if (found := review(game)).better]


def after(game, moves):
    return Game(game.name, game.deal, moves)


@pytest.mark.slow
@pytest.mark.parametrize("name", QUICKLY_LOST)
def test_it_names_the_losing_move_and_shows_the_win_that_was_left(name):
    assert len(quickly_lost(name)) >= 2
    for game, found in quickly_lost(name):
        kept = found.line[: found.winnable_until]
        assert found.line == game.moves
        assert found.lost_from == len(kept) + 1
        assert after(game, kept + found.win).won
        assert found.win[0] == found.better != found.line[len(kept)]
        assert hides_cards(name) or found.mistake is True
        assert found.key_move in found.win
        assert found.key_move != found.line[len(kept)]
        assert found.key_move != "S" or name not in WITH_FOUNDATIONS


def test_the_key_move_is_no_turn_no_safe_card_and_not_the_losing_move_made_later():
    game = Game("klondike-1", 144)
    assert key_move(game, ["AH-F", "S", "5D-2", "6S-1"], "6S-1") == "5D-2"
    assert key_move(game, ["AH-F", "S", "5D-2", "6S-1"], "5D-2") == "6S-1"
    assert game.moves == []


@pytest.mark.slow
@pytest.mark.parametrize("name", QUICKLY_LOST)
def test_no_legal_move_leads_from_a_proved_loss_to_a_win(name):
    # The searches leave out moves that they hold to be useless, so ask the rules for them all.
    for game, found in quickly_lost(name)[:4]:
        lost = found.line[: found.lost_from]
        for move in after(game, lost).legal_moves():
            assert not solve_from(after(game, [*lost, move]), 400).moves


@pytest.mark.slow
def test_with_hidden_cards_a_mistake_is_a_loss_that_the_hint_avoids():
    blamed = set()
    for game, found in quickly_lost("klondike-3") + quickly_lost("canfield-3"):
        before = after(game, found.line[: found.winnable_until])
        advice = hint(before.seen()).move
        if found.mistake and None in before.seen().cards:
            assert found.better == advice
        if advice == found.line[found.winnable_until]:
            assert found.mistake is False
        blamed.add(found.mistake)
    assert blamed >= {True, False}


@pytest.mark.slow
def test_a_player_who_follows_the_hint_makes_no_mistake():
    losses = []
    for deal in shipped_deals("klondike-3")[:8]:
        game = Game("klondike-3", deal)
        while move := hint(game.seen()).move:
            game.play(move)
        if (found := review(game)).better and None in game.seen().cards:
            losses.append(found.mistake)
    assert set(losses) == {False}


def test_moves_that_were_undone_do_not_count():
    game, found = quickly_lost("bucket")[0]
    detours = [move for played in game.moves for move in (played, "U", played)]
    assert review(after(game, detours)) == review(game)
    assert review(after(game, [*game.moves, *"U" * (len(game.moves) - found.winnable_until)])) == (
        review(after(game, game.moves[: found.winnable_until]))
    )


def test_a_won_game_needs_no_search():
    deal, line = a_win("klondike-3")
    game = Game("klondike-3", deal, ["S", "U", *line])
    assert review(game) == Review(list(line), len(line), [], None)


@pytest.mark.parametrize("played", [0, 20, -1])
def test_a_game_that_can_still_be_won(played):
    deal, line = a_win("freecell")
    game = Game("freecell", deal, line[:played])
    before = state(game)
    found = review(game)
    assert state(game) == before
    assert (found.winnable_until, found.lost_from, found.better) == (len(game.moves), None, None)
    assert after(game, game.moves + found.win).won
    assert json.loads(json.dumps(asdict(found)))["mistake"] is None


def test_an_impossible_deal_is_lost_from_the_start():
    game = played_carelessly("klondike-1", SURVEYS["klondike-1"]["lost"][0])
    assert review(game) == Review(game.moves, None, [], 0)


def test_it_claims_nothing_when_its_budget_runs_out(monkeypatch):
    monkeypatch.setattr(_review, "_BUDGET", 20)
    assert review(Game("freecell", 11982)) == Review([], None, [], None)
