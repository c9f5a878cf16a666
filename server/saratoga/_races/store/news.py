"""What is published about a race.

A message is a race as JSON, `#` and a spectator count, or `player,moves before,line,line…`.
Each seat's socket has a channel to itself, so that no process need be told of its own moves.
Reactions have a channel of their own, which is never followed by a read: a lost one stays lost.
One more channel, shared by all races, carries the id of each account that is renamed or deleted.
"""

from typing import NamedTuple, Protocol

from msgspec import Struct

from saratoga._platform.redis import codec
from saratoga._platform.redis.database import Database, Transaction
from saratoga._platform.redis.pubsub import Listener, Subscriber
from saratoga._races.rules.race import Race
from saratoga._races.rules.seat import Entry
from saratoga._races.store import keys
from saratoga._races.store.move_logs import parse_line


class Reacted(Struct):
    player: str
    reaction: str  # A `Reaction`, or one that a later release has added.
    hearers: set[str]


async def publish_reaction(database: Database, race_id: str, reacted: Reacted) -> None:
    transaction = Transaction()
    transaction.announce(keys.reactions(race_id), codec.encode(reacted))
    await database.commit(transaction)


class RaceListener(Protocol):
    def resync(self) -> None:
        """The subscription is new, so anything published until now was missed."""

    def race_changed(self, race: Race) -> None: ...

    def moved(self, player_id: str, moves_before: int, entries: list[Entry]) -> None: ...

    def audience_changed(self, count: int) -> None: ...

    def reacted(self, reacted: Reacted) -> None: ...


class _ReactionFeed(NamedTuple):
    listener: RaceListener

    def resync(self) -> None:
        pass

    def heard(self, message: str) -> None:
        self.listener.reacted(codec.decode(message, Reacted))


class Subscription:
    __slots__ = ("_channels", "_listener", "_race_id", "_subscriber")

    def __init__(self, subscriber: Subscriber, race_id: str, listener: RaceListener) -> None:
        self._subscriber = subscriber
        self._race_id = race_id
        self._listener = listener
        self._channels = {keys.race(race_id)}
        subscriber.subscribe(keys.race(race_id), self)

    def follow(self, player_id: str) -> None:
        """Adds the moves that this player's socket sends."""
        self._add(keys.log(self._race_id, player_id), self)

    def follow_reactions(self) -> None:
        self._add(keys.reactions(self._race_id), _ReactionFeed(self._listener))

    def _add(self, channel: str, listener: Listener) -> None:
        if self._channels and channel not in self._channels:
            self._channels.add(channel)
            self._subscriber.subscribe(channel, listener)

    def close(self) -> None:
        while self._channels:
            self._subscriber.unsubscribe(self._channels.pop())

    def resync(self) -> None:
        self._listener.resync()

    def heard(self, message: str) -> None:
        if message[0] == "{":
            self._listener.race_changed(codec.decode(message, Race))
        elif message[0] == "#":
            self._listener.audience_changed(int(message[1:]))
        else:
            player_id, moves_before, *lines = message.split(",")
            self._listener.moved(player_id, int(moves_before), list(map(parse_line, lines)))
