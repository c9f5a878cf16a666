"""Moves one player's past games out of format 2, and fills in what older releases left out."""

import asyncio
from collections.abc import AsyncIterator
from typing import Any, cast

import msgspec
from msgspec.structs import asdict, replace

from saratoga._history import deals_met
from saratoga._history.recorder import Ledger
from saratoga._history.rules import Outcome, PastGame, Totals
from saratoga._history.store import PastGames
from saratoga._platform.deadlines import Deadlines
from saratoga._platform.redis import codec
from saratoga._platform.redis.database import Database, Transaction, pairs
from saratoga._platform.redis.keys import owned_by
from saratoga._platform.tasks import until_committed
from saratoga._players.store import keys as player_keys
from saratoga._players.store import lasting_keys
from saratoga._players.store.players import Players
from saratoga._races.rules.policies import Daily, DailyRetry, Heat
from saratoga._races.rules.race import EventType, Race
from saratoga._races.store import keys as race_keys
from saratoga._races.store.races import race_json
from saratoga._races.store.sittings import RECENT_RACES

# Each kind of key, with the command that reads it.
KINDS: dict[str, tuple[str | int, ...]] = {
    "history": ("ZRANGE", 0, -1),  # Each game (JSON), by its start.
    "history-public": ("ZRANGE", 0, -1),  # The public ones again, which may reach further back.
    "history-totals": ("HGETALL",),  # A game to its totals (JSON), and `backfilled`.
    "history-rivals": ("HGETALL",),  # `RIVAL OUTCOME` to a count.
    "history-deals": ("ZRANGE", 0, -1, "WITHSCORES"),  # `GAME DEAL` by its first start.
    "history-days": ("ZRANGE", 0, -1, "WITHSCORES"),  # `GAME DAY` by its best unranked score.
}
_CLUB_COLUMN = 22  # The first release's rows end before it.
_AT_ONCE = 200


async def convert(database: Database, player_id: str) -> None:
    """In one transaction, which also gives every lasting key the account's expiry."""
    await until_committed(lambda: _Conversion(database, player_id).attempt())


