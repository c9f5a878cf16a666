"""Spider's search agrees with its rules, and its hint wins and tells the truth."""

from functools import cache
from statistics import mean

import pytest
from hypothesis import given

from saratoga_engine import Game, hint, review, solve, solve_from
from saratoga_engine._core.cards import face
from saratoga_engine._families.catalog import variant_named
from saratoga_engine._families.spider.search import move_of
from saratoga_engine._solver import table_of
from tests.engine.playing import SPIDERS, games
from tests.engine.reference import SURVEYS
from tests.support.properties import seeded


@cache
def hinted(name, deal):
    """The game that the hint plays, and its hints."""
    game, hints = Game(name, deal), []
    while (advice := hint(game.seen())).move:
        game.play(advice.move)
        hints.append(advice)
    return game, hints


@seeded(60)
@given(games(SPIDERS))
def test_the_search_makes_every_legal_move_as_the_rules_do(game):
    table = table_of(game)
    (space,) = variant_named(game.name).spaces(table)
    children = space.children(space.position_of(table))
    searched = {move_of(table, step): position for (step,), position, _ in children}
    by_the_rules = {}
    for move in game.legal_moves():
        table.redo(move)
        by_the_rules[move] = space.position_of(table)
        table.undo()
    assert searched.items() <= by_the_rules.items()
    if table.stock:
        assert searched == by_the_rules

    def in_any_order(positions):
        return {tuple(sorted(column.cards for column in columns)) for columns, _ in positions}

    here = space.position_of(table)
    assert in_any_order(by_the_rules.values()) <= in_any_order([here, *searched.values()])


@pytest.mark.slow
@pytest.mark.parametrize("name", SPIDERS)
def test_the_solver_wins_the_listed_deals_without_wandering(name):
    solutions = [solve(name, deal) for deal in SURVEYS[name]["won"]]
    assert {solution.verdict for solution in solutions} == {"won"}
    assert mean(len(solution.moves) for solution in solutions) < 150


@pytest.mark.parametrize("deal", [10, 82])
def test_the_review_names_a_row_dealt_too_soon(deal):
    found = review(Game("spider-1", deal, ["S"] * 5))
    assert (found.winnable_until, found.lost_from, found.mistake) == (4, 5, True)
    assert Game("spider-1", deal, ["S"] * 4 + found.win).won


@pytest.mark.parametrize(("name", "deal"), [("spider-1", 10), ("spider-2", 275)])
def test_a_loss_holds_when_the_rules_try_every_move(name, deal):
    game, met = Game(name, deal, ["S"] * 5), set()
    assert solve_from(game).verdict == "lost"

    def try_every_move():
        assert not game.won
        for move in game.legal_moves():
            game.play(move)
            if (board := repr(game.view())) not in met:
                met.add(board)
                try_every_move()
            game.play("U")

    try_every_move()
    assert met


@pytest.mark.slow
@pytest.mark.parametrize(("name", "wins"), [("spider-1", 5), ("spider-2", 3)])
def test_following_the_hint_wins(name, wins):
    assert sum(hinted(name, deal)[0].won for deal in range(1, 7)) >= wins


@pytest.mark.slow
def test_every_reason_is_true():
    given_reasons = set()
    for deal in range(1, 7):
        game, hints = Game("spider-2", deal), hinted("spider-2", deal)[1]
        for index, advice in enumerate(hints):
            before, home, links = game.view(), game.home, game._table._links
            game.play(advice.move)
            after = game.view()
            given_reasons.add(advice.reason.split()[0])
            if advice.move == "S":
                assert advice.reason == "Time to deal a new row"
                continue
            source, target = (int(place) - 1 for place in advice.move[3:].split("-"))
            left = after["columns"][source]
            spaces = after["columns"].count([])
            truths = {
                "Sends a full run home": game.home > home,
                "Turns up a card": after["face_down"][source] < before["face_down"][source],
                "Empties a column": not left,
                "Builds a run in one suit": game._table._links > links,
                "Fills a space, so you can deal": not before["columns"][target]
                and "S" in [later.move for later in hints[index : index + spaces + 2]],
                **{f"Frees the {face(card)}": True for card in left[-1:]},
            }
            assert truths[advice.reason]
    assert given_reasons == {"Time", "Sends", "Turns", "Empties", "Builds", "Fills", "Frees"}


@pytest.mark.slow
def test_the_hint_does_not_repeat_a_move_that_the_player_keeps_taking_back():
    refused = 0
    played, hints = hinted("spider-2", 1)
    for index in range(0, len(hints), 3):
        game = Game("spider-2", 1, played.moves[:index])
        # Leave the plan by a move that is not on it, then ask, follow and go back by hand.
        for detour in game.legal_moves()[-1:]:
            game.play(detour)
        board, move = game.view(), hint(game.seen()).move
        if move is None or move == "S":
            continue
        game.play(move)
        source, target = move[3:].split("-")
        if (back := f"{move[:3]}{target}-{source}") in game.legal_moves():
            game.play(back)
            refused += game.view() == board and hint(game.seen()).move != move
    assert refused


@pytest.mark.parametrize("name", SPIDERS)
def test_dealing_alone_is_little_progress(name):
    assert max(Game(name, deal, ["S"] * 5).percent for deal in range(1, 21)) <= 10
