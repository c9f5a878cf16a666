"""Holds the browser's prediction of the rules to the engine."""

import random

import pytest

from saratoga_engine import GAMES, Game, shipped_deals
from tests.support.people import winning_line

SEEDS = range(5)

# Plays as a page does: predicts each move, then takes in the server's board. At every position
# it tries each of the 52 cards on each pile.
_PREDICT = """async ([name, boards, moves]) => {
    const root = document.querySelector("script[type=module]").src;
    const load = (path) => import(new URL(`rules/${path}.js`, root));
    const { GAMES } = await load("games");
    const { afterMove, whyIllegal } = await load("moves");
    const { adopt, confirm, undealt } = await load("position");
    const cards = [..."A23456789TJQK"].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));
    const tries = cards.flatMap((card) => [..."F12345678"].map((pile) => `${card}-${pile}`));
    let position = adopt(undealt(GAMES[name]), boards[0]);
    return boards.map((board, made) => {
        if (made) position = afterMove(position, moves[made - 1]);
        if (!confirm(position, board)) throw new Error(`another board after ${made} moves`);
        return [...tries, "S", "U", "FINISH"].filter((move) => !whyIllegal(position, move));
    });
}"""


def all_legal(game):
    view = game.view()
    extras = ["U"] * view["can_undo"] + ["FINISH"] * view["can_finish"]
    return sorted(game.legal_moves() + extras)


def wander_to_a_win(name, deal, dice):
    """A winning line with random detours, each undone, so that endgames are covered too."""
    game = Game(name, deal)
    for move in winning_line(name, deal):
        depth = 0
        for _ in range(dice.choice([0, 0, 0, 1, 3, 12])):
            choices = game.legal_moves()
            if choices and game.home < 50:
                game.play(dice.choice(choices))
                depth += 1
        for step in [*["U"] * depth, move]:
            game.play(step)
    return game.moves


@pytest.mark.parametrize("name", GAMES)
def test_the_page_and_the_engine_agree_on_every_move(visit, name):
    page = visit().open("/").page
    for seed in SEEDS:
        deal = shipped_deals(name)[seed]
        moves = wander_to_a_win(name, deal, random.Random(seed))
        game = Game(name, deal)
        boards, legal = [game.view()], [all_legal(game)]
        for move in moves:
            game.play(move)
            boards.append(game.view())
            legal.append(all_legal(game))
        predicted = page.evaluate(_PREDICT, [name, boards, moves])
        for made, (ours, theirs) in enumerate(zip(predicted, legal, strict=True)):
            assert sorted(ours) == theirs, f"deal {deal} after {moves[:made]}"