class _Conversion:
    def __init__(self, database: Database, player_id: str) -> None:
        self._database = database
        self._player_id = player_id
        self._players = Players(database, Deadlines(database))
        self._ledger = Ledger(database, self._players, player_id)

    async def attempt(self) -> bool:
        database, player_id, ledger = self._database, self._player_id, self._ledger
        account = player_keys.player(player_id)
        ledger.account_expires_at = await database.call("PEXPIRETIME", account)
        converted = (lasting_keys.past_games(player_id), lasting_keys.deals_met(player_id))
        if await database.call("EXISTS", *converted):
            return True
        own, public, totals, rivals, deals, days = await database.calls(
            [(name, owned_by(player_id, kind), *rest) for kind, (name, *rest) in KINDS.items()]
        )
        rows = sorted(map(msgspec.json.decode, {*own, *public}), key=lambda row: (row[5], row[0]))
        games = list(map(_past_game, rows))
        async for game in _paced(games):
            await ledger.games.add(game)
        await _copy_figures(ledger.games, pairs(totals), pairs(rivals), pairs(days))
        first_met = {name: int(at) for name, at in pairs(deals).items()}
        if "backfilled" not in pairs(totals):
            await self._add_unrecorded({game.race for game in games}, first_met)
        await self._tell_club_games(
            [g for g, row in zip(games, rows, strict=True) if _club_of(row) is None]
        )

        transaction = Transaction()
        for name, started_at in sorted(first_met.items(), key=lambda pair: pair[1]):
            variant, deal = name.split()
            deals_met.add(transaction, player_id, variant, int(deal), started_at)
        # Stored anew, since Redis does not pack a set that has shrunk.
        races = race_keys.races_of(player_id)
        if (expires_at := await database.call("PEXPIRETIME", races)) > 0:
            transaction.add("ZRANGESTORE", races, races, -RECENT_RACES, -1)
            transaction.add("PEXPIREAT", races, expires_at)
        transaction.add("UNLINK", *(owned_by(player_id, kind) for kind in KINDS))
        await ledger.write_in(transaction)
        return await database.commit(transaction)

    async def _races(self, race_ids: list[str]) -> AsyncIterator[Race]:
        """Those that are still kept."""
        for start in range(0, len(race_ids), _AT_ONCE):
            reads = [("HGET", race_keys.race(id_), "race") for id_ in race_ids[start:][:_AT_ONCE]]
            for text in filter(None, await self._database.calls(reads)):
                yield codec.decode(race_json(text), Race)

    async def _add_unrecorded(self, recorded: set[str], first_met: dict[str, int]) -> None:
        """Format 1 kept no past games, so they are made from the races that are left."""
        sat_in = await self._database.call("ZRANGE", race_keys.races_of(self._player_id), 0, -1)
        async for race in self._races([id_ for id_ in sat_in if id_ not in recorded]):
            seat = race.find_seat(self._player_id)
            if not (seat and race.started and race.starts_at):
                continue
            name = f"{race.game} {race.deal}"
            first_met[name] = min(race.starts_at, first_met.get(name, race.starts_at))
            if any(event.type == EventType.ENDED for event in race.outbox):
                continue  # The server will record it, once it is rated.
            accounts = await self._players.look_up([each.id for each in race.people])
            for each, player in zip(race.people, accounts, strict=True):
                each.tag = player.tag
            await self._ledger.enter(race, seat, repeated=first_met[name] < race.starts_at)

    async def _tell_club_games(self, games: list[PastGame]) -> None:
        """The first release did not say which were a club's. In doubt, one is kept private."""
        unlisted = [game for game in games if not game.public]
        known = {r.id: r.club is not None async for r in self._races([g.race for g in unlisted])}
        # Of races that have expired: only a club's daily is unlisted, and any heat may be a club's.
        dailies = [game for game in unlisted if game.kind == Daily.kind]
        clubs = owned_by(self._player_id, "clubs-of")
        member = any([dailies, *known.values(), await self._database.call("EXISTS", clubs)])
        heats = [g for g in unlisted if g.kind == Heat.kind and known.get(g.race, member)]
        club_deals = {(game.game, game.deal) for game in dailies + heats}
        async for game in _paced(games[::-1]):
            club = known.get(game.race, not game.public and (game.game, game.deal) in club_deals)
            # That release also kept no unranked days, and let a struck time stand as the best.
            if club or game.kind == DailyRetry.kind:
                await self._ledger.replace(game, replace(game, club=club))
            if game.held:
                self._ledger.stale_bests.add(game.game)


async def _paced(games: list[PastGame]) -> AsyncIterator[PastGame]:
    """Lets other tasks run, as the migration's lease must be renewed meanwhile."""
    for count, game in enumerate(games, 1):
        yield game
        if count % _AT_ONCE == 0:
            await asyncio.sleep(0)


def _club_of(row: list[Any]) -> bool | None:
    return row[_CLUB_COLUMN] if len(row) > _CLUB_COLUMN else None


def _past_game(row: list[Any]) -> PastGame:
    opponents = row[_CLUB_COLUMN + 1 :] or [[]]
    game = msgspec.convert([*row[:_CLUB_COLUMN], bool(_club_of(row)), *opponents], PastGame)
    # The first release called it a draw when nobody had moved.
    return replace(game, draw=False, place=None) if game.draw and not game.move_count else game


async def _copy_figures(
    games: PastGames, totals: dict[str, str], rivals: dict[str, str], days: dict[str, str]
) -> None:
    for game in totals.keys() - {"backfilled"}:
        target = await games.totals(game)
        for name, value in asdict(codec.decode(totals[game], Totals)).items():
            setattr(target, name, value)
    counts = {tuple(name.split()): int(count) for name, count in sorted(rivals.items())}
    await games.count_outcomes(cast(dict[tuple[str, Outcome], int], counts))
    for name, score in days.items():
        game, day = name.split()
        await games.offer_unranked(game, day, int(score))
