"""What is published about a race.

A message is a race as JSON, `#` and a spectator count, or `player,moves before,line,line…`.
"""

from typing import Protocol

from saratoga._domain.race import Entry, Race
from saratoga._store import codec, keys
from saratoga._store.driver.pubsub import Subscriber
from saratoga._store.move_logs import parse_line


class RaceListener(Protocol):
    def resync(self) -> None:
        """The subscription is new, so anything published until now was missed."""

    def race_changed(self, race: Race) -> None: ...

    def moved(self, player_id: str, moves_before: int, entries: list[Entry]) -> None: ...

    def audience_changed(self, count: int) -> None: ...


class RaceNews:
    def __init__(self, subscriber: Subscriber) -> None:
        self._subscriber = subscriber

    def subscribe(self, race_id: str, listener: RaceListener) -> None:
        self._subscriber.subscribe(keys.race(race_id), _Parser(listener))

    def unsubscribe(self, race_id: str) -> None:
        self._subscriber.unsubscribe(keys.race(race_id))


class _Parser:
    __slots__ = ("_listener",)

    def __init__(self, listener: RaceListener) -> None:
        self._listener = listener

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
