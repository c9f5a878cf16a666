"""The engine stands alone."""

import ast
import re
import sys
from pathlib import Path

import saratoga_engine
from saratoga_engine import GAMES, goal_of, hides_cards


def imported_packages():
    packages = set()
    for source in Path(saratoga_engine.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(source.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                packages.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                packages.add(node.module)
    return {name.partition(".")[0] for name in packages}


def test_it_imports_only_the_standard_library():
    assert imported_packages() - sys.stdlib_module_names == {"saratoga_engine"}


def test_it_has_no_clock_and_no_random_state():
    assert not imported_packages() & {"time", "datetime", "secrets", "os"}
    # Grading has dice of its own, which the deal's number seeds.
    for source in Path(saratoga_engine.__file__).parent.rglob("*.py"):
        uses = re.findall(
            r"^.*import random.*|^from random .*|Random\(.*?\)", source.read_text(), re.M
        )
        assert set(uses) <= {"from random import Random", "Random(deal)"}, source


def test_only_the_catalog_knows_a_family_from_outside():
    package = Path(saratoga_engine.__file__).parent
    for source in package.rglob("*.py"):
        named = set(re.findall(r"_families\.(\w+)", source.read_text(encoding="utf-8")))
        if source.name != "catalog.py":
            assert named <= {"catalog", "common", source.parent.name}, source


def test_only_a_family_knows_its_games_by_name():
    for source in Path(saratoga_engine.__file__).parent.rglob("*.py"):
        if source.name != "variant.py":
            nodes = ast.walk(ast.parse(source.read_text(encoding="utf-8")))
            named = {node.value for node in nodes if isinstance(node, ast.Constant)} & {*GAMES}
            if source.name == "catalog.py":  # It names the families, and some share a game's name.
                named -= {folder.name for folder in source.parent.iterdir()}
            assert not named, source


def test_games_keep_their_order_and_say_whether_they_hide_cards_and_what_wins():
    assert [(name, hides_cards(name), goal_of(name)) for name in GAMES] == [
        ("canfield-3", True, 52),
        ("canfield-1", True, 52),
        ("canister", False, 52),
        ("american-canister", False, 52),
        ("bucket", False, 52),
        ("british-canister", False, 52),
        ("klondike-1", True, 52),
        ("klondike-3", True, 52),
        ("freecell", False, 52),
        ("tripeaks", True, 28),
        ("pyramid", True, 28),
        ("spider-1", True, 104),
        ("spider-2", True, 104),
    ]
