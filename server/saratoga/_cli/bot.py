"""`saratoga bot`: an outside player that uses nothing but the public client."""

import argparse
import asyncio
import random
import re
from typing import get_args

from saratoga._cli.options import Commands
from saratoga._platform.errors import OperatorError
from saratoga._platform.typed import DEBRIS, plain
from saratoga._races.rules.move_speed import bot_pauses_ms
from saratoga._races.rules.seat import Pace
from saratoga_engine import solve

_INVITE = re.compile(r"(https?://[^/\s]+)/(?:r|watch|api/races)/([\w-]+)/?(?:[?#].*)?")


def register(commands: Commands) -> None:
    summary = "join an unranked race as a bot"
    parser = commands.add_parser("bot", help=summary, description=summary)
    parser.add_argument("url", type=_invite, metavar="URL", help="the race's invite link")
    parser.add_argument("--pace", choices=get_args(Pace), default="medium")
    parser.add_argument("--name", default="Pacer")
    parser.set_defaults(run=_run)


def _invite(text: str) -> tuple[str, str]:
    found = _INVITE.fullmatch(plain(text).strip(DEBRIS + "<(\r\n\t"))
    if found is None:
        raise argparse.ArgumentTypeError("an invite link looks like http://HOST:PORT/r/ID")
    return found[1], found[2]


def _run(args: argparse.Namespace) -> int:
    from saratoga.client import ServerError

    server, race_id = args.url
    try:
        asyncio.run(_race(server, race_id, args.name, args.pace))
    except ServerError as error:
        if error.code != "not_running":
            raise OperatorError(str(error)) from None
        print("Time ran out.")
    return 0


async def _race(server: str, race_id: str, name: str, pace: Pace) -> None:
    from saratoga.client import Client

    client = Client(server)
    if (await client.request("GET", f"/api/races/{race_id}"))["ranked"]:
        raise OperatorError("Bots play only in unranked races.")
    me = await client.sign_up(name, bot=True)
    async with client.join(race_id) as seat:
        print(f"Seated as {me['name']}, and waiting for the start.", flush=True)
        await seat.ready()
        game, deal = seat.race["game"], seat.race["deal"]
        line = (await asyncio.to_thread(solve, game, deal)).moves if deal else []
        pauses = bot_pauses_ms(game, line, pace, random.Random())
        for move, pause_ms in zip(line, pauses, strict=True):
            await asyncio.sleep(pause_ms / 1000)
            await seat.play(move)
        if not line:
            await seat.resign()
        await seat.until(lambda: seat.me["status"] != "playing")
        print(f"Won, in place {seat.me['place']}." if line else "Resigned: no win is known.")
