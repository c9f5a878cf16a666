"""Puts held and flagged results in the queue, and strikes or reinstates them."""

from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from saratoga._daily.rules import DailyResult
from saratoga._daily.service import Dailies
from saratoga._daily.store.results import Results
from saratoga._moderation.rules.acts import ruling_of, seats_at_stake
from saratoga._moderation.rules.queue import awaits_a_ruling, result_item
from saratoga._moderation.store.queue import QueueStore
from saratoga._platform.errors import Forbidden, NoSuchRace
from saratoga._platform.ids import is_id
from saratoga._players.service import Accounts
from saratoga._players.store.players import Players
from saratoga._races.rules.policies import Daily
from saratoga._races.rules.race import UNDEALT, Event, Race
from saratoga._races.rules.seat import Seat
from saratoga._races.rules.secrecy import Retention
from saratoga._races.service import Races
from saratoga._races.store.races import Edit


class HeldResult(NamedTuple):
    race: str
    kind: str
    game: str
    player: str
    time_ms: int
    move_count: int
    name: str = ""
    tag: str = ""


def stand_in(result: DailyResult) -> Race:
    """What a daily win tells of its race, once that has expired. It has no deal."""
    player = result.played_by or result.player
    seat = Seat(player, status="won", ended_ms=result.time_ms, assisted=result.assisted)
    seat.move_count, seat.home = result.move_count, result.home
    seat.last_move_ms = result.time_ms or 0
    seat.held, seat.rulings = result.review in ("held", "struck"), result.rulings
    race = Race(result.race, result.game, UNDEALT, Daily.kind, 1, 0, [seat], result.finished_at)
    race.state, race.day, race.club = "over", result.day, result.club
    race.starts_at = result.finished_at - seat.last_move_ms
    return race


@dataclass
class Rulings:
    _queue: QueueStore
    _players: Players
    _accounts: Accounts
    _races: Races
    _retention: Retention
    _results: Results
    _dailies: Dailies

    async def find(self, race_id: str) -> Race | None:
        if not is_id(race_id):
            return None
        if race := await self._races.find(race_id):
            return race
        result = await self._results.of_race(race_id)
        return stand_in(result) if result else None

    async def note_result(self, race: Race, event: Event) -> None:
        """Only a seat's own event raises a flag, or the race's end would undo its dismissal."""
        for seat in filter(awaits_a_ruling, race.seats):
            if seat.id == event.player or (seat.held and not event.player):
                await self._enqueue(race, seat, event.at)

    async def _enqueue(self, race: Race, seat: Seat, now: int) -> None:
        news = result_item(race, seat, now, self._retention.of_race(race, now))
        if seat.tag or news.rated:
            await self._queue.put(news)

    async def note_ruling(self, race: Race, event: Event) -> None:
        await self._dequeue(race, race.seat_of(event.player))

    async def _dequeue(self, race: Race, seat: Seat) -> None:
        await self._queue.remove(result_item(race, seat, 0, 0).id)

    async def appeal(self, race_id: str, player_id: str, now: int) -> None:
        """Moves a held result to the front of the queue. Asking twice is harmless."""

        def ask(edit: Edit) -> None:
            seat = edit.race.seat_of(player_id)
            if seat.rulings:
                raise Forbidden("A moderator has already ruled on this result.")
            if not seat.held:
                raise Forbidden("This result is not being held.")
            seat.appealed = True

        race = await self._races.update(race_id, ask)
        await self._enqueue(race, race.seat_of(player_id), now)

    async def held(self) -> list[HeldResult]:
        """The results that await a ruling: those with an appeal, then the oldest first."""
        rows = []
        for item in await self._queue.page("held", 0, -1):
            race = await self.find(item.race or "")
            if race and (seat := race.find_seat(item.player)) and ruling_of(seat) == "held":
                how = (seat.id, seat.last_move_ms, seat.move_count)
                rows.append(HeldResult(race.id, race.kind, race.game, *how))
        players = await self._players.look_up([row.player for row in rows])
        return [r._replace(name=p.name, tag=p.tag) for r, p in zip(rows, players, strict=True)]

    async def rule_on(self, race_id: str, *, counts: bool, player_id: str | None = None) -> None:
        """Reinstates or strikes a race's ranked result. Ruling the same twice is harmless."""
        result = await self._results.of_race(race_id)
        if result and counts and not (await self._players.account_state(result.player)).good:
            raise Forbidden("That player is banned. Lift the ban first.")

        def rule(edit: Edit) -> None:
            for seat in seats_at_stake(edit.race, player_id):
                seat.held, seat.rulings = not counts, seat.rulings + 1
                seat.personal_best &= counts

        try:
            await self._races.update(race_id, rule)
        except NoSuchRace:
            if result is None:
                raise
            [seat] = seats_at_stake(race := stand_in(result), player_id)
            review = "listed" if counts else "struck"
            await self._dailies.save(replace(result, review=review, rulings=result.rulings + 1))
            await self._accounts.carry_out(result.player)
            await self._dequeue(race, seat)
