"""The races that a round is played in, a tournament's or the arena's."""

from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from functools import partial

from saratoga._platform.errors import NoSuchRace
from saratoga._platform.tasks import run_all
from saratoga._players.rules import Player
from saratoga._players.store.players import Players
from saratoga._races.rules import seating, timeline
from saratoga._races.rules.race import Race
from saratoga._races.service import Races
from saratoga._races.store.races import Edit
from saratoga._tournaments.rules.tournament import Round

# Every player opens a socket during the countdown, so a large field is given longer.
COUNTDOWN_MS_A_HEAT = 300


class Heats:
    def __init__(self, races: Races, players: Players) -> None:
        self._races = races
        self._players = players

    async def complete(
        self,
        heat_ids: list[str],
        found: list[Race],
        read_seats: Callable[[], Awaitable[dict[str, str]]],
        draft: Callable[[str, list[Player]], Edit],
    ) -> list[Race]:
        """All these heats, once those that were not `found` have been created.

        `read_seats` gives each player's heat.
        """
        if not (missing := set(heat_ids) - {heat.id for heat in found}):
            return found
        heat_of = {id_: heat for id_, heat in (await read_seats()).items() if heat in missing}
        seated: dict[str, list[Player]] = {heat_id: [] for heat_id in missing}
        for player in await self._players.look_up(list(heat_of)):
            seated[heat_of[player.id]].append(player)
        await run_all(self._races.create(draft(*each)) for each in seated.items())
        return await run_all(map(self._races.get, heat_ids))

    async def start_by(self, heats: list[Race], instant: int) -> None:
        late = (heat for heat in heats if not heat.started and instant < (heat.starts_at or 0))
        await self._change(late, partial(_start_by, instant))

    async def end_by(self, heats: list[Race], instant: int) -> None:
        """Not one that has been given more time since `heats` were read."""
        limits = {heat.id: heat.time_limit_s for heat in heats}

        def end(edit: Edit) -> None:
            if edit.race.time_limit_s == limits[edit.race.id]:
                _end_by(instant, edit)

        await self._change(ending_after(heats, instant), end)

    async def extend(self, heats: list[Race], round_: Round) -> None:
        limit_s, ends_at = round_.time_limit_s, round_.ends_at
        await self._change(heats, lambda edit: timeline.lengthen(edit.race, limit_s, ends_at))

    async def unseal(self, heats: list[Race]) -> None:
        await self._change((heat for heat in heats if heat.sealed), _unseal)

    async def interrupt(self, heats: list[Race]) -> None:
        await self._change((heat for heat in heats if not heat.over), _interrupt)
        await self.unseal(heats)

    async def _change(self, heats: Iterable[Race], change: Callable[[Edit], None]) -> None:
        async def change_one(heat: Race) -> None:
            with suppress(NoSuchRace):
                await self._races.update(heat.id, change)

        await run_all(map(change_one, heats))


def draft_heat(kind: str, round_: Round, heat_id: str, players: list[Player], now: int) -> Edit:
    race = Race(heat_id, round_.game, round_.deal, kind, len(players), 0, [], now)
    for player in players:
        seating.reserve_seat(race, player, now)
    race.state, race.starts_at, race.ends_at = "countdown", round_.starts_at, round_.ends_at
    race.time_limit_s, race.sealed = round_.time_limit_s, True
    race.hints, race.scores_only = round_.hints, round_.scores_only
    race.difficulty, race.graded = round_.difficulty, round_.difficulty is not None
    race.spectator_delay_ms = round(round_.spectator_delay_s * 1000)
    return Edit(race, now)


def is_spoiled(heats: list[Race], created: int) -> bool:
    """A heat is missing if it expired during a long outage."""
    return len(heats) < created or any(heat.interrupted for heat in heats)


def ending_after(heats: list[Race], instant: int) -> list[Race]:
    return [heat for heat in heats if not heat.over and instant < (heat.ends_at or 0)]


def _start_by(instant: int, edit: Edit) -> None:
    if not edit.race.started:
        edit.race.starts_at = min(instant, edit.race.starts_at or instant)


def _end_by(instant: int, edit: Edit) -> None:
    timeline.end_by(edit.race, instant)
    if instant <= edit.now and not edit.race.started:
        timeline.end(edit.race, instant)


def _interrupt(edit: Edit) -> None:
    if not edit.race.over:
        edit.race.interrupted = True
        _end_by(edit.now, edit)


def _unseal(edit: Edit) -> None:
    edit.race.sealed, edit.race.sealed_with, edit.race.round_salt = False, (), ""
