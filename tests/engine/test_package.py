"""The engine stands alone."""

import ast
import sys
from pathlib import Path

import saratoga_engine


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
    assert not imported_packages() & {"time", "datetime", "random", "secrets", "os"}
