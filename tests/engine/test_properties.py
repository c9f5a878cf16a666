"""What holds in every position."""

import re
from contextlib import suppress
from copy import deepcopy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from saratoga_engine import GAMES, Game, IllegalMoveError, MoveError, NotationError, family_of
from tests.engine.playing import (
    CARDS,
    HIDING,
    KLONDIKES,
    SPIDERS,
    WITH_FOUNDATIONS,
    a_win,
    face_down,
    games,
    never_face_up,
    piles,
    state,
    wander,
    with_unseen_cards_shuffled,
)
from tests.support.properties import seeded

RANDOMS = st.randoms(use_true_random=True)
TO_PILES = [f"{card}-{target}" for card in CARDS for target in "12345678F"]
RUNS = [
    f"{card}@{n // 10 + 1}-{n % 10 + 1}" for card in CARDS if card[1] in "HS" for n in range(100)
]
CARD_MOVES = {
    "freecell": TO_PILES + [f"{card}-{cell}" for card in CARDS for cell in "ABCD"],
    "tripeaks": [f"{card}-W" for card in CARDS],
    "pyramid": [f"{card}-{other}" for card in CARDS for other in [*CARDS, "F"]],
} | dict.fromkeys(SPIDERS, RUNS)


def notation(game):
    return [*CARD_MOVES.get(game.name, TO_PILES), "S"]


def spellings(game):
    """The legal moves, with a pair of Pyramid's in both orders."""
    moves = game.legal_moves()
    pairs = [move for move in moves if game.name == "pyramid" and len(move) == 5]
    return moves + [f"{move[3:]}-{move[:2]}" for move in pairs]


def cards_home(board):
    ranks = "A23456789TJQK" * 2
    upwards = ranks[ranks.index(board["base"]) :]
    tops = filter(None, board["foundations"])
    return [rank + top[1] for top in tops for rank in upwards[: upwards.index(top[0]) + 1]]


def cards_named_in(thing):
    return set(re.findall(r"\b[A2-9TJQK][CDHS]\b", repr(thing)))


@seeded(150)
@given(games(), RANDOMS)
def test_no_card_is_lost_or_doubled(game, rng):
    deck = {"spider-1": CARDS[3::4] * 8, "spider-2": (CARDS[2::4] + CARDS[3::4]) * 4}
    for _ in wander(game, rng, 30):
        board = game.view()
        runs = [rank + suit for suit in board.get("completed", []) for rank in "A23456789TJQK"]
        home = cards_home(board) + runs
        if game.name == "pyramid":
            home = re.findall("[A2-9TJQK][CDHS]", " ".join(game.seen().path))
        assert sorted(sum(piles(game)[0], home)) == sorted(deck.get(game.name, CARDS))
        assert ("slots" in board) == (family_of(game.name) in ("tripeaks", "pyramid"))
        assert ("completed" in board) == (family_of(game.name) == "spider")
        assert game.home == (board["slots"].count(None) if "slots" in board else len(home))
        assert game.won == (game.home == game.goal)


@seeded(150)
@given(games())
def test_undo_takes_back_any_move_exactly(game):
    before = piles(game), game.view()
    for move in game.legal_moves():
        game.play(move)
        if game.won:
            return
        game.play("U")
        assert (piles(game), game.view()) == before


@seeded(100)
@given(games())
def test_repeated_undo_retraces_the_game_to_the_deal(game):
    path = [] if game.won else list(game.seen().path)
    while path:
        path.pop()
        game.play("U")
        assert piles(game) == piles(Game(game.name, game.deal, path))
    assert not game.view()["can_undo"]


def test_undo_across_a_short_last_turn_and_a_turn_over():
    game = Game("canfield-3", 1, ["S"] * 11)
    history = []
    for stock, waste in [(0, 34), (34, 0), (31, 3)]:
        history.append(piles(game))
        game.play("S")
        assert (game.view()["stock_count"], game.view()["waste_count"]) == (stock, waste)
    while history:
        game.play("U")
        assert piles(game) == history.pop()
    assert game.view()["stock_count"] == 1


@pytest.mark.parametrize(("move", "column"), [("5S-F", 3), ("3D-2", None)])
def test_undo_puts_a_reserve_card_back(move, column):
    game = Game("canfield-3", 2)
    before = piles(game)
    game.play(move)
    assert game.reserve_count == 12
    if column:
        assert game.view()["columns"][column - 1] == ["3D"]
    game.play("U")
    assert piles(game) == before


