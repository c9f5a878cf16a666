"""saratoga deal, verify, solve, autoplay and find-deals."""

import io
import json
import os
import pty
import select
import subprocess
import sys
import termios
from contextlib import contextmanager
from typing import NamedTuple

import pytest

from saratoga._cli import main
from saratoga_engine import Game, shipped_deals, shipped_difficulty
from tests.engine.playing import a_win
from tests.engine.reference import BRITISH_WINS


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def saratoga(capsys, monkeypatch):
    def run(*args, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        try:
            status = main(list(map(str, args)))
        except SystemExit as stop:
            status = stop.code
        return Run(status, *capsys.readouterr())

    return run


@contextmanager
def running(*args, **streams):
    with subprocess.Popen([sys.executable, "-m", "saratoga", *args], **streams) as child:
        try:
            yield child
        finally:
            child.kill()


def test_deal_draws_the_board(saratoga):
    assert saratoga("deal", "canfield-3", 2).out.splitlines() == [
        "canfield-3 #2",
        "",
        "Foundations  5C -- -- --  (base 5)",
        "Reserve      3D  (13 in all)",
        "Waste        --  (0 in all)",
        "Stock        34",
        "",
        " 1   2   3   4",
        "8S  4S  5S  JS",
    ]
    assert saratoga("deal", "canister", 1).out.endswith("7S  7H  AC\nQC  8S  5D  5H\n")


@pytest.mark.parametrize("typed", ["1234", "#1234", " 1,234 ", "1 234", "１２３４", "01234"])
def test_deal_reads_numbers_as_people_type_them(saratoga, typed):
    assert saratoga("deal", "Bucket", typed, "--json").records == [Game("bucket", 1234).view()]


@pytest.mark.parametrize(
    ("args", "complaint"),
    [
        ("deal klondike 1", "canfield-3"),
        ("deal canister", "required: N"),
        ("deal canister twelve", "'twelve' is not a whole number"),
        ("deal canister 1,2,3", "is not a whole number"),
        ("deal canister 0", "is not between 1 and 9,007,199,254,740,991"),
        ("deal canister 9007199254740992", "is not between"),
        pytest.param(f"deal canister {'9' * 5000}", "is not between", id="5000 digits"),
        ("solve canfield-3 100,200", "is ambiguous: write 100200 with no separator, or 100 200 as"),
        ("autoplay canfield-3 5-100,200", "is ambiguous"),
        ("solve canfield-3 1,2,5-9", "write a list as separate arguments: 1 2 5-9"),
        ("verify canister", "required: N"),
        ("verify canister twelve", "'twelve' is not a whole number"),
        ("verify klondike 1", "'klondike' is neither a file nor a game. The games are canfield-3"),
        ("verify .", "cannot read '.': Is a directory"),
        ("solve canister 9-3", "runs backwards"),
        ("solve canister 1 --budget -5", "is not a whole number"),
        ("autoplay canister 1-", "is not a whole number"),
        ("find-deals canister --start 9 --stop 3", "is after --stop"),
    ],
)
def test_bad_input_gets_one_line(saratoga, args, complaint):
    status, out, err = saratoga(*args.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert complaint in err


def test_verify_accepts_a_win_as_arguments_or_from_a_windows_file(saratoga):
    deal, line = a_win("canister")
    won = (0, f"Won in {len(line)} moves.\n", "")
    assert saratoga("verify", "canister", deal, *line) == won
    assert saratoga("verify", "canister", deal, stdin="\r\n".join(line).encode("utf-8-sig")) == won


@pytest.mark.parametrize(
    "typed",
    [
        "s s 5s-f 3d-2 5d-f js-3 10d-3",
        "S,S, 5S-F,3D-2;5D-F JS-3 10D-3,",
        "S S 5♠-F 3♦-2 5♢-F J♠\ufe0f-3 10♦\ufe0f-3",
        '["S", "S", "5S-F", "3D-2", "5D-F", "JS-3", "TD-3"]',
        "S\u00a0S 5S–F 3D - 2 ５Ｄ-F JS−3 TD-3",
    ],
)
def test_verify_reads_moves_as_people_write_them(saratoga, typed):
    clean = saratoga("verify", "canfield-3", 2, "--json", "S S 5S-F 3D-2 5D-F JS-3 TD-3")
    assert clean.records[0]["error"]["message"] == "The 10♦ is not free to move"
    assert saratoga("verify", "Canfield-3", 2, "--json", typed) == clean
    assert saratoga("verify", "canfield-3", 2, "--json", stdin=typed.encode()) == clean


def download(folder, encoding="utf-8", **games):
    saved = [
        {"race": race, "game": name, "deal": deal, "status": "won", "log": list(enumerate(line))}
        for race, (name, deal, line) in games.items()
    ]
    path = folder / "games.json"
    path.write_text(json.dumps({"saratoga_games": 1, "player": {}, "games": saved}), encoding)
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_verify_reads_the_only_game_of_a_download(saratoga, tmp_path, encoding):
    deal, line = a_win("freecell")
    path = download(tmp_path, encoding, abc=("freecell", deal, line))
    assert saratoga("verify", path) == (0, f"Won in {len(line)} moves.\n", "")


def test_verify_reads_the_named_race_of_a_download(saratoga, tmp_path):
    path = download(tmp_path, abc=("canister", 1, ["AC-F"]), xyz=("canfield-3", 2, ["S", "8S-F"]))
    for race, typed in [("abc", ["canister", 1, "AC-F"]), ("xyz", ["canfield-3", 2, "S 8S-F"])]:
        assert saratoga("verify", path, "--json", race) == saratoga("verify", *typed, "--json")
    assert "holds 2 games: name a race, such as abc" in saratoga("verify", path).err
    assert "holds no race 'def'" in saratoga("verify", path, "def").err


def test_an_expired_game_does_not_spoil_a_download(saratoga, tmp_path):
    path = download(tmp_path, old=("canister", 1, []), new=("canister", 1, ["AC-F"]))
    path.write_text(path.read_text().replace('"log": []', '"log": null'))
    assert "1 home after 1 move" in saratoga("verify", path, "new").out
    assert "race old are not in" in saratoga("verify", path, "old").err


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("AC-F S S", "is not a file of games"),
        ("[" * 100_000, "is not a file of games"),
        ('{"saratoga_games": 2, "games": []}', "$.saratoga_games"),
        ('{"saratoga_games": 1, "games": []}', "holds no games"),
        ('{"saratoga_games": 1, "games": [{"race": "a", "game": "x", "deal": 1}]}', "`log`"),
        (
            '{"saratoga_games": 1, "games": [{"race": "a", "game": "x", "deal": 1, "log": []}]}',
            "There is no game 'x'",
        ),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_download_gets_one_line(saratoga, tmp_path, text, complaint):
    (path := tmp_path / "games.json").write_text(text)
    status, out, err = saratoga("verify", path)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert complaint in err


def test_verify_shows_an_unfinished_game(saratoga):
    status, out, _ = saratoga("verify", "canister", 1, "AC-F")
    assert status == 1
    assert "Not won: 1 home after 1 move.\nLegal: JD-1 " in out


def test_verify_names_the_first_bad_move(saratoga):
    run = saratoga("verify", "canfield-3", 2, "--json", "5S-F", "8S-F", "S")
    why = "That foundation needs the 6♠ next"
    assert (run.status, run.err) == (3, f"Move 2, '8S-F': {why}\n")
    game = Game("canfield-3", 2, ["5S-F"])
    assert run.records == [
        {
            "won": False,
            "home": 2,
            "goal": 52,
            "board": game.view(),
            "legal": game.legal_moves(),
            "error": {"position": 2, "move": "8S-F", "message": why},
        }
    ]


def test_verify_treats_binary_input_as_a_bad_move(saratoga):
    status, _, err = saratoga("verify", "canister", 1, stdin=b"AC-F \xff\x00")
    assert status == 3
    assert err.startswith("Move 2, ")


@pytest.mark.parametrize("command", ["solve", "autoplay"])
def test_a_printed_win_passes_verify(saratoga, command):
    deal = shipped_deals("bucket")[0]
    run = saratoga(command, "bucket", "1-2", deal)
    heading, moves = run.out.splitlines()[2].split(": ")
    assert heading == f"#{deal} won in {len(moves.split())} moves"
    assert run.err in ("3 deals: 2 lost, 1 won\n", "3 deals: 2 stuck, 1 won\n")
    assert saratoga("verify", "bucket", deal, moves).status == 0


def test_solve_prints_a_json_line_for_each_deal(saratoga):
    deal, line = a_win("bucket")
    run = saratoga("solve", "bucket", 1, deal, "--json")
    assert run.records == [
        {"deal": 1, "verdict": "lost", "moves": []},
        {"deal": deal, "verdict": "won", "moves": list(line)},
    ]
    assert run.err == ""


def test_a_grouped_number_that_cannot_be_a_list_is_one_deal(saratoga):
    run = saratoga("solve", "bucket", "1,000,020", "100_200", "--budget", "1,000", "--json")
    assert [record["deal"] for record in run.records] == [1_000_020, 100_200]


@pytest.mark.parametrize("name", ["klondike-3", "freecell", "tripeaks", "pyramid", "spider-1"])
def test_every_command_takes_the_classics(saratoga, name):
    deal = saratoga("find-deals", name, "--start", 2, "--count", 1).out.strip()
    assert saratoga("deal", name, deal, "--json").records == [Game(name, int(deal)).view()]
    (solved,) = saratoga("solve", name, deal, "--json").records
    assert saratoga("verify", name, deal, *solved["moves"]).status == 0
    (played,) = saratoga("autoplay", name, deal, "--json").records
    assert saratoga("verify", name, deal, *played["moves"]).status == (0 if played["won"] else 1)


def test_find_deals_shows_a_grade_and_keeps_to_one(saratoga):
    first = ("find-deals", "tripeaks", "--start", shipped_deals("tripeaks")[0], "--count", 2)
    hard = shipped_deals("tripeaks", "hard")[:2]
    assert saratoga(*first, "--difficulty", "hard").out.split() == [*map(str, hard)]
    assert saratoga(*first, "--difficulty", "Hard", "--grade").out.startswith(f"{hard[0]} hard\n")
    assert saratoga(*first, "--grade", "--json").records == [
        {"deal": deal, "difficulty": shipped_difficulty("tripeaks", deal)}
        for deal in shipped_deals("tripeaks")[:2]
    ]


def test_a_board_shows_cells_and_face_down_cards(saratoga):
    assert "\nCells        -- 6C -- --\n" in saratoga("verify", "freecell", 1, "6c-b").out
    assert "\nKS  ##  ##  ##  ##  ##  ##\n    QD  ##" in saratoga("deal", "klondike-3", 1).out


@pytest.mark.parametrize(
    ("name", "typed", "lines"),
    [
        ("tripeaks", "10c-w", "\n  ##  ##  ##  ##  ##  ##  ##  ##  ##\n5C  9S  KH  --  9H"),
        ("pyramid", "j♥ - 2s", "Stock        8C  (23 in all)\nRedeals      2\n\n            KS\n"),
        ("spider-2", "js @ 8 - 4", "Completed    --\nStock        50\n"),
        ("pyramid", "3c-10c", "\n  3C  4S  7C  5C  9S  KH\nTC  9H"),
    ],
)
def test_boards_without_foundations_and_their_typed_moves(saratoga, name, typed, lines):
    run = saratoga("verify", name, 1, typed)
    assert lines in run.out
    assert run.err == ("Move 1, '3C-TC': The 3♣ is still covered\n" if "3c" in typed else "")


def test_solve_keeps_to_its_budget(saratoga):
    assert saratoga("solve", "canfield-3", 2, "--budget", 1).out.startswith("#2 unknown")


@pytest.mark.slow
def test_autoplay_reports_games_that_replay(saratoga):
    records = saratoga("autoplay", "canfield-3", "1-4", "--json").records
    assert [record["deal"] for record in records] == [1, 2, 3, 4]
    assert {record["won"] for record in records} == {True, False}
    for record in records:
        assert Game("canfield-3", record["deal"], record["moves"]).won == record["won"]


def test_find_deals_carries_on_after_the_shipped_list(saratoga):
    deals = [int(line) for line in saratoga("find-deals", "canfield-1", "--count", 2).out.split()]
    assert max(shipped_deals("canfield-1")) < deals[0] < deals[1]


@pytest.mark.parametrize("deal", BRITISH_WINS[:3])
def test_find_deals_picks_a_british_win_from_its_neighbours(saratoga, deal):
    bounds = ["--start", deal - 2000, "--stop", deal + 2000]
    run = saratoga("find-deals", "british-canister", *bounds, "--count", 2, "--json")
    assert run.records == [{"deal": deal}]
    assert run.status == 1
    assert "found only 1 of 2" in run.err


@pytest.mark.slow
def test_a_long_run_shows_a_progress_bar_on_a_terminal():
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    shown = b""
    with running("solve", "bucket", "1-999999", stdout=subprocess.DEVNULL, stderr=terminal):
        os.close(terminal)
        while b"deals/s" not in shown and select.select([screen], [], [], 60)[0]:
            shown += os.read(screen, 4096)
    os.close(screen)
    assert b"/999999 [" in shown


@pytest.mark.slow
def test_a_reader_may_leave_early():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with running("solve", "bucket", "1-999999", **pipes) as child:
        assert child.stdout.readline().startswith(b"#1 lost")
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 141)
