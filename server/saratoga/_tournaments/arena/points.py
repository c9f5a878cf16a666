"""Keeps the day's table in step with rounds, verdicts, rulings and accounts."""

from dataclasses import dataclass

from saratoga._platform.days import HOUR_MS, day_of
from saratoga._platform.logs import log
from saratoga._players.rules import AccountChanged
from saratoga._players.store.players import Players
from saratoga._races.rules.race import Event, Race
from saratoga._tournaments.arena.rules import ArenaRound, RoundResult
from saratoga._tournaments.arena.store import ArenaEdit, ArenaStore
from saratoga._tournaments.rules.standings import points_for
from saratoga._tournaments.rules.tournament import Outcome
from saratoga._tournaments.store import TournamentStore


@dataclass
class Points:
    _stored: ArenaStore
    _tournaments: TournamentStore
    _players: Players

    async def score(self, seen: ArenaRound, heats: list[Race] | None, rulings: int) -> None:
        """Without `heats`, it was interrupted. Does nothing if they predate a verdict or ruling."""
        outcomes = []
        for index, heat in enumerate(heats or ()):
            for seat in heat.people:
                if not seat.bot:
                    outcomes.append(Outcome(seat.id, index))
                    outcomes[-1].copy_result(seat)
        heat_ids = [heat.id for heat in heats or ()]
        result = RoundResult(seen.id, seen.game, seen.ends_at, heat_ids, outcomes, heats is None)

        async def close(edit: ArenaEdit) -> None:
            if (round_ := edit.schedule.find(seen.id)) and edit.schedule.rulings == rulings:
                edit.schedule.close(round_, edit.now)
                edit.forget_seats(round_.id)
                await self._credit(edit, result, _points_by_player(result))
                log.info("arena round over", extra={"round": round_.id, "players": round_.players})

        await self._stored.update(close)

    async def _credit(self, edit: ArenaEdit, result: RoundResult, points: dict[str, int]) -> None:
        good = await self._tournaments.in_good_standing(list(points))
        others = await self._players.look_up([id_ for id_ in points if id_ not in good])
        edit.schedule.revision += 1
        edit.set_result(result)
        edit.add_points(result.day, {id_: points[id_] for id_ in good}, shown=True)
        edit.add_points(result.day, {p.id: points[p.id] for p in others if p.tag}, shown=False)

    async def follow_result(self, race: Race, event: Event) -> None:
        """A win counts until a verdict holds it or a moderator strikes it."""
        seat, number = race.seat_of(event.player), race.arena_round or 0

        async def correct(edit: ArenaEdit) -> None:
            edit.schedule.rulings += 1
            result = await self._stored.result(number)
            outcome = result and next((o for o in result.outcomes if o.id == seat.id), None)
            if not (result and outcome and race.id in result.heats):
                return
            if (outcome.rulings, outcome.held) < (seat.rulings, seat.held):
                before = _points_by_player(result)
                outcome.copy_result(seat)
                gains = {id_: now - before[id_] for id_, now in _points_by_player(result).items()}
                await self._credit(edit, result, {id_: n for id_, n in gains.items() if n})

        if seat.held or seat.rulings:
            await self._stored.update(correct)

    async def follow_account(self, change: AccountChanged) -> None:
        """A ban hides a row until it is lifted. Everyone else keeps their points."""
        player_id = change.player_id

        async def match(edit: ArenaEdit) -> None:
            if edit.text is None:
                return
            account = await self._players.account_state(player_id)
            edit.schedule.account_changes += 1
            edit.schedule.revision += not account.good
            for day in {day_of(edit.now), day_of(edit.now - HOUR_MS)}:
                if not account.exists:
                    edit.drop_row(day, player_id, shown=True)
                    edit.drop_row(day, player_id, shown=False)
                elif row := await self._stored.points_of(day, [player_id], shown=not account.good):
                    edit.schedule.revision += 1
                    edit.drop_row(day, player_id, shown=not account.good)
                    edit.add_points(day, row, shown=account.good)

        await self._stored.update(match)


def _points_by_player(result: RoundResult) -> dict[str, int]:
    """Of those who played."""
    scored = zip(result.outcomes, points_for(result.outcomes), strict=True)
    return {outcome.id: points for outcome, points in scored if outcome.moved}
