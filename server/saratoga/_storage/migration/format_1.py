"""From format 1, whose keys have no hash tag, to format 2. Every step can be repeated."""

from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import Any

import msgspec

from saratoga._daily.rules import DailyResult, board_name
from saratoga._daily.store.keys import result_index
from saratoga._platform import deadlines
from saratoga._platform.redis import codec
from saratoga._platform.redis.database import Database, Transaction, pairs
from saratoga._platform.redis.keys import PREFIX, owned_by
from saratoga._races.rules.race import Race
from saratoga._races.rules.seat import Seat
from saratoga._races.rules.series import Round
from saratoga._races.store import keys as race_keys
from saratoga._races.store import move_logs
from saratoga._races.store.races import DEADLINE_KIND, hash_fields, stored_form
from saratoga._storage.migration import format_2
from saratoga._storage.pieces import read_pieces, write_piece

_DEADLINES = PREFIX + "deadlines"
KEYS = PREFIX + "[^{]*"
BAIT = _DEADLINES, format_2.NO_RACE
_PIECE = 500
_RENAMED = ("player", "races-of", "pool", "daily", "queue", "skills", "top", "served-by")
# These are renamed too, with the owner of the key put first.
_NEW_ORDER: dict[str, Callable[..., tuple[str, ...]]] = {
    "match-of": lambda player, game: (game, player),
    "attempt": lambda game, day, player: (player, board_name(game, day)),
    "leaderboard": lambda game, day: (board_name(game, day),),
}
# The first pass has read these, or format 2 has no use for them.
_SPENT = ("log", "recording", "wins-of", "audience", "deadlines")


def _old(*parts: str) -> str:
    return PREFIX + ":".join(parts)


async def _delete(kind: str, database: Database, *parts: str) -> None:
    await database.call("UNLINK", _old(kind, *parts))


async def _rename(kind: str, database: Database, *parts: str) -> None:
    """By copying, since the two names may be on different nodes."""
    owner, *rest = _NEW_ORDER[kind](*parts) if kind in _NEW_ORDER else parts
    old = _old(kind, *parts)
    new, type_ = owned_by(owner, kind, *rest), await database.call("TYPE", old)
    if type_ == "list":
        await database.call("DEL", new)  # An attempt that was cut off may have copied a part.
    async for items in read_pieces(database, old, type_):
        await database.calls(list(write_piece(new, type_, items)))
    await _retire(database, old, new)


async def _retire(database: Database, old: str, new: str) -> None:
    """Hands on the old key's time to live, and deletes it."""
    ttl_ms = await database.call("PTTL", old)
    if ttl_ms != -1:  # If it has just expired, so does the copy.
        await database.call("PEXPIRE", new, ttl_ms)
    await database.call("UNLINK", old)


async def _met_by(database: Database, player_id: str, game: str) -> None:
    old, new = _old("met-by", player_id, game), race_keys.met_by(player_id, game)
    if deals := await database.call("LRANGE", old, 0, -1):
        await database.call("ZADD", new, *chain(*enumerate(reversed(deals))))
    await _retire(database, old, new)


async def _series(database: Database, series_id: str) -> None:
    old, new = _old("series", series_id), race_keys.series(series_id)
    for number, text in pairs(await database.call("HGETALL", old)).items():
        played = codec.decode(text, Round)
        if sum(score.first for score in played.scores.values()) > 1:
            for score in played.scores.values():
                score.first = False  # Format 1 counted a draw as a win for each.
        await database.call("HSET", new, number, codec.encode(played))
    await _retire(database, old, new)


async def _results(database: Database) -> None:
    async for items in read_pieces(database, _old("results"), "hash"):
        for result in (codec.decode(text, DailyResult) for text in items[1::2]):
            own, index = format_2.results_of(result.player), result_index(result.race)
            await database.calls(
                [
                    ("HSET", own, result.board, codec.encode(result)),
                    ("HSET", index, result.race, f"{result.player} {result.board}"),
                ]
            )
    await database.call("UNLINK", _old("results"))


async def _race(database: Database, race_id: str) -> None:
    call, old, new = database.call, _old("race", race_id), race_keys.race(race_id)
    if (text := await call("HGET", old, "race")) is None:
        return
    race, transaction = codec.decode(text, Race), Transaction()
    for seat in race.seats:
        await _logs(database, race, seat, transaction)
    race.count_deal()
    _note_ends(race, msgspec.json.decode(text)["seats"])
    transaction.add("HSET", new, *hash_fields(race, codec.encode(stored_form(race))))
    if deadline := await call("ZSCORE", _DEADLINES, race_id):
        name = deadlines.member(DEADLINE_KIND, race_id)
        transaction.add("ZADD", deadlines.key_for(race_id), deadline, name)
    transaction.expect(0, "EXISTS", new)
    await database.commit(transaction)
    for seat in race.people:
        if seat.playing:
            await _note_unfinished(database, seat.id, race)
    await _retire(database, old, new)


async def _logs(database: Database, race: Race, seat: Seat, transaction: Transaction) -> None:
    lines, recording = await database.calls(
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


async def _note_unfinished(database: Database, player_id: str, race: Race) -> None:
    """For as long as the player's list of races lasts, under whichever name it has by now."""
    lists = (_old("races-of", player_id), race_keys.races_of(player_id))
    ttl_ms = max([await database.call("PTTL", key) for key in lists])
    if ttl_ms > 0:
        key = race_keys.unfinished_of(player_id)
        await database.calls([("ZADD", key, race.attended_at, race.id), ("PEXPIRE", key, ttl_ms)])


def _note_ends(race: Race, old_seats: list[dict[str, Any]]) -> None:
    """Format 1 timed only wins. A resignation is put at the player's last move."""
    wins = [old["time_ms"] for old in old_seats if old.get("time_ms") is not None]
    cut_off_ms = min(wins) if race.kind == "match" and wins else race.elapsed_ms(race.ends_at or 0)
    for seat, old in zip(race.seats, old_seats, strict=True):
        if seat.status == "won":
            seat.ended_ms = old["time_ms"]
        elif not seat.playing:
            seat.finish(seat.status, cut_off_ms if seat.status == "timed_out" else 0)


PASSES: list[dict[str, format_2.Step]] = [
    {
        "race": _race,
        "results": _results,
        "met-by": _met_by,
        "series": _series,
        **{kind: partial(_rename, kind) for kind in (*_RENAMED, *_NEW_ORDER)},
    },
    {kind: partial(_delete, kind) for kind in _SPENT},
]
