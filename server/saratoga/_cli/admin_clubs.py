"""What `saratoga admin` does with clubs."""

from argparse import Namespace
from collections.abc import AsyncIterator
from typing import BinaryIO

from msgspec import json

from saratoga._cli.admin_backup import whole_file
from saratoga._clubs.leagues.store import LeagueStore
from saratoga._clubs.rules.club import MAX_MEMBERS, Club
from saratoga._daily.rules import board_name
from saratoga._moderation.pasted import pasted_id, searchable
from saratoga._platform.errors import OperatorError
from saratoga._races.rules.games import goal_of
from saratoga._runtime.features import Features

_Pairs = AsyncIterator[tuple[str, object]]


async def _club(features: Features, club_id: str) -> Club:
    if club := await features.clubs.store.club(club_id):
        return club
    raise OperatorError("No club has that id. `saratoga admin clubs` lists them.")


async def list_clubs(features: Features, args: Namespace) -> None:
    clubs = features.clubs.store
    found = [club for club_id in await clubs.every_id() if (club := await clubs.club(club_id))]
    text, club_id = searchable(args.text), pasted_id(args.text)
    found = [club for club in found if text in searchable(club.name) or club.id == club_id]
    for club in sorted(found, key=lambda club: club.created_at):
        size = f"{club.size}/{MAX_MEMBERS} members"
        print(f"{club.id}  {size}  {club.game}  {club.time_zone}  {club.name}")
    if not found:
        print("No club matches.")


async def export_club(features: Features, args: Namespace) -> None:
    """Writes everything but its invite, holding one day or one season in memory at a time."""
    clubs, tables = features.clubs, features.daily.leaderboards
    read = await clubs.service.read((await _club(features, args.club)).id)
    club = read.club

    async def days() -> _Pairs:
        for day in await clubs.store.opened_days(club.id):
            board = board_name(club.id, day)
            game = (await clubs.dailies.day(club, day)).game
            entries = [entry async for entry in tables.every_winner(board)]
            unfinished = await tables.non_winners(board, game, 0, (await tables.totals(board))[1])
            rows = {"entries": entries, "unfinished": unfinished}
            yield day, {"game": game, "goal": goal_of(game), **rows}

    async def seasons() -> _Pairs:
        for month in await clubs.dailies.months(club.id):
            yield month, await clubs.dailies.uncached_rows(club, month)

    async def whole() -> _Pairs:
        for name in ("id", "name", "game", "time_zone", "notice"):
            yield name, getattr(club, name)
        yield "members", await clubs.service.members(read.roster)
        yield "days", days()
        yield "seasons", seasons()
        yield "leagues", await LeagueStore(features.platform.database).leagues(club.id)
        yield "tournaments", await clubs.store.tournaments(club.id)

    with whole_file(args.file) as file:
        await _write_object(file, whole(), b"\n")
        file.write(b"\n")
    print(f"Wrote {club.name} to {args.file}.")


async def _write_object(file: BinaryIO, pairs: _Pairs, new_line: bytes) -> None:
    """Writes JSON indented by one space. A value that yields pairs is a nested object."""
    lead, inner = b"{", new_line + b" "
    async for name, value in pairs:
        file.write(lead + inner + json.encode(name) + b": ")
        lead = b","
        if isinstance(value, AsyncIterator):
            await _write_object(file, value, inner)
        else:
            file.write(json.format(json.encode(value), indent=1).replace(b"\n", inner))
    file.write(b"{}" if lead == b"{" else new_line + b"}")


CLUB_ACTIONS = {"clubs": list_clubs, "export-club": export_club}
