"""No route or command costs more as the site grows, unless its answer grows as well."""

import argparse

import pytest

from saratoga._bench.costs import costs
from saratoga._bench.examples import MAY_GROW, MAY_GROW_BY_CHANCE
from saratoga._bench.measuring import Admin, Plan
from saratoga._cli.admin import add_actions
from saratoga._cli.admin_actions import perform_on


@pytest.mark.slow
@pytest.mark.timeout(900)  # Some 190 rows, twice, each on a server of its own.
async def test_only_the_named_exceptions_grow_faster_than_their_answers(tmp_path):
    admin = Admin(add_actions(argparse.ArgumentParser()), perform_on)
    plan = Plan(tmp_path, seconds=0, rounds=1, scale=0.2, admin=admin)
    rows = {row.pop("request"): row async for row in costs(plan, memory=False)}
    assert {"GET /api/me", "GET /ws/races/{id}", "GET /t/{id}", "admin restore"} < rows.keys()
    growing = {name for name, row in rows.items() if "grows" in row} - MAY_GROW_BY_CHANCE.keys()
    assert {name: rows[name] for name in growing - MAY_GROW.keys()} == {}
    # An exception that is no longer needed would hide the next regression.
    assert growing == MAY_GROW.keys()
    for name in growing:  # Even these may grow only in proportion to the site.
        for usual, large in (rows[name]["commands"], rows[name]["bytes_read"]):
            assert large < 12 * usual, name
