"""Each player's finished games and totals. They last as long as the account."""

from collections.abc import AsyncIterator
from functools import partial
from itertools import islice
from typing import NamedTuple, get_args

from msgspec.structs import replace

from saratoga._history import rules as history
from saratoga._history.rules import Outcome, PastGame, Totals
from saratoga._platform.ids import is_id
from saratoga._platform.redis import codec
from saratoga._platform.redis.database import Command, Database, Transaction, pairs
from saratoga._platform.tasks import until_committed
from saratoga._players.store import keys as player_keys
from saratoga._players.store import lasting_keys
from saratoga._players.store.players import Players
from saratoga._races.rules.places import from_score, to_score
from saratoga._races.rules.policies import DailyRetry
from saratoga._races.rules.race import Race
from saratoga._races.store import keys as race_keys

_PAGE = 200
_BACKFILLED = "backfilled"


def _deal_name(race: Race) -> str:
    return f"{race.game} {race.deal}"


class Row(NamedTuple):
    game: PastGame
    text: str  # As stored, which may be with fewer or more fields than this release has.

    @classmethod
    def read(cls, text: str) -> "Row":
        return cls(codec.decode(text, PastGame), text)


class Ledger(NamedTuple):
    """A player's totals for one game, as they were read before the rows that they count."""

    player_id: str
    game: str
    totals: Totals
    text: str | None
    account_expires_at: int

    @classmethod
    def read(cls, player_id: str, game: str, text: str | None, expires_at: int) -> "Ledger":
        return cls(
            player_id, game, codec.decode(text, Totals) if text else Totals(), text, expires_at
        )


class Record(NamedTuple):
    """What is stored about one player and one race."""

    ledger: Ledger
    row: Row | None
    repeated: bool


# A row that is replaced, if any, and what takes its place, if anything.
Change = tuple[Row | None, PastGame | None]


def _ledger_reads(player_id: str, game: str) -> list[Command]:
    return [
        ("HGET", lasting_keys.totals(player_id), game),
        ("PEXPIRETIME", player_keys.player(player_id)),
    ]


def _row_read(player_id: str, started_at: int) -> Command:
    return ("ZRANGEBYSCORE", lasting_keys.games(player_id), started_at, started_at)


