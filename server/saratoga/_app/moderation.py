"""What is done to results and accounts afterwards: striking, reinstating, banning, deleting."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from saratoga._app.dailies import Dailies
from saratoga._app.profiles import Profiles
from saratoga._app.races import Races
from saratoga._app.ratings import Rater
from saratoga._base.errors import Forbidden, NoSuchRace, NotFound
from saratoga._base.tasks import run_all, until_committed
from saratoga._domain import seating
from saratoga._domain.policies import Daily, policy_of
from saratoga._domain.race import Event, EventType, Race
from saratoga._store import Store
from saratoga._store.driver.memory import even_if_full
from saratoga._store.histories import personal_keys
from saratoga._store.players import Standing
from saratoga._store.races import Edit
from saratoga_engine import GAMES

_SWEEP_AFTER_MS = 5000

# Makes something agree with an account that has been renamed, banned, unbanned or deleted.
# It is repeated after a crash. A deleted account's own keys are still there while it runs.
AccountHook = Callable[[str, Standing], Awaitable[None]]


class HeldResult(NamedTuple):
    race: str
    kind: str
    game: str
    player: str
    time_ms: int
    move_count: int
    name: str = ""
    tag: str = ""


def _awaits_a_ruling(race: Race) -> bool:
    return any(seat.held and not seat.rulings for seat in race.seats)


class Moderation:
    def __init__(
        self, store: Store, races: Races, profiles: Profiles, dailies: Dailies, rater: Rater
    ) -> None:
        self._store = store
        self._races = races
        self._profiles = profiles
        self._dailies = dailies
        self._rater = rater
        self.account_hooks: list[AccountHook] = []
        for event_type in (EventType.FINISHED, EventType.ENDED):
            races.on(event_type, self._note_held, when=_awaits_a_ruling)

    async def _note_held(self, race: Race, event: Event) -> None:
        await self._store.held.add(race.id, event.at)

    async def held(self) -> list[HeldResult]:
        """The results that await a ruling, oldest first."""
        rows = []
        for race_id in await self._store.held.oldest_first():
            rows += (found := await self._held_in(race_id))
            if not found:
                await self._store.held.remove(race_id)
        players = await self._store.players.look_up([row.player for row in rows])
        return [r._replace(name=p.name, tag=p.tag) for r, p in zip(rows, players, strict=True)]

    async def _held_in(self, race_id: str) -> list[HeldResult]:
        if result := await self._store.results.of_race(race_id):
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
        result = await self._store.results.of_race(race_id)
        if result and counts and not (await self._store.players.standing(result.player)).good:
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
            await self.carry_out(result.player)

    async def rename(self, player_id: str, name: str) -> None:
        await self._store.players.rename(player_id, name, self._due())
        await self.carry_out(player_id)

    async def ban(self, player_id: str) -> None:
        """Locks the account, and takes it off the tables in a way that `unban` can reverse."""
        await self._store.players.set_banned(player_id, self._due(), banned=True)
        await self.carry_out(player_id)

    async def unban(self, player_id: str) -> None:
        await self._store.players.set_banned(player_id, self._due(), banned=False)
        await self.carry_out(player_id)

    async def delete_account(self, player_id: str) -> None:
        with even_if_full():
            await self._store.players.mark_deleted(player_id, self._due())
        await self.carry_out(player_id)

    def _due(self) -> int:
        return self._store.database.estimated_now() + _SWEEP_AFTER_MS

    async def carry_out(self, player_id: str) -> None:
        """Makes races and tables agree with the account. A deadline has it repeated if cut off."""
        store = self._store

        async def attempt() -> bool:
            standing = await store.players.standing(player_id)
            await self._update_races(player_id, standing)
            for result in await store.results.all_of(player_id):
                await self._dailies.update_row(player_id, result.board, moderating=True)
                if not standing.exists:
                    await store.results.unindex(result)
            await run_all(self._rater.update_row(player_id, game) for game in GAMES)
            for hook in self.account_hooks:
                await hook(player_id, standing)
            erasing = [] if standing.exists else personal_keys(player_id)
            return await store.players.finish_moderation(player_id, standing, erasing)

        with even_if_full():
            await until_committed(attempt)

    async def _update_races(self, player_id: str, standing: Standing) -> None:
        if not standing.good:
            for race in await self._profiles.unfinished(player_id):
                with suppress(NoSuchRace):
                    await self._races.update(
                        race.id, lambda edit: seating.resign(edit.race, player_id, edit.now)
                    )
        # A room shows its own copy of a race, names included, until it hears of a newer one.
        histories = self._store.histories
        race_ids = list({*await histories.races(player_id), *await histories.unfinished(player_id)})
        watched = await histories.watched(race_ids)
        for race in await self._races.find_all(race_ids):
            if not race.over or race.id in watched or any(seat.connected for seat in race.people):
                await self._races.announce(race.id)
