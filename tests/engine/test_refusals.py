"""A refused move says why, in a player's words."""

import pytest

from saratoga_engine import MAX_DEAL, Game, IllegalMoveError, NotationError
from tests.engine.playing import a_win, state

THREE_CARD_COLUMNS = "5S-F 3D-2 5D-F JS-3 8S-4 QD-1 9H-3"


@pytest.mark.parametrize(
    ("name", "deal", "moves", "why"),
    [
        ("canfield-3", 2, "8S-F", "That foundation needs the 5♠ next"),
        ("canfield-3", 2, "5S-F 8S-F", "That foundation needs the 6♠ next"),
        ("canfield-3", 2, "4S-3", "The 4♠ needs a red 5"),
        ("canfield-3", 2, "3D-5", "Canfield has only four columns"),
        ("canfield-3", 2, "8S-1", "The 8♠ is already in that column"),
        ("canfield-3", 2, "5C-1", "The 5♣ is not free to move"),
        ("canfield-3", 2, "S QS-1", "The Q♠ is not free to move"),
        ("canfield-3", 2, "3D-2 4S-F", "The 4♠ is covered"),
        ("canfield-3", 2, f"{THREE_CARD_COLUMNS} KC-4", "The K♣ needs a red Ace"),
        (
            "canfield-3",
            2,
            f"{THREE_CARD_COLUMNS} 9H-1",
            "The 9♥ is inside a column: move its top card, or all of it",
        ),
        ("canfield-1", 2, "S U U", "There is nothing to undo"),
        ("canfield-1", 2, "FINISH", "Not every card can go straight to the foundations yet"),
        ("canister", 1, "S", "This game has no stock"),
        ("canister", 1, "7S-1", "The 7♠ needs an 8"),
        ("canister", 1, "3D-4", "The 3♦ is under cards that are not in sequence"),
        ("canister", 1, "AC-F AC-F", "The A♣ is already on its foundation"),
        ("canister", 1, "7S-2 7S-2", "The 7♠ is already in that column"),
        ("american-canister", 1, "7S-2", "The 7♠ needs a red 8"),
        ("bucket", 1, "JD-1 QC-2", "The Q♣ is covered, and cards move one at a time in this game"),
    ],
)
def test_the_reason(name, deal, moves, why):
    *before, move = moves.split()
    game = Game(name, deal, before)
    position = state(game)
    with pytest.raises(IllegalMoveError) as refusal:
        game.play(move)
    assert str(refusal.value) == why
    assert state(game) == position


def test_only_a_king_starts_a_british_column():
    deal, line = a_win("british-canister")
    game = Game("british-canister", deal)
    for move in line:
        if [] in (columns := game.view()["columns"]):
            break
        game.play(move)
    card = next(column[-1] for column in columns if column and column[-1][0] != "K")
    move = f"{card}-{columns.index([]) + 1}"
    with pytest.raises(IllegalMoveError, match="Only a King can start an empty column"):
        game.play(move)
    assert move in Game("bucket", deal, game.moves).legal_moves()


@pytest.mark.parametrize("move", ["U", "S", "FINISH", "KS-1"])
def test_nothing_follows_a_win(move):
    with pytest.raises(IllegalMoveError, match="already won"):
        Game("canister", *a_win("canister")).play(move)


def test_bad_notation_is_quoted_briefly_with_examples():
    with pytest.raises(NotationError, match=r"^'x{12}'… is not a move\. Write 7H-F"):
        Game("canister", 1).play("x" * 10_000)


@pytest.mark.parametrize("deal", [0, -1, MAX_DEAL + 1, True, 1.0, "1"])
def test_a_bad_deal_number(deal):
    with pytest.raises(ValueError, match="whole number from 1 to 9,007,199,254,740,991"):
        Game("canister", deal)


def test_an_unknown_game():
    with pytest.raises(ValueError, match=r"no game 'klondike'\. Choose from canfield-3, "):
        Game("klondike", 1)
