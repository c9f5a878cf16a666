"""From format 1, whose keys have no hash tag, to format 2. Every step can be repeated."""

from collections.abc import AsyncIterator, Awaitable, Callable
from itertools import chain
from typing import Any

import msgspec

from saratoga._daily.rules.results import DailyResult, board_name
from saratoga._daily.store import keys as daily_keys
from saratoga._matches.store import keys as match_keys
from saratoga._platform import deadlines
from saratoga._platform.redis import codec
from saratoga._platform.redis.database import Database, Transaction, pairs
from saratoga._platform.redis.keys import PREFIX
from saratoga._players.store import keys as player_keys
from saratoga._races.rules.race import Race, Seat
from saratoga._races.rules.series import Round
from saratoga._races.store import keys as race_keys
from saratoga._races.store import move_logs
from saratoga._races.store.races import DEADLINE_KIND, hash_fields, stored_form
from saratoga._storage.migration import format_2

_DEADLINES = PREFIX + "deadlines"
KEYS = PREFIX + "[^{]*"
BAIT = _DEADLINES, format_2.NO_RACE
_PIECE = 500

Step = Callable[..., Awaitable[None]]


def _old(*parts: str) -> str:
    return PREFIX + ":".join(parts)


def passes(database: Database) -> list[dict[str, Step]]:
    return _Steps(database).passes()


