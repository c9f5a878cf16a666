"""`saratoga admin`: the organiser's commands. They work on Redis, with or without a server."""

import argparse
from pathlib import Path

from saratoga._cli.options import Commands, add_store_settings
from saratoga._cli.pasted import pasted_id
from saratoga._platform.days import parse_day
from saratoga_engine import GAMES


def _day(text: str) -> str:
    text = text.strip().lower()
    try:
        return text if text == "today" else parse_day(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def register(commands: Commands) -> None:
    summary = "review results, manage players, export and back up"
    admin = commands.add_parser("admin", help=summary, description=summary)
    admin.set_defaults(run=_run)
    add_actions(admin)


def add_actions(admin: argparse.ArgumentParser) -> dict[str, argparse.ArgumentParser]:
    actions = admin.add_subparsers(title="actions", metavar="ACTION", required=True)

    def action(name: str, purpose: str) -> argparse.ArgumentParser:
        parser = actions.add_parser(name, help=purpose, description=purpose)
        parser.set_defaults(action=name)
        add_store_settings(parser)
        return parser

    action("held", "list the results held for review").add_argument("--json", action="store_true")
    for name, purpose in (
        ("strike", "take a race's ranked result off the tables"),
        ("reinstate", "let a held or struck result count"),
    ):
        ruling = action(name, purpose)
        ruling.add_argument("race", type=pasted_id, help="its id or its link")
        ruling.add_argument("--player", help="an id or a tag: whose, if the race has several")
    action("players", "find players by part of a name, or by tag").add_argument("text")
    rename = action("rename", "change a player's name")
    rename.add_argument("player", help="an id or a tag")
    rename.add_argument("name")
    for name, purpose in (
        ("ban", "lock a player out and hide their results"),
        ("unban", "undo it"),
    ):
        action(name, purpose).add_argument("player", help="an id or a tag")
    action("tournaments", "list the public tournaments that are waiting or running")
    cancel = action("cancel-tournament", "end a tournament with no winner")
    cancel.add_argument("id", type=pasted_id, help="its id or its link")
    export = action("export", "write the leaderboards of a day, or of a range of days")
    export.add_argument("first", type=_day, metavar="DAY", help="YYYY-MM-DD or today")
    export.add_argument("last", type=_day, metavar="LAST_DAY", nargs="?")
    export.add_argument("--game", type=str.lower, choices=list(GAMES), help="default: all")
    export.add_argument(
        "--format",
        type=str.lower,
        choices=("csv", "json"),
        help="default: by FILE's ending, else csv",
    )
    export.add_argument("--output", type=Path, metavar="FILE", help="default: standard output")
    action("clubs", "list clubs, or find them by part of a name").add_argument(
        "text", nargs="?", default=""
    )
    rename_club = action("rename-club", "change a club's name")
    export_club = action("export-club", "write a club's roster, days and seasons as JSON")
    delete_club = action("delete-club", "delete a club, with its tables and tournaments")
    for of_club in (rename_club, export_club, delete_club):
        of_club.add_argument("club", type=pasted_id, help="its id or its link")
    rename_club.add_argument("name")
    export_club.add_argument("file", type=Path)
    action("backup", "write everything to a file").add_argument("file", type=Path)
    restore = action("restore", "load a backup file")
    restore.add_argument("file", type=Path)
    restore.add_argument("--replace", action="store_true", help="erase the data that is there")
    return actions.choices


def _run(args: argparse.Namespace) -> int:
    # Imported here so that the other commands start quickly.
    from saratoga._cli.admin_actions import perform

    perform(args)
    return 0
