"""The writes that follow from a change to a race, stored in one transaction with it."""

from saratoga._domain.move_speed import is_humanly_possible
from saratoga._domain.race import Race, Seat
from saratoga._domain.standings import places
from saratoga._store import keys
from saratoga._store.driver.database import Database, Transaction
from saratoga._store.entries import read_entries
from saratoga._store.leaderboard import DailyResult, write_result
from saratoga._store.players import Players
from saratoga._store.ratings import Ratings
from saratoga._store.series import write_round

REMEMBERED_RACES = 200
REMEMBERED_DEALS = 50


class Consequences:
    def __init__(
        self,
        database: Database,
        players: Players,
        ratings: Ratings,
        retention_ms: int,
        *,
        check_speed: bool,
    ) -> None:
        self._database = database
        self._players = players
        self._ratings = ratings
        self._retention_ms = retention_ms
        self._check_speed = check_speed

    async def add(self, before: Race | None, race: Race, now: int, to: Transaction) -> None:
        earlier = {seat.id: seat for seat in before.seats} if before else {}
        staying = [] if race.deleted else race.seats
        for seat in staying:
            was = earlier.pop(seat.id, None)
            if seat.recorded:
                continue
            if was is None:
                self._seated(race, seat, now, to)
            elif was.status != seat.status == "won":
                await self._won(race, seat, now, to)
        for seat_id in earlier:
            to.add("HDEL", keys.race(race.id), seat_id)
            to.add("ZREM", keys.races_of(seat_id), race.id)
            to.add("DEL", keys.recording(race.id, seat_id))
        if race.deleted:
            to.add("DEL", keys.race(race.id))
        elif before is not None:
            if race.started and not before.started:
                self._started(race, now, to)
            if before.state != race.state == "over":
                await self._ended(race, now, to)
            if before.series != race.series and race.state == "over":
                write_round(to, race, self._retention_ms)

    def _seated(self, race: Race, seat: Seat, now: int, to: Transaction) -> None:
        history = keys.races_of(seat.id)
        to.add("ZADD", history, now, race.id)
        to.add("ZREMRANGEBYRANK", history, 0, -REMEMBERED_RACES - 1)
        self._players.note_visit(seat.id, to)

    def _started(self, race: Race, now: int, to: Transaction) -> None:
        if race.public or race.kind == "match":
            to.add("ZADD", keys.LIVE, now, race.id)
        for seat in race.people:
            met = keys.met_by(seat.id, race.game)
            to.add("LPUSH", met, race.deal)
            to.add("LTRIM", met, 0, REMEMBERED_DEALS - 1)
            to.add("PEXPIRE", met, self._retention_ms)

    async def _won(self, race: Race, seat: Seat, now: int, to: Transaction) -> None:
        if not await self._players.expect_in_good_standing(seat.id, to):
            return
        if race.ranked:
            await self._judge(race, seat, now, to)
        if not (seat.assisted or seat.held):
            await self._players.note_time(seat.id, race.game, seat.last_move_ms, to)
        if race.kind == "daily":
            write_result(to, DailyResult.of(race, seat))
            self._players.keep(seat.id, to)

    async def _judge(self, race: Race, seat: Seat, now: int, to: Transaction) -> None:
        if not self._check_speed:
            return
        log = await read_entries(self._database, keys.log(race.id, seat.id))
        seat.held = not is_humanly_possible(log)
        if seat.held:
            to.add("ZADD", keys.HELD, now, race.id)

    async def _ended(self, race: Race, now: int, to: Transaction) -> None:
        if race.kind == "match":
            for seat, place in zip(race.seats, places(race), strict=True):
                if place == 1 and seat.status != "won":  # A lead on cards can be forged too.
                    await self._judge(race, seat, now, to)
            if not any(seat.held for seat in race.seats):
                await self._ratings.apply(race, to)
        if race.series is not None:
            write_round(to, race, self._retention_ms)
        to.add("ZREM", keys.LIVE, race.id)
        # A daily replay opens only when its day closes, so its time is counted from then.
        keep_ms = max(0, race.secret_until - now) + self._retention_ms
        to.add("PEXPIRE", keys.race(race.id), keep_ms)
        for seat in race.seats:
            to.add("PEXPIRE", keys.log(race.id, seat.id), keep_ms)
            if seat.recorded:
                to.add("DEL", keys.recording(race.id, seat.id))