class _Steps:
    def __init__(self, database: Database) -> None:
        self._database = database

    def passes(self) -> list[dict[str, Step]]:
        """What to do with each kind of key, given the rest of its name."""
        converted: dict[str, Step] = {
            "race": self._race,
            "results": self._results,
            "met-by": self._met_by,
            "series": self._series,
        }
        renamed: dict[str, Callable[..., str]] = {
            "player": player_keys.player,
            "races-of": race_keys.races_of,
            "pool": race_keys.pool,
            "daily": race_keys.daily,
            "queue": match_keys.queue,
            "skills": match_keys.skills,
            "top": match_keys.top,
            "served-by": race_keys.served_by,
            "match-of": lambda player, game: match_keys.match_of(game, player),
            "attempt": lambda game, day, player: daily_keys.attempt(player, board_name(game, day)),
            "leaderboard": lambda game, day: daily_keys.leaderboard(board_name(game, day)),
        }
        # The first pass has read these, or format 2 has no use for them.
        spent = ("log", "recording", "wins-of", "audience", "deadlines")
        return [
            converted | {kind: self._renamer(kind, name) for kind, name in renamed.items()},
            {kind: self._deleter(kind) for kind in spent},
        ]

    def _deleter(self, kind: str) -> Step:
        return lambda *parts: self._database.call("UNLINK", _old(kind, *parts))

    def _renamer(self, kind: str, new_name: Callable[..., str]) -> Step:
        async def rename(*parts: str) -> None:
            await self._copy(_old(kind, *parts), new_name(*parts))
            await self._retire(_old(kind, *parts), new_name(*parts))

        return rename

    async def _copy(self, old: str, new: str) -> None:
        """In pieces, since a leaderboard can be large, and the two may be on different nodes."""
        call = self._database.call
        match await call("TYPE", old):
            case "string":
                if (text := await call("GET", old)) is not None:
                    await call("SET", new, text)
            case "list":
                await call("DEL", new)
                start = 0
                while items := await call("LRANGE", old, start, start + _PIECE - 1):
                    start = await call("RPUSH", new, *items)
            case "hash":
                async for items in self._pieces("HSCAN", old):
                    await call("HSET", new, *items)
            case "set":
                async for items in self._pieces("SSCAN", old):
                    await call("SADD", new, *items)
            case "zset":
                async for items in self._pieces("ZSCAN", old):
                    await call("ZADD", new, *reversed(items))  # Each score before its member.

    async def _pieces(self, command: str, key: str) -> AsyncIterator[list[str]]:
        cursor = None
        while cursor != "0":
            cursor, items = await self._database.call(command, key, cursor or 0, "COUNT", _PIECE)
            if items:
                yield items

    async def _retire(self, old: str, new: str) -> None:
        """Hands on the old key's time to live, and deletes it."""
        ttl_ms = await self._database.call("PTTL", old)
        if ttl_ms != -1:  # If it has just expired, so does the copy.
            await self._database.call("PEXPIRE", new, ttl_ms)
        await self._database.call("UNLINK", old)

    async def _met_by(self, player_id: str, game: str) -> None:
        old, new = _old("met-by", player_id, game), race_keys.met_by(player_id, game)
        if deals := await self._database.call("LRANGE", old, 0, -1):
            await self._database.call("ZADD", new, *chain(*enumerate(reversed(deals))))
        await self._retire(old, new)

    async def _series(self, series_id: str) -> None:
        old, new = _old("series", series_id), race_keys.series(series_id)
        for number, text in pairs(await self._database.call("HGETALL", old)).items():
            played = codec.decode(text, Round)
            if sum(score.first for score in played.scores.values()) > 1:
                for score in played.scores.values():
                    score.first = False  # Format 1 counted a draw as a win for each.
            await self._database.call("HSET", new, number, codec.encode(played))
        await self._retire(old, new)

    async def _results(self) -> None:
        async for items in self._pieces("HSCAN", _old("results")):
            writes = []
            for result in (codec.decode(text, DailyResult) for text in items[1::2]):
                place = f"{result.player} {result.board}"
                writes += [
                    (
                        "HSET",
                        format_2.results_of(result.player),
                        result.board,
                        codec.encode(result),
                    ),
                    ("HSET", daily_keys.result_index(result.race), result.race, place),
                ]
            await self._database.calls(writes)
        await self._database.call("UNLINK", _old("results"))

    async def _race(self, race_id: str) -> None:
        call, old, new = self._database.call, _old("race", race_id), race_keys.race(race_id)
        if (text := await call("HGET", old, "race")) is None:
            return
        race, transaction = codec.decode(text, Race), Transaction()
        for seat in race.seats:
            await self._logs(race, seat, transaction)
        race.count_deal()
        _note_ends(race, msgspec.json.decode(text)["seats"])
        transaction.add("HSET", new, *hash_fields(race, codec.encode(stored_form(race))))
        if deadline := await call("ZSCORE", _DEADLINES, race_id):
            name = deadlines.member(DEADLINE_KIND, race_id)
            transaction.add("ZADD", deadlines.key_for(race_id), deadline, name)
        transaction.expect(0, "EXISTS", new)
        await self._database.commit(transaction)
        for seat in race.people:
            if seat.playing:
                await self._note_unfinished(seat.id, race)
        await self._retire(old, new)

    async def _logs(self, race: Race, seat: Seat, transaction: Transaction) -> None:
        lines, recording = await self._database.calls(
            [("LRANGE", _old(kind, race.id, seat.id), 0, -1) for kind in ("log", "recording")]
        )
        if lines:
            seat.count_move(len(lines), move_logs.parse_line(lines[-1]))
        if race.over:
            if lines:
                transaction.add("HSET", race_keys.race(race.id), seat.id, move_logs.pack(lines))
            return
        for key, items in ((race_keys.log, lines), (race_keys.recording, recording)):
            for start in range(0, len(items), _PIECE):
                transaction.add("RPUSH", key(race.id, seat.id), *items[start : start + _PIECE])

    async def _note_unfinished(self, player_id: str, race: Race) -> None:
        """For as long as the player's list of races lasts, under whichever name it has by now."""
        lists = (_old("races-of", player_id), race_keys.races_of(player_id))
        ttl_ms = max([await self._database.call("PTTL", key) for key in lists])
        if ttl_ms > 0:
            key = race_keys.unfinished_of(player_id)
            await self._database.calls(
                [("ZADD", key, race.attended_at, race.id), ("PEXPIRE", key, ttl_ms)]
            )


def _note_ends(race: Race, old_seats: list[dict[str, Any]]) -> None:
    """Format 1 timed only wins. A resignation is put at the player's last move."""
    wins = [old["time_ms"] for old in old_seats if old.get("time_ms") is not None]
    cut_off_ms = min(wins) if race.kind == "match" and wins else race.elapsed_ms(race.ends_at or 0)
    for seat, old in zip(race.seats, old_seats, strict=True):
        if seat.status == "won":
            seat.ended_ms = old["time_ms"]
        elif not seat.playing:
            seat.finish(seat.status, cut_off_ms if seat.status == "timed_out" else 0)
