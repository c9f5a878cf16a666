"""Holds the browser's prediction of the rules to the engine."""

import json
import random
from itertools import combinations, product

import pytest

from saratoga_engine import GAMES, Game, shipped_deals
from saratoga_engine._search.safety import safe_moves
from tests.engine.reference import SURVEYS
from tests.support.people import winning_line

_LOAD = """
    const root = document.querySelector("script[type=module]").src;
    const load = (path) => import(new URL(`rules/${path}.js`, root));
    const rules = (await load("games")).rulesOf(name);
    const { afterMove, whyIllegal } = await load("moves");
    const { adopt, boardHome, confirm, undealt } = await load("position");
    const { replay, reveal } = await load("deal");
"""
# Plays as a page does: predicts each move, then takes in the server's board. At every position
# it tries all that the game's notation can say.
_PREDICT = (
    "async (text) => { const [name, tries, boards, moves] = JSON.parse(text);"
    + _LOAD
    + """
    // Nobody can know that a card yet to be dealt will complete a run.
    const unforeseen = (position, made) =>
        moves[made - 1] === "S" && boardHome(boards[made]) > rules.home(position);
    let position = adopt(undealt(rules), boards[0]);
    return boards.map((board, made) => {
        if (made) position = afterMove(position, moves[made - 1]) ?? adopt(position, board);
        if (!confirm(position, board)) {
            if (!unforeseen(position, made)) throw new Error(`another board after ${made} moves`);
            position = adopt(position, board);
        }
        // A page opened just now has seen no hidden card, not even those that FINISH sends home.
        const opened = adopt(undealt(rules), board);
        const next = made < moves.length && afterMove(opened, moves[made]);
        if (next && !confirm(next, boards[made + 1]) && !unforeseen(next, made + 1)) {
            throw new Error(`lost after ${made} moves`);
        }
        const legal = [...tries, "S", "U", "FINISH"].filter((move) => !whyIllegal(position, move));
        const safe = rules.safeMoves?.(position) ?? [];
        const home = `${rules.home(position)} ${boardHome(board)} of ${rules.goal}`;
        return `${legal.sort().join(" ")}; safe ${safe.sort().join(" ")}; home ${home}`;
    });
}"""
)
# Finds where a game replayed from its number differs from the server's boards, or from a page
# that was opened in mid-game and worked out the hidden cards.
_REPLAY = (
    "async (text) => { const [name, deal, boards, moves] = JSON.parse(text);"
    + _LOAD
    + """
    // A board does not tell which cards have left Pyramid's stock, or the order of a waste.
    const untold = { tripeaks: ["waste"], pyramid: ["stock", "waste"] }[name] ?? [];
    const agrees = (watched, { piles }) => rules.piles.every((pile) =>
        watched.piles[pile].length === piles[pile].length &&
        watched.piles[pile].every(({ code }, index) =>
            code === piles[pile][index].code || (code === null && untold.includes(pile))));
    let watched = undealt(rules);
    return replay(rules, deal, moves).flatMap((position, made) => {
        watched = adopt(watched, boards[made]);
        reveal(watched, deal);
        const whole = new Set(Object.values(watched.piles).flat()).size === rules.packSize;
        return whole && agrees(watched, position) && confirm(position, boards[made])
            ? [] : [made];
    });
}"""
)


def all_legal(game):
    view = game.view()
    extras = ["U"] * view["can_undo"] + ["FINISH"] * view["can_finish"]
    return sorted(game.legal_moves() + extras)


def notation_of(name):
    """Every card move that can be written. A pair is written one way, as the engine lists it."""
    cards = [rank + suit for rank in "A23456789TJQK" for suit in "CDHS"]
    if name == "tripeaks":
        return [f"{card}-W" for card in cards]
    if name == "pyramid":
        return [f"{card}-{other}" for card, other in combinations([*cards, "F"], 2)]
    if name.startswith("spider"):
        columns = list(product(range(1, 11), repeat=2))
        return [f"{card}@{a}-{b}" for card in cards if card[1] in "HS" for a, b in columns]
    return [f"{card}-{pile}" for card in cards for pile in "F12345678ABCD"]


def wins_of(name):
    """Spider's games are long and slow to solve, so it has one recorded win."""
    if name.startswith("spider"):
        return [(int(deal), line.split()) for deal, line in SURVEYS[name]["wins"].items()][:1]
    deals = shipped_deals(name)[: 2 if name == "pyramid" else 5]
    return [(deal, winning_line(name, deal)) for deal in deals]


def wander_to_a_win(name, deal, line, dice):
    """A winning line with random detours, each undone, so that endgames are covered too."""
    game = Game(name, deal)
    for move in line:
        depth = 0
        for _ in range(dice.choice([0, 0, 0, 1, 3, 12])):
            choices = game.legal_moves()
            if choices and game.home < game.goal - 2:
                trial = dice.choice(choices)
                if game.goal - game.home == 13 and Game(name, deal, [*game.moves, trial]).won:
                    continue
                game.play(trial)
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

    for seed, (deal, line) in enumerate(wins_of(name)):
        moves = wander_to_a_win(name, deal, line, random.Random(seed))
        game = Game(name, deal)
        boards, expected = [], []
        for move in [None, *moves]:
            if move:
                game.play(move)
            boards.append(game.view())
            safe = sorted(safe_moves(game._table)) if game.goal == 52 else []
            home = f"{game.home} {game.home} of {game.goal}"
            expected.append(f"{' '.join(all_legal(game))}; safe {' '.join(safe)}; home {home}")
        predicted = run(_PREDICT, name, notation_of(name), boards, moves)
        for made, (ours, theirs) in enumerate(zip(predicted, expected, strict=True)):
            assert ours == theirs, f"deal {deal} after {moves[:made]}"
        assert run(_REPLAY, name, deal, boards, moves) == []
    # The ends of the range, and either side of where FreeCell changes its shuffle.
    for deal in 1, 617, 1_000_000, 1_000_001, 2**53 - 1:
        assert run(_REPLAY, name, deal, [Game(name, deal).view()], []) == []
