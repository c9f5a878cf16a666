"""The `saratoga` command. Each module here adds its own subcommands with `register`."""

import argparse
import sys
from collections.abc import Sequence
from importlib.metadata import version

from saratoga._platform.errors import OperatorError


def main(argv: Sequence[str] | None = None) -> int:
    # Imported here so that worker processes, which import this package, stay small.
    from saratoga._cli import admin, bench, bot, games, serve

    parser = argparse.ArgumentParser(prog="saratoga", description="Solitaire races.")
    parser.add_argument("--version", action="version", version=version("saratoga-solitaire"))
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in (serve, games, bot, admin, bench):
        module.register(commands)
    args = parser.parse_args(argv)
    try:
        status: int = args.run(args)
    except OperatorError as error:
        print(f"saratoga: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return status
