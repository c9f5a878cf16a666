"""What each `saratoga admin` action does."""

import asyncio
import sys
from argparse import Namespace
from contextlib import ExitStack, nullcontext

import msgspec
from msgspec.structs import asdict

from saratoga._cli.admin_backup import back_up, check_is_a_file, restore, whole_file
from saratoga._cli.admin_clubs import CLUB_ACTIONS
from saratoga._cli.admin_moderation import MODERATION_ACTIONS
from saratoga._cli.options import settings_from
from saratoga._daily.rules import board_name
from saratoga._platform.days import day_of
from saratoga._platform.errors import OperatorError, Refusal, Unavailable
from saratoga._platform.redis.database import REDIS_CLOCK, explain
from saratoga._platform.spreadsheet import csv_rows, to_csv
from saratoga._runtime.embedded_redis import FolderInUse, embedded_redis, running_url
from saratoga._runtime.features import Features
from saratoga._storage import open_store
from saratoga_engine import GAMES

_EXPORTED = (
    *("day", "game", "rank", "name", "tag"),
    *("time_ms", "move_count", "assisted", "player", "race", "established"),
)


def perform(args: Namespace) -> None:
    if args.action == "restore":
        check_is_a_file(args.file)
    with ExitStack() as stack:
        redis_url = args.redis_url
        if redis_url is None:
            if args.action != "restore" and not args.data_dir.expanduser().is_dir():
                raise OperatorError(
                    f"{args.data_dir} holds no data. Give --data-dir or --redis-url."
                )
            try:
                redis_url = stack.enter_context(embedded_redis(args.data_dir, lock_wait_s=0))
            except FolderInUse:
                redis_url = running_url(args.data_dir)
        try:
            asyncio.run(perform_on(redis_url, args))
        except Unavailable as error:
            raise OperatorError(f"Redis failed: {explain(error.__cause__ or error)}") from None
        except Refusal as refusal:
            raise OperatorError(refusal.message) from None
        except OSError as error:
            raise OperatorError(f"{error.filename or 'The output'}: {error.strerror}.") from None


async def perform_on(redis_url: str, args: Namespace, clock: str = REDIS_CLOCK) -> None:
    settings = settings_from(args, redis_url=redis_url)
    if args.action == "backup":
        await back_up(settings, args.file)
    elif args.action == "restore":
        await restore(settings, args.file, replace=args.replace)
    else:
        async with open_store(settings, clock, may_migrate=False) as database:
            features = Features(settings, database)
            try:
                await _ACTIONS[args.action](features, args)
            finally:
                await features.platform.close()


async def _export(features: Features, args: Namespace) -> None:
    today = day_of(await features.platform.database.now())
    first, last = (day.replace("today", today) for day in (args.first, args.last or args.first))
    if last < first:
        raise OperatorError(f"The range ends on {last}, before it begins.")
    boards = [
        (day, game)
        for game in ([args.game] if args.game else GAMES)
        for day in await features.races.deals.days_played(game)
        if first <= day <= last
    ]
    named_json = args.output is not None and args.output.suffix.lower() == ".json"
    as_json, count = args.format == "json" or (args.format is None and named_json), 0
    with whole_file(args.output) if args.output else nullcontext(sys.stdout.buffer) as file:
        file.write(b"[" if as_json else to_csv(_EXPORTED, []))
        for day, game in sorted(boards, key=lambda board: board[0]):
            async for entry in features.daily.leaderboards.every_winner(board_name(game, day)):
                row = {"day": day, "game": game} | asdict(entry)
                if as_json:
                    file.write((b",\n" if count else b"\n") + msgspec.json.encode(row))
                else:
                    file.write(csv_rows([[row[column] for column in _EXPORTED]]))
                count += 1
        file.write(b"\n]\n" if as_json else b"")
    if args.output:
        print(f"Wrote {count} results to {args.output}.")


_ACTIONS = {"export": _export, **MODERATION_ACTIONS, **CLUB_ACTIONS}
