"""Routes by which a player decides who can reach them."""

from typing import Annotated

from aiohttp import web

from saratoga._platform.bus import Bus
from saratoga._platform.errors import BadMessage, NotFound
from saratoga._platform.http.parameters import Flag, Now
from saratoga._platform.http.routing import Body, Routes
from saratoga._platform.ids import is_id
from saratoga._platform.limits import Rate
from saratoga._platform.quotas import Quotas
from saratoga._players.names.generated import under_generated_name
from saratoga._players.parameters import Caller
from saratoga._players.rules import Blocked, PreferencesChanged, Trait, Unblocked
from saratoga._players.store.blocks import Block, Blocks
from saratoga._players.store.players import Players
from saratoga._players.wire import BlockedPlayer, BlockList, NewPreferences, Preferences

routes = Routes()
BLOCKS = Rate(60, 1 / 5, "blocks")
_NO_SUCH_PLAYER = "There is no player with that id."


def _other(request: web.Request) -> str:
    if not is_id(other := request.match_info["player"]):
        raise NotFound(_NO_SUCH_PLAYER)
    return other


Other = Annotated[str, _other]


@routes("GET /api/me/blocked")
async def list_blocked(blocks: Blocks, player: Caller) -> BlockList:
    entries = []
    for other, block in await blocks.listed(player.id):
        shown = under_generated_name(other) if block.generated_name else other
        entries.append(
            BlockedPlayer(other.id, shown.name, shown.tag, block.at, block.generated_name)
        )
    return BlockList(entries)


@routes("PUT /api/me/blocked/{player}")
async def block_player(
    blocks: Blocks,
    players: Players,
    quotas: Quotas,
    bus: Bus,
    player: Caller,
    other: Other,
    now: Now,
    generated_name: Flag = False,
) -> None:
    if other == player.id:
        raise BadMessage("You cannot block yourself.")
    if not (await players.account_state(other)).exists:
        raise NotFound(_NO_SUCH_PLAYER)
    await quotas.spend(BLOCKS, player.id)
    await blocks.add(player.id, other, Block(now, generated_name))
    await bus.publish(Blocked(player.id, other))


@routes("DELETE /api/me/blocked/{player}")
async def unblock_player(blocks: Blocks, bus: Bus, player: Caller, other: Other) -> None:
    await blocks.remove(player.id, other)
    await bus.publish(Unblocked(player.id, other))


@routes("GET /api/me/preferences")
async def get_preferences(player: Caller) -> Preferences:
    return Preferences(player.no_challenges, player.unseen)


@routes("PATCH /api/me/preferences")
async def change_preferences(
    players: Players, bus: Bus, player: Caller, wish: Body[NewPreferences]
) -> Preferences:
    traits: dict[Trait, bool | None] = {"no-challenges": wish.no_challenges, "unseen": wish.unseen}
    for trait, on in traits.items():
        if on is not None:
            await players.set_trait(player.id, trait, on=on)
    [changed] = await players.look_up([player.id])
    await bus.publish(PreferencesChanged(changed))
    return await get_preferences(changed)
