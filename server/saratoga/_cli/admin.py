"""`saratoga admin`: the operator's commands. They work on Redis, with or without a server."""

import argparse
from collections.abc import Callable
from pathlib import Path

from saratoga._cli.options import Commands, add_store_settings
from saratoga._moderation.pasted import pasted_id
from saratoga._platform.days import parse_day
from saratoga_engine import GAMES

# Each has its kind of target, and its purpose.
_ACTS = {
    "reinstate": ("race", "let a held or struck result count"),
    "strike": ("race", "take a race's ranked result off the tables"),
    "dismiss": ("item", "take an item out of the queue; a held result is struck"),
    "rename": ("player", "change a player's name, and lock it"),
    "allow-rename": ("player", "let a player choose their name again"),
    "ban": ("player", "lock a player out and hide their results"),
    "unban": ("player", "lift a ban"),
    "grant": ("player", "make a player a moderator, who can use /admin"),
    "revoke": ("player", "make a moderator an ordinary player"),
    "rename-tournament": ("tournament", "change a tournament's name"),
    "cancel-tournament": ("tournament", "end a tournament with no winner"),
    "rename-club": ("club", "change a club's name"),
    "delete-club": ("club", "delete a club, with its tables and tournaments"),
}


def _count(text: str) -> int:
    if not (text.strip().isdecimal() and 1 <= int(text) <= 10_000):
        raise argparse.ArgumentTypeError("give a whole number from 1 to 10000")
    return int(text)


def _day(text: str) -> str:
    text = text.strip().lower()
    try:
        return text if text == "today" else parse_day(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def register(commands: Commands) -> None:
    summary = "moderate, export and back up"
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

    _add_moderation(action)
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
    export_club = action("export-club", "write a club's roster, days and seasons as JSON")
    export_club.add_argument("club", type=pasted_id, help="its id or its link")
    export_club.add_argument("file", type=Path)
    action("backup", "write everything to a file").add_argument("file", type=Path)
    restore = action("restore", "load a backup file")
    restore.add_argument("file", type=Path)
    restore.add_argument("--replace", action="store_true", help="erase the data that is there")
    return actions.choices


def _add_moderation(action: Callable[[str, str], argparse.ArgumentParser]) -> None:
    held = action("held", "list the results held for review")
    queue = action("queue", "list the held results, reports and flags, the most pressing first")
    queue.add_argument("--kind", type=str.lower, choices=("held", "report", "flag"))
    log = action("log", "list what moderators have done, newest first")
    for listing in (held, queue, log):
        listing.add_argument("--json", action="store_true")
    for listing in (queue, log):
        listing.add_argument("--limit", type=_count, default=50, metavar="N", help="default: 50")
    action("players", "find players by part of a name, or by tag").add_argument("text")
    action("moderators", "list the moderators")
    action("tournaments", "list the public tournaments that are waiting or running")
    for name, (target, purpose) in _ACTS.items():
        act = action(name, purpose)
        if target == "player":
            act.add_argument("player", help="an id, a link or a tag")
        else:
            act.add_argument("id", metavar=target, type=pasted_id, help="its id or its link")
        if target == "race":
            act.add_argument("--player", help="an id or a tag: whose, if the race has several")
        if name == "rename":
            act.add_argument("name", nargs="?", help="default: a generated one")
        elif name.startswith("rename"):
            act.add_argument("name")
        act.add_argument("--reason", default="", metavar="TEXT", help="for the log")


def _run(args: argparse.Namespace) -> int:
    # Imported here so that the other commands start quickly.
    from saratoga._cli.admin_actions import perform

    perform(args)
    return 0
