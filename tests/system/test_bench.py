"""The benchmark runs, and accounts for every move. Its speeds are not judged here."""

import json

import pytest

from saratoga._bench import SCENARIOS
from saratoga._bench.measuring import loses_moves
from tests.support.processes import run_saratoga

TINY = ("--scale", 0.01, "--seconds", 0.3, "--rounds", 1)


@pytest.mark.parametrize("scenario", [name for name in SCENARIOS if name != "costs"])
def test_a_scenario_reports_and_every_move_is_counted(tmp_path, scenario):
    done = run_saratoga("bench", *TINY, "--dir", tmp_path, "--json", "--only", scenario)
    assert done.returncode == 0, done.stderr
    rows = [json.loads(line) for line in done.stdout.splitlines()]
    assert {row["scenario"] for row in rows} == {scenario}
    loaded = [row for row in rows if row.get("stored") is not None]
    if scenario == "throughput":
        assert {row.get("appendfsync") for row in loaded} >= {"always", "everysec"}
    for row in loaded:
        assert row["sent"] == row["acknowledged"] == row["stored"] == row["seen"] > 0
        assert loses_moves(row | {"stored": row["sent"] - 1})
    assert not list(tmp_path.iterdir())


def test_the_readable_report(tmp_path):
    done = run_saratoga("bench", *TINY, "--dir", tmp_path, "--only", "crowding")
    assert "kb per player" in done.stdout and "Bottleneck" in done.stdout
