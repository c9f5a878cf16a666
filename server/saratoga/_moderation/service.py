"""Lists the results that are held for review, and strikes or reinstates them."""

from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from saratoga._daily.service import Dailies
from saratoga._daily.store.results import Results
from saratoga._platform.errors import Forbidden, NoSuchRace, NotFound
from saratoga._platform.redis.keys import PREFIX
from saratoga._players.service import Accounts
from saratoga._players.store.players import Players
from saratoga._races.rules.policies import Daily, policy_of
from saratoga._races.rules.race import Event, Race
from saratoga._races.service import Races
from saratoga._races.store.indexes import RaceIndex
from saratoga._races.store.races import Edit

HELD = PREFIX + "held"  # sorted set: race ids awaiting review, by when they were held


class HeldResult(NamedTuple):
    race: str
    kind: str
    game: str
    player: str
    time_ms: int
    move_count: int
    name: str = ""
    tag: str = ""


def awaits_a_ruling(race: Race) -> bool:
    return any(seat.held and not seat.rulings for seat in race.seats)


@dataclass
class Rulings:
    _held: RaceIndex
    _players: Players
    _accounts: Accounts
    _races: Races
    _results: Results
    _dailies: Dailies

    async def note_held(self, race: Race, event: Event) -> None:
        await self._held.add(race.id, event.at)

    async def held(self) -> list[HeldResult]:
        """The results that await a ruling, oldest first."""
        rows = []
        for race_id in await self._held.oldest_first():
            rows += (found := await self._held_in(race_id))
            if not found:
                await self._held.remove(race_id)
        players = await self._players.look_up([row.player for row in rows])
        return [r._replace(name=p.name, tag=p.tag) for r, p in zip(rows, players, strict=True)]

    async def _held_in(self, race_id: str) -> list[HeldResult]:
        if result := await self._results.of_race(race_id):
            how = (result.player, result.time_ms or 0, result.move_count)
            held = result.review == "held"
            return [HeldResult(race_id, Daily.kind, result.game, *how)] if held else []
        race = await self._races.find(race_id)
        if race is None or policy_of(race).on_leaderboard:
            return []
        return [
            HeldResult(race_id, race.kind, race.game, seat.id, seat.last_move_ms, seat.move_count)
            for seat in race.seats
            if seat.held and not seat.rulings
        ]

    async def rule_on(self, race_id: str, *, counts: bool, player_id: str | None = None) -> None:
        """Reinstates or strikes a race's ranked result. Ruling the same twice is harmless."""
        result = await self._results.of_race(race_id)
        if result and counts and not (await self._players.account_state(result.player)).good:
            raise Forbidden("That player is banned. Lift the ban first.")

        def rule(edit: Edit) -> None:
            race, policy = edit.race, policy_of(edit.race)
            seats = [seat for seat in policy.ranked_seats(race) if player_id in (None, seat.id)]
            if not seats or (policy.rated and not race.over):
                raise NotFound("That race has no ranked result.")
            if len(seats) > 1 and not policy.rated:
                seats = [seat for seat in seats if seat.held]
                if len(seats) != 1:
                    raise Forbidden("That race has several results. Name the player.")
            for seat in seats:
                seat.held, seat.rulings = not counts, seat.rulings + 1
                seat.personal_best &= counts

        try:
            await self._races.update(race_id, rule)
        except NoSuchRace:
            if result is None:
                raise
            review = "listed" if counts else "struck"
            await self._dailies.save(replace(result, review=review, rulings=result.rulings + 1))
            await self._accounts.carry_out(result.player)
