"""What a device sends of the games that it played alone, and what it is told of each."""

from typing import Annotated, Literal

from msgspec import Meta, Raw, Struct

from saratoga._platform.limits import MAX_MOVES
from saratoga._platform.wire import Failure
from saratoga_engine import MAX_DEAL

MAX_BATCH = 20
MAX_BYTES = 256 * 1024

Elapsed = Annotated[int, Meta(ge=0, le=2**53)]
DeviceTime = Annotated[int, Meta(ge=-(2**53), le=2**53)]


class OfflineGame(Struct):
    id: Annotated[str, Meta(pattern="^[A-Za-z0-9_-]{8,64}$")]
    game: str
    deal: Annotated[int, Meta(ge=1, le=MAX_DEAL)]
    log: Annotated[list[tuple[Elapsed, str]], Meta(min_length=1, max_length=MAX_MOVES)]
    ended_ms: Elapsed
    ended_at: DeviceTime
    paused: bool = False


class OfflineGames(Struct):
    sent_at: DeviceTime
    games: Annotated[list[OfflineGame], Meta(max_length=MAX_BATCH)]


class Batch(Struct):
    """`OfflineGames` with its games still unread, so that a bad one spoils no other."""

    sent_at: DeviceTime
    games: Annotated[list[Raw], Meta(max_length=MAX_BATCH)]


class OfflineResult(Struct):
    outcome: Literal["entered", "known", "refused"]
    race: str | None = None  # The id of its row in the history.
    error: Failure | None = None


class OfflineResults(Struct):
    results: list[OfflineResult]
