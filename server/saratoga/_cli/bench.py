"""`saratoga bench`."""

import argparse
import os
from pathlib import Path

from saratoga._bench import SCENARIOS, SIMULATIONS
from saratoga._cli.admin import add_actions
from saratoga._cli.options import Commands, between
from saratoga._platform.errors import OperatorError


def register(commands: Commands) -> None:
    summary = "measure this machine, on servers and a Redis that it starts itself"
    parser = commands.add_parser("bench", help=summary, description=summary)
    parser.set_defaults(run=_run)
    add = parser.add_argument
    usual = [name for name in SCENARIOS if name not in SIMULATIONS]
    add("--only", nargs="+", choices=SCENARIOS, default=usual, help="default: all but simulations")
    add("--seconds", type=between(0.1, 30, float), default=4, help="length of a round; default 4")
    add("--rounds", type=between(1, 20), default=5, help="medians are over these; default 5")
    add("--scale", type=between(0.001, 2, float), default=1, help="multiplies every crowd")
    add("--dir", type=Path, default=Path(), help="on the disk to measure; default: this folder")
    add("--json", action="store_true", help="one object a line")


def _run(args: argparse.Namespace) -> int:
    # Imported here so that the other commands start quickly.
    import uvloop

    from saratoga._bench.measuring import Admin, Plan
    from saratoga._bench.report import run_scenarios
    from saratoga._cli.admin_actions import perform_on
    from saratoga._runtime.server import raise_open_file_limit

    if not (args.dir.is_dir() and os.access(args.dir, os.W_OK)):
        raise OperatorError(f"Cannot write in {args.dir}. Choose another folder with --dir.")
    raise_open_file_limit()
    admin = Admin(add_actions(argparse.ArgumentParser()), perform_on)
    plan = Plan(args.dir, args.seconds, args.rounds, args.scale, admin)
    if not uvloop.run(run_scenarios(args.only, plan, as_json=args.json)):
        raise OperatorError("Moves went missing: sent, acknowledged, stored and seen differ above.")
    return 0
