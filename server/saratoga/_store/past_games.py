"""Each player's finished games and totals. They last as long as the account."""

from collections.abc import AsyncIterator
from itertools import islice
from typing import NamedTuple, get_args

from saratoga._domain import history
from saratoga._domain.history import Outcome, PastGame, Totals
from saratoga._domain.race import Race
from saratoga._store import codec, keys, lasting_keys
from saratoga._store.driver.database import Command, Database, Transaction, pairs
from saratoga._store.players import Players

_PAGE = 200
_BACKFILLED = "backfilled"


def _deal_name(race: Race) -> str:
    return f"{race.game} {race.deal}"


class Ledger(NamedTuple):
    """What is stored about one player and one race, and the totals for its game."""

    player_id: str
    totals: Totals
    recorded: PastGame | None
    repeated: bool
    totals_text: str | None
    recorded_text: str | None
    account_expires_at: int


class PastGames:
    def __init__(self, database: Database, players: Players) -> None:
        self._database = database
        self._players = players

    def note_deal(self, player_id: str, race: Race, keep_ms: int) -> Transaction:
        assert race.starts_at is not None
        key, transaction = lasting_keys.deals(player_id), self._players.transaction_for(player_id)
        transaction.add("ZADD", key, "LT", race.starts_at, _deal_name(race))
        transaction.add("ZREMRANGEBYRANK", key, 0, -history.MAX_GAMES - 1)
        transaction.add("PEXPIRE", key, keep_ms)
        return transaction

    async def ledgers(self, player_ids: list[str], race: Race) -> list[Ledger]:
        started_at = race.starts_at
        assert started_at is not None
        reads: list[Command] = []
        for player_id in player_ids:
            # The totals first: `write` checks them, and they change with every recorded game.
            reads += (
                ("HGET", lasting_keys.totals(player_id), race.game),
                ("ZRANGEBYSCORE", lasting_keys.games(player_id), started_at, started_at),
                ("ZSCORE", lasting_keys.deals(player_id), _deal_name(race)),
                ("PEXPIRETIME", keys.player(player_id)),
            )
        replies, ledgers = iter(await self._database.calls(reads)), []
        for player_id in player_ids:
            totals, texts, first_met, expires_at = islice(replies, 4)
            text = next((t for t in texts if codec.decode(t, PastGame).race == race.id), None)
            ledgers.append(
                Ledger(
                    player_id,
                    codec.decode(totals, Totals) if totals else Totals(),
                    codec.decode(text, PastGame) if text else None,
                    first_met is not None and float(first_met) < started_at,
                    totals,
                    text,
                    expires_at,
                )
            )
        return ledgers

    def write(self, ledger: Ledger, game: PastGame, outcomes: dict[str, Outcome]) -> Transaction:
        """Stores the game and the ledger's totals. It fails on a conflict, or with no account."""
        player_id = ledger.player_id
        transaction = self._players.transaction_for(player_id)
        transaction.expect(ledger.totals_text, "HGET", lasting_keys.totals(player_id), game.game)
        totals = codec.encode(ledger.totals, over=ledger.totals_text)
        transaction.add("HSET", lasting_keys.totals(player_id), game.game, totals)
        for key in {
            lasting_keys.games(player_id),
            lasting_keys.games(player_id, public=game.public),
        }:
            if ledger.recorded_text:
                transaction.add("ZREM", key, ledger.recorded_text)
            transaction.add("ZADD", key, game.started_at, codec.encode(game))
            transaction.add("ZREMRANGEBYRANK", key, 0, -history.MAX_GAMES - 1)
        for rival, outcome in outcomes.items():
            transaction.add("HINCRBY", lasting_keys.rivals(player_id), f"{rival} {outcome}", 1)
        self._players.follow_expiry(transaction, player_id, ledger.account_expires_at)
        return transaction

    async def is_backfilled(self, player_id: str) -> bool:
        return bool(
            await self._database.call("HEXISTS", lasting_keys.totals(player_id), _BACKFILLED)
        )

    async def mark_backfilled(self, player_id: str) -> None:
        transaction = self._players.transaction_for(player_id)
        transaction.add("HSET", lasting_keys.totals(player_id), _BACKFILLED, 1)
        await self._players.follow(transaction, player_id)
        await self._database.commit(transaction)

    async def totals(self, player_id: str) -> dict[str, Totals]:
        stored = pairs(await self._database.call("HGETALL", lasting_keys.totals(player_id)))
        stored.pop(_BACKFILLED, None)
        return {game: codec.decode(text, Totals) for game, text in stored.items()}

    async def page(
        self, player_id: str, offset: int, limit: int, *, public: bool = False
    ) -> list[PastGame]:
        """Newest first. `limit` must not be 0."""
        key = lasting_keys.games(player_id, public=public)
        texts = await self._database.call("ZREVRANGE", key, offset, offset + limit - 1)
        return [codec.decode(text, PastGame) for text in texts]

    async def pages(self, player_id: str) -> AsyncIterator[list[PastGame]]:
        """Every game once, newest first, though more may be added meanwhile."""
        offset, seen = 0, set[str]()
        while page := await self.page(player_id, offset, _PAGE):
            offset += len(page)
            yield [game for game in page if game.race not in seen]
            seen.update(game.race for game in page)

    async def races_kept(self, games: list[PastGame]) -> list[bool]:
        found = await self._database.calls([("EXISTS", keys.race(game.race)) for game in games])
        return list(map(bool, found))

    async def record_against(self, player_id: str, rival_id: str) -> list[int]:
        """Races won, drawn and lost."""
        counts = await self._database.call(
            "HMGET", lasting_keys.rivals(player_id), *_fields_of(rival_id)
        )
        return [int(count or 0) for count in counts]

    async def erase(self, player_id: str) -> None:
        cursor = None
        while cursor != "0":
            cursor, items = await self._database.call(
                "HSCAN", lasting_keys.rivals(player_id), cursor or 0
            )
            rivals = {field.partition(" ")[0] for field in items[::2]}
            await self._database.calls(
                [("HDEL", lasting_keys.rivals(rival), *_fields_of(player_id)) for rival in rivals]
            )
        await self._database.call("UNLINK", *lasting_keys.history(player_id))


def _fields_of(rival_id: str) -> list[str]:
    return [f"{rival_id} {outcome}" for outcome in get_args(Outcome)]
