"""A refused move says why, in a player's words."""

import pytest

from saratoga_engine import MAX_DEAL, Game, IllegalMoveError, NotationError
from tests.engine.playing import a_win, state

THREE_CARD_COLUMNS = "5S-F 3D-2 5D-F JS-3 8S-4 QD-1 9H-3"
CELLS_FULL = "6C-A 8H-B 4H-C JS-D AD-F"
ALTERNATE = "build down, in alternating colours"


@pytest.mark.parametrize(
    ("name", "deal", "moves", "why"),
    [
        ("canfield-3", 2, "8S-F", "That foundation needs the 5♠ next"),
        ("canfield-3", 2, "5S-F 8S-F", "That foundation needs the 6♠ next"),
        ("canfield-3", 2, "4S-3", f"The 4♠ can’t go on the 5♠: {ALTERNATE}"),
        ("canfield-3", 2, "3D-5", "There is no such pile"),
        ("canfield-3", 2, "8S-1", "It is in that column already"),
        ("canfield-3", 2, "5C-1", "The 5♣ is not free to move"),
        ("canfield-3", 2, "S QS-1", "The Q♠ is not free to move"),
        ("canfield-3", 2, "3D-2 4S-F", "Cards go home one at a time"),
        ("canfield-3", 2, f"{THREE_CARD_COLUMNS} KC-4", f"The K♣ can’t go on the A♠: {ALTERNATE}"),
        (
            "canfield-3",
            2,
            f"{THREE_CARD_COLUMNS} 9H-1",
            "Move a column’s top card, or the whole column",
        ),
        ("canfield-1", 2, "S U U", "There is nothing to undo"),
        ("canfield-1", 2, "FINISH", "Some cards still need moving"),
        ("canister", 1, "S", "No cards to turn"),
        ("canister", 1, "7S-1", "The 7♠ can’t go on the Q♣: build down, one rank at a time"),
        ("canister", 1, "3D-4", "The cards on top of that one are not in sequence"),
        ("canister", 1, "AC-F AC-F", "That card is already home"),
        ("canister", 1, "7S-2 7S-2", "It is in that column already"),
        ("american-canister", 1, "7S-2", f"The 7♠ can’t go on the 8♠: {ALTERNATE}"),
        ("klondike-3", 1, "QD-8", "There is no such pile"),
        ("klondike-3", 1, "3H-1", f"The 3♥ can’t go on the K♠: {ALTERNATE}"),
        ("klondike-3", 1, "KS-2", f"The K♠ can’t go on the Q♦: {ALTERNATE}"),
        ("klondike-3", 1, "QD-1 KS-F", "Cards go home one at a time"),
        ("klondike-3", 1, "QD-1 QD-1", "It is in that column already"),
        ("klondike-3", 1, "AS-F", "The A♠ is not free to move"),
        ("klondike-3", 2, "S AC-F AC-F", "That card is already home"),
        ("klondike-1", 2, "3S-5 TC-1", "Only a King may fill a space"),
        ("freecell", 1, "S", "No cards to turn"),
        ("freecell", 1, "6C-A 8C-A", "A cell holds one card"),
        ("freecell", 1, "6C-A 6C-B", "That card is in a cell already"),
        ("freecell", 1, "8H-A", "A cell holds one card"),
        ("freecell", 1, f"{CELLS_FULL} AD-1", "A card that is home stays home"),
        (
            "freecell",
            1,
            f"{CELLS_FULL} 8H-2 TC-B 6C-8 8C-A TC-7 7D-2",
            f"The 7♦ can’t go on the 8♥: {ALTERNATE}",
        ),
        ("bucket", 1, "JD-1 QC-2", "Only one card moves at a time in this game"),
        ("tripeaks", 1, "5C-W", "The 5♣ can’t go on the J♥: play one rank higher or lower"),
        ("tripeaks", 1, "KS-W", "The K♠ is not free to move"),
        ("tripeaks", 1, "TC-W TC-W", "The 10♣ is not free to move"),
        ("tripeaks", 1, "FINISH", "This game is played to its last card"),
        ("pyramid", 1, "TC-3C", "The 3♣ is still covered"),
        ("pyramid", 1, "KH-F", "The K♥ is still covered"),
        ("pyramid", 1, "8D-6H", "The 6♥ and the 8♦ add up to 14, not 13"),
        ("pyramid", 1, "6H-6H", "The 6♥ and the 6♥ add up to 12, not 13"),
        ("pyramid", 1, "JS-F", "Only a King leaves alone: pair the J♠ to make 13"),
        ("pyramid", 1, "S S 2S-JH", "The J♥ is not free to move"),
        ("spider-2", 1, "4H@2-1", "There is no face-up 4♥ in column 2"),
        ("spider-2", 1, "4H@1-1", "It is in that column already"),
        ("spider-2", 1, "4H@1-2", "The 4♥ can’t go on the 6♠: build down, one rank at a time"),
        ("spider-2", 1, "JS@8-4 QH@4-1", "Cards move together only if they run down in one suit"),
        ("spider-2", 1, "S S S S S S", "No cards to turn"),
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
    with pytest.raises(IllegalMoveError, match="Only a King may fill a space"):
        game.play(move)
    assert move in Game("bucket", deal, game.moves).legal_moves()


def test_a_freecell_run_needs_room():
    game = Game("freecell", 1)
    game._table.columns[:3] = [["KC", "9S", "8H", "7C"], ["TD"], []]
    game._table.cells[:] = [["2C"], ["2D"], ["2H"], []]
    assert "9S-2" in game.legal_moves()
    with pytest.raises(IllegalMoveError, match=r"has 3 cards, .* leave room to move 2"):
        game.play("9S-3")


def test_spider_deals_onto_a_space_only_when_the_cards_could_not_fill_it():
    game = Game("spider-1", 1)
    table = game._table
    table.face_down = [[] for _ in range(10)]
    table.columns = [[rank + "S" for rank in "KQJT98765432"], *([] for _ in range(9))]
    table.stock, table.home = ["AS"] * 40, 52
    assert "S" not in game.legal_moves()
    with pytest.raises(IllegalMoveError, match="Put a card in every empty column before you deal"):
        game.play("S")
    table.columns[0], table.stock, table.home = ["KS"] * 9, ["AS"] * 30, 65
    game.play("S")
    assert game.view()["columns"][1:] == [["AS"]] * 9


def test_a_row_dealt_in_spider_can_send_runs_home_and_undo_brings_them_back():
    game = Game("spider-2", 1)
    for column, suit in (0, "S"), (9, "H"):
        game._table.columns[column] = [rank + suit for rank in "KQJT98765432"]
        game._table.stock[-1 - column] = "A" + suit
    before = game.view()
    game.play("S")
    board = game.view()
    assert (game.home, board["completed"]) == (26, ["S", "H"])
    assert board["face_down"] == [4, 5, 5, 5, 4, 4, 4, 4, 4, 3]
    game.play("U")
    assert (game.home, game.view()) == (0, before)


def test_cells_are_notation_only_in_freecell():
    with pytest.raises(NotationError, match="Write 7H-F, 7H-3, S, U or FINISH"):
        Game("canister", 1).play("AC-A")
    with pytest.raises(NotationError, match="Write 7H-F, 7H-3, 7H-A, U or FINISH"):
        Game("freecell", 1).play("6C-E")


@pytest.mark.parametrize("move", ["U", "S", "FINISH", "KS-1"])
def test_nothing_follows_a_win(move):
    with pytest.raises(IllegalMoveError, match="The game is won"):
        Game("canister", *a_win("canister")).play(move)


def test_bad_notation_is_quoted_briefly_with_examples():
    with pytest.raises(NotationError, match=r"^'x{12}'… is not a move\. Write 7H-F"):
        Game("canister", 1).play("x" * 10_000)


@pytest.mark.parametrize("name", ["canister", "spider-1"])
@pytest.mark.parametrize("deal", [0, -1, MAX_DEAL + 1, True, 1.0, "1"])
def test_a_bad_deal_number(name, deal):
    with pytest.raises(ValueError, match="whole number from 1 to 9,007,199,254,740,991"):
        Game(name, deal)


def test_an_unknown_game():
    with pytest.raises(ValueError, match=r"no game 'klondike'\. Choose from canfield-3, "):
        Game("klondike", 1)