def _row_of(race_id: str, texts: list[str]) -> Row | None:
    return next((row for row in map(Row.read, texts) if row.game.race == race_id), None)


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

    async def records(self, player_ids: list[str], race: Race) -> list[Record]:
        started_at = race.starts_at
        assert started_at is not None
        reads: list[Command] = []
        for player_id in player_ids:
            # The totals first: `write` checks them, and they change with every recorded game.
            reads += _ledger_reads(player_id, race.game)
            reads.append(_row_read(player_id, started_at))
            reads.append(("ZSCORE", lasting_keys.deals(player_id), _deal_name(race)))
        replies, records = iter(await self._database.calls(reads)), []
        for player_id in player_ids:
            totals, expires_at, texts, first_met = islice(replies, 4)
            ledger = Ledger.read(player_id, race.game, totals, expires_at)
            repeated = first_met is not None and float(first_met) < started_at
            records.append(Record(ledger, _row_of(race.id, texts), repeated))
        return records

    async def ledger(self, player_id: str, game: str) -> Ledger:
        totals, expires_at = await self._database.calls(_ledger_reads(player_id, game))
        return Ledger.read(player_id, game, totals, expires_at)

    def write(
        self, ledger: Ledger, changes: list[Change], outcomes: dict[str, Outcome]
    ) -> Transaction:
        """Stores the rows and the ledger's totals. It fails on a conflict, or with no account."""
        player_id, key = ledger.player_id, lasting_keys.totals(ledger.player_id)
        transaction = self._players.transaction_for(player_id)
        transaction.expect(ledger.text, "HGET", key, ledger.game)
        transaction.add("HSET", key, ledger.game, codec.encode(ledger.totals, over=ledger.text))
        for old, new in changes:
            _change_row(transaction, player_id, old, new)
        for rival, outcome in outcomes.items():
            transaction.add("HINCRBY", lasting_keys.rivals(player_id), f"{rival} {outcome}", 1)
        self._players.follow_expiry(transaction, player_id, ledger.account_expires_at)
        return transaction

    async def backfill_stage(self, player_id: str) -> int:
        return int(
            await self._database.call("HGET", lasting_keys.totals(player_id), _BACKFILLED) or 0
        )

    async def set_backfill_stage(self, player_id: str, stage: int) -> None:
        transaction = self._players.transaction_for(player_id)
        transaction.add("HSET", lasting_keys.totals(player_id), _BACKFILLED, stage)
        await self._players.follow(transaction, player_id)
        await self._database.commit(transaction)

    async def count(self, player_id: str) -> int:
        return int(await self._database.call("ZCARD", lasting_keys.games(player_id)))

    async def unranked_days(
        self, player_id: str, game: str, days: list[str]
    ) -> dict[str, tuple[int | None, int]]:
        """The best time, or else the most cards home, on each of the days that has one."""
        names = [f"{game} {day}" for day in days]
        scores = await self._database.call("ZMSCORE", lasting_keys.days(player_id), *names)
        return {
            day: from_score(int(score)) for day, score in zip(days, scores, strict=True) if score
        }

    async def totals(self, player_id: str) -> dict[str, Totals]:
        stored = pairs(await self._database.call("HGETALL", lasting_keys.totals(player_id)))
        stored.pop(_BACKFILLED, None)
        return {game: codec.decode(text, Totals) for game, text in stored.items()}

    async def page(
        self, player_id: str, offset: int, limit: int, *, public: bool = False
    ) -> list[Row]:
        """Newest first. `limit` must not be 0."""
        key = lasting_keys.games(player_id, public=public)
        texts = await self._database.call("ZREVRANGE", key, offset, offset + limit - 1)
        return list(map(Row.read, texts))

    async def pages(self, player_id: str) -> AsyncIterator[list[Row]]:
        """Every game once, newest first, though more may be added meanwhile."""
        offset, seen = 0, set[str]()
        while page := await self.page(player_id, offset, _PAGE):
            offset += len(page)
            yield [row for row in page if row.game.race not in seen]
            seen.update(row.game.race for row in page)

    async def rows(self, player_id: str) -> list[Row]:
        return [row async for page in self.pages(player_id) for row in page]

    async def races_kept(self, games: list[PastGame]) -> list[bool]:
        found = await self._database.calls(
            [("EXISTS", race_keys.race(game.race)) for game in games]
        )
        return list(map(bool, found))

    async def record_against(self, player_id: str, rival_id: str) -> list[int]:
        """Races won, drawn and lost."""
        counts = await self._database.call(
            "HMGET", lasting_keys.rivals(player_id), *_fields_of(rival_id)
        )
        return [int(count or 0) for count in counts]

    async def erase(self, player_id: str) -> None:
        async for page in self.pages(player_id):
            await until_committed(partial(self._unname, player_id, [row.game for row in page]))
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

    async def _unname(self, player_id: str, games: list[PastGame]) -> bool:
        """Takes the player out of their opponents' rows for these games. False on a conflict."""
        met = [(rival, game) for game in games for rival in game.opponents if is_id(rival)]
        found = await self._database.calls([_row_read(rival, g.started_at) for rival, g in met])
        changes = []
        for (rival, game), texts in zip(met, found, strict=True):
            if (row := _row_of(game.race, texts)) and player_id in row.game.opponents:
                left = tuple(history.DELETED if o == player_id else o for o in row.game.opponents)
                changes.append(transaction := Transaction())
                _change_row(transaction, rival, row, replace(row.game, opponents=left))
        return await self._database.commit_each(*changes)


def _change_row(
    transaction: Transaction, player_id: str, old: Row | None, new: PastGame | None
) -> None:
    own, shown = lasting_keys.games(player_id), lasting_keys.games(player_id, public=True)
    text = new and codec.encode(new)
    if new and text:
        for key in (own, shown) if new.public else (own,):
            transaction.add("ZADD", key, new.started_at, text)
        if new.day and new.kind == DailyRetry.kind and not new.club:
            day, score = f"{new.game} {new.day}", to_score(new.time_ms, new.home)
            transaction.add("ZADD", lasting_keys.days(player_id), "LT", score, day)
    if old:
        transaction.expect(old.game.started_at, "ZSCORE", own, old.text)
    # Last, because a set that is emptied loses its expiry.
    for key in (own, shown):
        if old and old.text != text:
            transaction.add("ZREM", key, old.text)
        transaction.add("ZREMRANGEBYRANK", key, 0, -history.MAX_GAMES - 1)


def _fields_of(rival_id: str) -> list[str]:
    return [f"{rival_id} {outcome}" for outcome in get_args(Outcome)]
