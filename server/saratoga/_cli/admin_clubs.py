"""What `saratoga admin` does with clubs."""

import json
from argparse import Namespace

import msgspec

from saratoga._cli.admin_backup import whole_file
from saratoga._cli.pasted import pasted_id, searchable
from saratoga._clubs.rules.club import MAX_CLUB_NAME_LENGTH, MAX_MEMBERS, Club
from saratoga._daily.rules.results import board_name
from saratoga._platform.errors import OperatorError
from saratoga._players.rules import clean_name
from saratoga._runtime.features import Features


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
        size = f"{await clubs.size(club.id)}/{MAX_MEMBERS} members"
        print(f"{club.id}  {size}  {club.game}  {club.time_zone}  {club.name}")
    if not found:
        print("No club matches.")


async def rename_club(features: Features, args: Namespace) -> None:
    club, name = await _club(features, args.club), clean_name(args.name, MAX_CLUB_NAME_LENGTH)
    await features.clubs.service.update(club.id, lambda edit: setattr(edit.club, "name", name))
    print(f"Renamed: {club.id}  {name}")


async def delete_club(features: Features, args: Namespace) -> None:
    club = await _club(features, args.club)
    await features.clubs.service.delete(club.id)
    await features.clubs.upkeep.attend(club.id)
    print(f"Deleted: {club.id}  {club.name}")


async def export_club(features: Features, args: Namespace) -> None:
    """Everything but its invite."""
    store, tables = features.clubs.store, features.daily.leaderboards
    read = await features.clubs.service.read((await _club(features, args.club)).id)
    club, days = read.club, {}
    for day in await store.opened_days(club.id):
        board = board_name(club.id, day)
        days[day] = {
            "game": (await features.clubs.dailies.day(club, day)).game,
            "entries": [entry async for entry in tables.every_winner(board)],
            "unfinished": await tables.non_winners(board, 0, (await tables.totals(board))[1]),
        }
    seasons = {}
    for month in await features.clubs.dailies.months(club.id):
        season = await features.clubs.dailies.season(club, month, read.now)
        seasons[month] = await features.clubs.dailies.rows(season.totals)
    whole = {
        "id": club.id,
        "name": club.name,
        "game": club.game,
        "time_zone": club.time_zone,
        "members": await features.clubs.service.members(read.roster),
        "days": days,
        "seasons": seasons,
        "tournaments": await store.tournaments(club.id),
    }
    text = json.dumps(msgspec.to_builtins(whole), ensure_ascii=False, indent=1)
    with whole_file(args.file) as file:
        file.write(text.encode() + b"\n")
    print(f"Wrote {club.name} to {args.file}.")


CLUB_ACTIONS = {
    "clubs": list_clubs,
    "rename-club": rename_club,
    "delete-club": delete_club,
    "export-club": export_club,
}
