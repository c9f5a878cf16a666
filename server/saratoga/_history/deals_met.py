"""The deals that a player has met, so that a time on cards seen before is told from the others.

Each start of a race adds two 64-bit digests to a list, in which Redis packs each in 10 bytes: one
of the deal, and one of the deal with that instant. Only a deal's oldest pair is ever read, so
adding one twice is harmless. The dealer reads the list too, to keep those deals out of matches.
"""

from collections.abc import Collection

from saratoga._history import rules
from saratoga._platform.redis.database import Command, Database, Transaction
from saratoga._players.store import lasting_keys
from saratoga._races.store.sittings import digest


def _digests(game: str, deal: int, started_at: int) -> list[int]:
    return [digest(game, deal), digest(game, deal, started_at)]


def add(transaction: Transaction, player_id: str, game: str, deal: int, started_at: int) -> None:
    key = lasting_keys.deals_met(player_id)
    transaction.add("RPUSH", key, *_digests(game, deal, started_at))
    transaction.add("LTRIM", key, -2 * rules.MAX_GAMES, -1)


def reads(player_id: str, game: str, deal: int, started_at: int) -> list[Command]:
    """The commands whose replies `is_repeat` takes."""
    key = lasting_keys.deals_met(player_id)
    return [("LPOS", key, digest) for digest in _digests(game, deal, started_at)]


async def among(
    database: Database, player_id: str, games: Collection[rules.PastGame]
) -> set[tuple[str, int]]:
    """Those of the games' deals that the player has met."""
    key, deals = lasting_keys.deals_met(player_id), [(each.game, each.deal) for each in games]
    # One by one, so that Redis stores others' moves in between: a full list takes 1 ms to search.
    return {deal for deal in deals if await database.call("LPOS", key, digest(*deal)) is not None}


def is_repeat(first_met: int | None, met_here: int | None) -> bool:
    return first_met is not None and met_here != first_met + 1
