"""Holds the browser's prediction of the rules to the engine."""

import json
import random

import pytest

from saratoga_engine import GAMES, Game, shipped_deals
from saratoga_engine._search.safety import safe_moves
from tests.support.people import winning_line

SEEDS = range(5)

_LOAD = """
    const root = document.querySelector("script[type=module]").src;
    const load = (path) => import(new URL(`rules/${path}.js`, root));
    const rules = (await load("games")).rulesOf(name);
    const { afterMove, whyIllegal } = await load("moves");
    const { adopt, confirm, undealt } = await load("position");
    const { safeMoves } = await load("choices");
    const { replay, reveal } = await load("deal");
"""
# Plays as a page does: predicts each move, then takes in the server's board. At every position
# it tries each of the 52 cards on each pile.
_PREDICT = (
    "async (text) => { const [name, boards, moves] = JSON.parse(text);"
    + _LOAD
    + """
    const cards = [..."A23456789TJQK"].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));
    const tries = cards.flatMap((card) => [..."F12345678ABCD"].map((pile) => `${card}-${pile}`));
    let position = adopt(undealt(rules), boards[0]);
    return boards.map((board, made) => {
        if (made) position = afterMove(position, moves[made - 1]);
        if (!confirm(position, board)) throw new Error(`another board after ${made} moves`);
        // A page opened just now has seen no hidden card, not even those that FINISH sends home.
        const opened = adopt(undealt(rules), board);
        const next = made < moves.length && afterMove(opened, moves[made]);
        if (next && !confirm(next, boards[made + 1])) throw new Error(`lost after ${made} moves`);
        const legal = [...tries, "S", "U", "FINISH"].filter((move) => !whyIllegal(position, move));
        return `${legal.sort().join(" ")}; safe ${safeMoves(position).sort().join(" ")}`;
    });
}"""
)
# Finds where a game replayed from its number differs from the server's boards, or from a page
# that was opened in mid-game and worked out the hidden cards.
_REPLAY = (
    "async (text) => { const [name, deal, boards, moves] = JSON.parse(text);"
    + _LOAD
    + """
    const codes = ({ piles }) =>
        rules.piles.map((pile) => piles[pile].map((card) => card.code).join()).join("|");
    let watched = undealt(rules);
    return replay(rules, deal, moves).flatMap((position, made) => {
        watched = adopt(watched, boards[made]);
        reveal(watched, deal);
        const whole = new Set(Object.values(watched.piles).flat()).size === 52;
        return whole && codes(position) === codes(watched) && confirm(position, boards[made])
            ? [] : [made];
    });
}"""
)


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

    def run(script, *arguments):
        # As one string, which crosses to the browser far faster than nested values do.
        return page.evaluate(script, json.dumps(arguments))

    for seed in SEEDS:
        deal = shipped_deals(name)[seed]
        moves = wander_to_a_win(name, deal, random.Random(seed))
        game = Game(name, deal)
        boards, expected = [], []
        for move in [None, *moves]:
            if move:
                game.play(move)
            boards.append(game.view())
            safe = sorted(safe_moves(game._table))
            expected.append(f"{' '.join(all_legal(game))}; safe {' '.join(safe)}")
        predicted = run(_PREDICT, name, boards, moves)
        for made, (ours, theirs) in enumerate(zip(predicted, expected, strict=True)):
            assert ours == theirs, f"deal {deal} after {moves[:made]}"
        assert run(_REPLAY, name, deal, boards, moves) == []
    # The ends of the range, and either side of where FreeCell changes its shuffle.
    for deal in 1, 617, 1_000_000, 1_000_001, 2**53 - 1:
        assert run(_REPLAY, name, deal, [Game(name, deal).view()], []) == []
