"""Sends a player's reactions to the others in their race. Nothing of them is stored."""

from dataclasses import dataclass

from saratoga._platform.errors import Refusal
from saratoga._platform.limits import Limits, Rate
from saratoga._platform.redis.database import Database
from saratoga._platform.sockets.peer import Peer
from saratoga._players.store.blocks import Blocks
from saratoga._players.store.players import Players, check_not_banned
from saratoga._races.rules.reactions import Reaction
from saratoga._races.sockets.room import Room
from saratoga._races.store.news import Reacted, publish_reaction

REACTIONS = Rate(5, 1 / 5, "reactions")


@dataclass(frozen=True)
class Reactions:
    _database: Database
    _players: Players
    _blocks: Blocks
    _limits: Limits

    def send(self, room: Room, peer: Peer, sender: str, reaction: Reaction) -> None:
        """Nothing is awaited or raised, since either would hold up the sender's next move."""
        try:
            self._limits.spend(REACTIONS, sender)
        except Refusal as refusal:
            peer.refuse(refusal)
        else:
            room.tasks.start(self._deliver(room, peer, sender, reaction))

    async def _deliver(self, room: Room, peer: Peer, sender: str, reaction: Reaction) -> None:
        others = [seat.id for seat in room.known_race().people if seat.id != sender]
        try:
            # The socket of a finished game outlives a ban or a deletion.
            account = await self._players.account_state(sender)
            check_not_banned(account.banned)
            # Read each time, so that a block applies at once, whichever process stored it.
            hearers = set(others) - await self._blocks.apart_from(sender, others)
            if hearers and account.exists:
                await publish_reaction(self._database, room.id, Reacted(sender, reaction, hearers))
        except Refusal as refusal:
            peer.refuse(refusal)