@seeded(30)
@given(st.sampled_from(GAMES), st.integers(0, 5), RANDOMS)
def test_a_view_is_the_same_without_its_copy_and_outlasts_later_moves_with_it(name, index, rng):
    game, views = Game(name, a_win(name, index)[0]), []
    for _ in wander(game, rng, 30):
        views.append((game.view(), deepcopy(game.view(copy=False))))
    assert all(kept == snapshot for kept, snapshot in views)


def goes_home_unaided(game):
    copy = Game(game.name, game.deal, game.moves)
    while move := next((move for move in copy.legal_moves() if move.endswith("-F")), None):
        copy.play(move)
    return copy.won


@seeded(150)
@given(st.sampled_from(GAMES), st.integers(0, 5), st.integers(1, 4), RANDOMS)
def test_finish_is_offered_exactly_when_it_wins(name, index, moves_short, rng):
    deal, line = a_win(name, index)
    game = Game(name, deal, line[:-moves_short])
    for _ in wander(game, rng, 8):
        board = game.view()
        cards_to_come = board["stock_count"] + board["waste_count"] + board["reserve_count"]
        if name not in WITH_FOUNDATIONS:
            finishes = False
        elif name in KLONDIKES:
            finishes = not any(board["face_down"]) and (name == "klondike-1" or not cards_to_come)
        else:
            finishes = not cards_to_come and goes_home_unaided(game)
        assert board["can_finish"] == (finishes and not game.won)
        if board["can_finish"]:
            finished = Game(name, deal, [*game.moves, "FINISH"])
            assert finished.won
            assert sorted(cards_home(finished.view())) == CARDS
            assert not any(piles(finished)[0])
        else:
            with pytest.raises(IllegalMoveError):
                game.play("FINISH")


@seeded(150)
@given(games(HIDING))
def test_nothing_that_leaves_a_game_names_an_unseen_card(game):
    hidden = never_face_up(game)
    shown = [None if place in hidden else card for place, card in enumerate(game._dealt)]
    assert list(game.seen().cards) == shown
    assert cards_named_in([game.view(), game.legal_moves(), game.seen()]) <= set(shown)


@seeded(40)
@given(games(HIDING), RANDOMS)
def test_nothing_that_leaves_a_game_depends_on_where_the_unseen_cards_are(game, rng):
    def told(game):
        refusals = []
        for move in sorted(set(notation(game)) - set(spellings(game))):
            with pytest.raises(IllegalMoveError) as refusal:
                game.play(move)
            refusals.append(str(refusal.value))
        return game.view(), game.legal_moves(), game.seen(), game.percent, refusals

    assert told(with_unseen_cards_shuffled(game, rng)) == told(game)


@seeded(30)
@given(games([name for name in HIDING if name not in SPIDERS]))
def test_a_refusal_does_not_tell_where_a_hidden_card_is(game):
    complaints = set()
    for place in face_down(game):
        for target in {"tripeaks": "W", "pyramid": "F"}.get(game.name, "158F"):
            with pytest.raises(IllegalMoveError) as refusal:
                game.play(f"{game._dealt[place]}-{target}")
            complaints.add(str(refusal.value).split(maxsplit=2)[2])
    assert len(complaints) <= 1


@seeded(100)
@given(games())
def test_exactly_the_listed_moves_are_accepted(game):
    listed, accepted = spellings(game), []
    before = piles(game)
    for move in notation(game):
        with suppress(IllegalMoveError):
            game.play(move)
            accepted.append(move)
            game = Game(game.name, game.deal, game.moves[:-1])
    assert sorted(accepted) == sorted(listed)
    assert piles(game) == before


NEAR_MISSES = st.text("A27TK10CDHSFUW@-9 \n\0♥７hsf", max_size=6)
ANY_GAMES_MOVES = st.one_of(map(st.sampled_from, [["S"], TO_PILES, *CARD_MOVES.values()]))


@seeded(200)
@given(games(), st.lists(st.text() | NEAR_MISSES | ANY_GAMES_MOVES, max_size=15))
def test_any_text_is_played_or_refused_with_nothing_changed(game, texts):
    for text in texts:
        before = state(game)
        is_notation = text in (*notation(game), "U", "FINISH")
        try:
            game.play(text)
        except MoveError as refusal:
            assert type(refusal) is (IllegalMoveError if is_notation else NotationError)
            assert str(refusal).isprintable()
            assert state(game) == before
        else:
            assert is_notation
            assert game.moves == [*before[-1], text]
