"""Runs scenarios, and prints what they measure."""

import json
import os
import platform

import psutil

from saratoga._bench import first_visit, growth, hints, memory, moves, races, rushes, tournament
from saratoga._bench.measuring import Plan, Row, loses_moves

_SCENARIOS = {
    "engine": growth.engine,
    "throughput": moves.throughput,
    "latency": moves.latency,
    "busy-solver": moves.busy_solver,
    "crowding": moves.crowding,
    "audience": moves.audience,
    "leaderboard": growth.leaderboard,
    "memory": memory.memory,
    "hints": hints.hints,
    "solver-queue": hints.hints_beside_searches,
    "match-rush": rushes.match_rush,
    "readers": rushes.readers,
    "restart": rushes.restart,
    "shared-limits": rushes.shared_limits,
    "whole-race": races.whole_race,
    "full-table": races.full_table,
    "long-games": races.long_games,
    "tournament": tournament.tournament,
    "first-visit": first_visit.first_visit,
}
_GENERATOR_OVERLOADED = 0.9


async def run_scenarios(names: list[str], plan: Plan, *, as_json: bool) -> bool:
    """False if the moves sent, acknowledged, stored and seen ever differed in number."""
    whole = True
    if not as_json:
        memory = psutil.virtual_memory().total / 2**30
        machine = f"{os.cpu_count()} cores ({platform.machine()}), {memory:.0f} GiB"
        print(f"{machine}, {platform.system()}, Python {platform.python_version()}")
    for name in names:
        scenario = _SCENARIOS[name]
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
    """A column for each row, as there are many figures and few setups."""
    names = [name for name in rows[0] if name != "bottleneck"]
    columns = [[name.replace("_", " ") for name in names]]
    columns += [["-" if row[name] is None else str(row[name]) for name in names] for row in rows]
    widths = [max(map(len, column)) for column in columns]
    lines = [
        f"  {label:{widths[0]}}  " + "  ".join(map(str.rjust, cells, widths[1:]))
        for label, *cells in zip(*columns, strict=True)
    ]
    lines += [
        f"  Bottleneck in column {number}: {row['bottleneck']}."
        for number, row in enumerate(rows, 1)
        if "bottleneck" in row
    ]
    return "\n".join(lines)
