"""Runs scenarios, and prints what they measure."""

import json
import os
import platform
from pkgutil import resolve_name

import psutil

from saratoga._bench import SCENARIOS
from saratoga._bench.measuring import Plan, Row, loses_moves

_GENERATOR_OVERLOADED = 0.9
_MOST_COLUMNS = 12
_REMARKS = {
    "bottleneck": "Bottleneck in column {number}: {bottleneck}",
    "grows": "{request} grows: {grows}",
}


async def run_scenarios(names: list[str], plan: Plan, *, as_json: bool) -> bool:
    """False if the moves sent, acknowledged, stored and seen ever differed in number."""
    whole = True
    if not as_json:
        memory = psutil.virtual_memory().total / 2**30
        machine = f"{os.cpu_count()} cores ({platform.machine()}), {memory:.0f} GiB"
        print(f"{machine}, {platform.system()}, Python {platform.python_version()}")
    for name in names:
        scenario = resolve_name(f"{__package__}.{SCENARIOS[name]}")
        if not as_json:
            print(f"\n{name}. {scenario.__doc__}\n", flush=True)
        rows = [row async for row in scenario(plan)]
        for row in rows:
            whole = whole and not loses_moves(row)
            if row.get("generator_busy", 0) >= _GENERATOR_OVERLOADED:
                row["bottleneck"] = "THE LOAD GENERATOR, so speeds understate the server"
            if as_json:
                print(json.dumps({"scenario": name} | row), flush=True)
        if not as_json:
            print(_table(rows), flush=True)
    return whole


def _table(rows: list[Row]) -> str:
    """It is turned on its side unless there are many rows. Remarks go below it."""
    names = [name for name in rows[0] if name not in _REMARKS]
    grid = [[name.replace("_", " ") for name in names]]
    grid += [[_cell(row.get(name)) for name in names] for row in rows]
    if len(rows) <= _MOST_COLUMNS:
        grid = list(map(list, zip(*grid, strict=True)))
    widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
    lines = [
        f"  {label:{widths[0]}}  " + "  ".join(map(str.rjust, cells, widths[1:]))
        for label, *cells in grid
    ]
    lines += [
        f"  {remark.format(number=number, **row)}."
        for number, row in enumerate(rows, 1)
        for name, remark in _REMARKS.items()
        if name in row
    ]
    return "\n".join(lines)


def _cell(value: object) -> str:
    if isinstance(value, tuple):
        return " -> ".join(map(str, value))
    return "-" if value is None else str(value)
