"""The hint is honest, legal and finite, and it wins."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from saratoga_engine import GAMES, Game, Hint, hint, shipped_deals
from tests.engine.playing import (
    CANFIELDS,
    HIDING,
    KLONDIKES,
    a_win,
    forget_plans,
    games,
    piles,
    with_unseen_cards_shuffled,
)
from tests.engine.reference import SURVEYS
from tests.support.properties import seeded


def follow(game):
    """Play hints until there is none. Fails if the game starts to go round."""
    visits = []
    while move := hint(game.seen()).move:
        game.play(move)
        # A pass to see the stock, or to come round to a card, meets a position a second time.
        position = piles(game), game.view().get("redeals")
        assert visits.count(position) < 2
        visits.append(position)
    return game


@pytest.mark.slow
@seeded(60)
@given(games(HIDING), st.randoms(use_true_random=True))
def test_shuffling_the_unseen_cards_never_changes_the_hint(game, rng):
    advice = hint(game.seen())
    forget_plans()
    twin = with_unseen_cards_shuffled(game, rng)
    assert twin.view() == game.view()
    assert hint(twin.seen()) == advice


@pytest.mark.slow
@seeded(60)
@given(games())
def test_from_anywhere_it_is_legal_and_explained(game):
    advice = hint(game.seen())
    finish = ["FINISH"] if game.view()["can_finish"] else []
    assert advice.move in (finish or [*game.legal_moves(), None])
    assert 2 <= len(advice.reason.split()) <= 8


@pytest.mark.slow
@seeded(20)
@given(games())
def test_from_anywhere_it_ends_without_looping(game):
    ending = hint(follow(game).seen())
    assert ending == Hint(None, "The game is won" if game.won else "No useful move is left")


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_it_does_not_depend_on_earlier_hints(name):
    game = Game(name, shipped_deals(name)[0])
    asked = []
    while (advice := hint(game.seen())).move:
        asked.append((game.seen(), advice))
        game.play(advice.move)
    for seen, advice in asked[:: len(asked) // 5]:
        forget_plans()
        assert hint(seen) == advice


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "turns_a_pass"),
    [("canfield-3", 13), ("canfield-1", 35), ("klondike-3", 9), ("klondike-1", 25)],
)
def test_a_dead_end_takes_at_most_two_fruitless_passes(name, turns_a_pass):
    unlisted = [deal for deal in range(1, 100) if deal not in SURVEYS[name]["won"]]
    stuck = [game for deal in unlisted[:4] if not (game := follow(Game(name, deal))).won]
    assert stuck
    for game in stuck:
        assert "S " * (2 * turns_a_pass + 1) not in " ".join([*game.moves, ""])


@pytest.mark.parametrize("name", ["canister", "american-canister", "bucket", "british-canister"])
def test_a_lost_canister_reaches_a_dead_end(name):
    for deal in SURVEYS[name]["lost"][:4]:
        assert hint(follow(Game(name, deal)).seen()) == Hint(None, "No useful move is left")


def test_it_starts_with_a_card_that_can_go_home():
    assert hint(Game("canfield-3", 2).seen()).move == "5S-F"


@pytest.mark.parametrize("name", CANFIELDS + KLONDIKES)
def test_it_uncovers_a_card_in_plain_sight_before_it_turns_the_stock(name):
    def uncovers(deal, move):
        return (
            move != "S" and Game(name, deal, [move]).seen().cards != Game(name, deal).seen().cards
        )

    openings = [Game(name, deal) for deal in range(1, 21)]
    for game in openings:
        in_sight = any(uncovers(game.deal, move) for move in game.legal_moves())
        assert hint(game.seen()).move != "S" or not in_sight
    assert sum(hint(game.seen()).move != "S" for game in openings) >= 10


def test_klondikes_reasons():
    game = Game("klondike-3", 1)
    assert hint(game.seen()).reason == "Turns up a card"
    game = Game("klondike-1", 2, ["S"] * 3)
    assert hint(game.seen()) == Hint("AC-F", "Safe to send home")


def test_it_finishes_as_soon_as_it_can():
    deal, line = a_win("canister")
    assert hint(Game("canister", deal, line[:-1]).seen()).move == "FINISH"


# Floors for a small sample. The rates over whole lists are in docs/contributors/solver.md.
@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "sample", "wins"),
    [
        ("canfield-3", 8, 4),
        ("canfield-1", 6, 5),
        ("canister", 10, 10),
        ("american-canister", 10, 10),
        ("bucket", 10, 10),
        ("british-canister", 10, 8),
        ("klondike-1", 10, 6),
        ("klondike-3", 10, 4),
        ("freecell", 10, 10),
        ("tripeaks", 20, 10),
        ("pyramid", 30, 25),
    ],
)
def test_following_it_wins(name, sample, wins):
    deals = SURVEYS[name]["won"] if name in HIDING else shipped_deals(name)
    assert sum(follow(Game(name, deal)).won for deal in deals[:sample]) >= wins
