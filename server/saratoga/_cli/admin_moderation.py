"""What `saratoga admin` does as a moderator. It calls the same code as the console."""

from argparse import Namespace
from collections.abc import Iterator
from datetime import UTC, datetime

from msgspec import json

from saratoga._moderation.pasted import pasted_player, pasted_tag
from saratoga._moderation.rules.acts import OPERATOR, Act, Action, Words
from saratoga._moderation.search import is_match
from saratoga._moderation.wire import QueueItem
from saratoga._platform.errors import OperatorError
from saratoga._platform.ids import is_id
from saratoga._players.names.generated import generated_name
from saratoga._players.rules import Player
from saratoga._players.wire import Account
from saratoga._runtime.features import Features

# What is printed once it is done. `label` names the target as it then is.
_DONE: dict[Action, str] = {
    "reinstate": "The result of {id} now counts.",
    "strike": "Struck the result of {id}.",
    "dismiss": "Dismissed {id}.",
    "rename": "Renamed: {label}",
    "allow-rename": "May choose a name again: {label}",
    "ban": "Banned: {label}",
    "unban": "No longer banned: {label}",
    "grant": "Now a moderator: {label}",
    "revoke": "No longer a moderator: {label}",
    "cancel-tournament": "Cancelled {id}.",
    "rename-tournament": "Renamed: {label}",
    "rename-club": "Renamed: {label}",
    "delete-club": "Deleted {id}.",
}
_NO_PLAYER = "No player has that id or tag. `saratoga admin players NAME` finds them."


def _label(player: Player | Account) -> str:
    return f"{player.id}  #{player.tag}  {player.name}"


def _when(instant: int) -> str:
    return f"{datetime.fromtimestamp(instant / 1000, UTC):%Y-%m-%d %H:%M} UTC"


async def _player(features: Features, typed: str) -> Player:
    """By an id it may be a deleted one."""
    players = features.players.store
    if is_id(player_id := pasted_player(typed)):
        return (await players.look_up([player_id]))[0]
    async for player in players.everyone():
        if player.tag == pasted_tag(typed):
            return player
    raise OperatorError(_NO_PLAYER)


async def _act(features: Features, args: Namespace) -> None:
    given = vars(args)
    player = await _player(features, args.player) if given.get("player") else None
    if player and not player.tag and "id" not in given and args.action != "ban":
        raise OperatorError(_NO_PLAYER)
    target = given.get("id") or (player.id if player else "")
    name = generated_name(target) if given.get("name", "") is None else given.get("name", "")
    act = Act(
        OPERATOR, args.action, target, Words(args.reason, new_name=name), player and player.id
    )
    needed = await features.moderation.service.perform(act)
    if args.action == "dismiss" and not needed:
        raise OperatorError("The queue has no such item. `saratoga admin queue` lists them.")
    if args.action == "cancel-tournament" and not needed:
        return print(f"{target} is already over.")
    if args.action == "delete-club":
        await features.clubs.upkeep.attend(target)  # No server may be running to do it.
    name = act.words.new_name or act.words.name
    label = _label(player._replace(name=name)) if player else f"{target}  {name}"
    return print(_DONE[act.action].format(id=target, label=label))


async def _held(features: Features, args: Namespace) -> None:
    rows = await features.moderation.rulings.held()
    if args.json:
        return print(json.format(json.encode([row._asdict() for row in rows]), indent=0).decode())
    for row in rows:
        what = f"{row.kind} {row.game}, {row.move_count} moves in {row.time_ms} ms"
        print(f"{row.race}  {what}, by {_label(Player(row.player, row.name, row.tag))}")
    return None if rows else print("No result is being held.")


async def _queue(features: Features, args: Namespace) -> None:
    page = await features.moderation.queue.page(args.kind, 0, args.limit, OPERATOR)
    if args.json:
        return print(json.encode(page).decode())
    for item in page.items:
        print(*_lines(item), sep="\n    ")
    total = page.totals[args.kind] if args.kind else sum(page.totals.values())
    if total > len(page.items):
        print(f"And {total - len(page.items)} more. Raise --limit to see them.")
    return None if total else print("Nothing awaits a moderator.")


def _lines(item: QueueItem) -> Iterator[str]:
    evidence, appeal = item.evidence, ", appealed" * item.appealed
    yield f"{item.id}  {item.kind}{appeal}: {', '.join(item.reasons)}  {_when(item.at)}"
    if item.player:
        yield f"player {_label(evidence.player) if evidence.player else item.player}"
    for race in evidence.races if item.race else ():
        yield f"race {race.id}  {race.kind} {race.game}"
        yield from (finding.text for result in race.results for finding in result.findings)
    for kind, named in (("tournament", evidence.tournament), ("club", evidence.club)):
        if named:
            yield f"{kind} {named.id}  {named.name}"
    for names in item.reported_names.values():
        yield f"reported as {'; '.join(names)}"
    for report in item.reports:
        yield f"from {_label(report.by)}: {report.text or ', '.join(report.reasons)}"
    for other in evidence.player.related if evidence.player else ():
        yield f"same {other.shares} as {_label(other)}"


async def _log(features: Features, args: Namespace) -> None:
    page = await features.moderation.service.log(0, args.limit)
    if args.json:
        return print(json.encode(page).decode())
    for entry in page.entries:
        names = " -> ".join(filter(None, (entry.name, entry.new_name)))
        by = entry.by if entry.by == OPERATOR else f"{entry.by_name} ({entry.by})"
        parts = (_when(entry.at), by, entry.action, entry.target, names, entry.reason)
        print("  ".join(filter(None, parts)))
    return None if page.total else print("No moderator has done anything yet.")


async def _players(features: Features, args: Namespace) -> None:
    text, player_id = args.text, pasted_player(args.text)
    found = [
        _label(player)
        async for player in features.players.store.everyone()
        if is_match(text, player.name, player.tag) or player.id == player_id
    ]
    print("\n".join(found) or "No player matches.")


async def _moderators(features: Features, args: Namespace) -> None:
    found = [_label(each) async for each in features.players.store.everyone() if each.moderator]
    print("\n".join(found) or "There is no moderator. `saratoga admin grant PLAYER` makes one.")


async def _tournaments(features: Features, args: Namespace) -> None:
    listed = await features.tournaments.public(await features.platform.database.now())
    lines = [f"{one.id}  {one.state}, {one.total} players  {one.name}" for one in listed]
    print("\n".join(lines) or "No public tournament is waiting or running.")


MODERATION_ACTIONS = {
    "held": _held,
    "queue": _queue,
    "log": _log,
    "players": _players,
    "moderators": _moderators,
    "tournaments": _tournaments,
    **{str(action): _act for action in _DONE},
}
