"""Unranked races: practice, friends, bots, second goes, rematches and ghosts."""

import asyncio
from typing import Annotated

from msgspec import Meta, Struct

from saratoga._app.dealer import Dealer
from saratoga._base.errors import Refusal, Unavailable
from saratoga._base.ids import new_id
from saratoga._base.limits import SOLVER_WORK, Limits
from saratoga._base.settings import Settings
from saratoga._domain import recordings, seating
from saratoga._domain.public import check_replayable
from saratoga._domain.race import (
    DEFAULT_TIME_LIMIT_S,
    MAX_SEATS,
    MAX_TIME_LIMIT_S,
    Kind,
    Pace,
    Player,
    Race,
    Seat,
)
from saratoga._solving.solver import Solver
from saratoga._store import Store
from saratoga._store.races import Edit
from saratoga_engine import MAX_DEAL, shipped_deals

_SOLVER_WAIT_S = 1.5


class NewRace(Struct):
    game: str
    deal: Annotated[int, Meta(ge=1, le=MAX_DEAL)] | None = None
    seats: Annotated[int, Meta(ge=1, le=MAX_SEATS)] = 2
    hints: bool | None = None
    time_limit_s: Annotated[int, Meta(ge=1, le=MAX_TIME_LIMIT_S)] | None = None
    public: bool = False
    bot: Pace | None = None


class Casual:
    def __init__(
        self, settings: Settings, store: Store, dealer: Dealer, solver: Solver, limits: Limits
    ) -> None:
        self._settings = settings
        self._store = store
        self._dealer = dealer
        self._solver = solver
        self._limits = limits

    async def draft(self, host: Player, game: str, deal: int, kind: Kind, seats: int) -> Edit:
        """A race with its first seat taken, not yet stored."""
        now = await self._store.database.now()
        countdown_ms = round(self._settings.countdown * 1000)
        race = Race(new_id(), game, deal, kind, seats, countdown_ms, [], now)
        seating.hold_seat(race, host, now)
        return Edit(race, now)

    async def create(self, host: Player, wish: NewRace) -> Race:
        alone = wish.seats == 1
        if wish.bot and alone:
            raise Refusal("bad_message", "A race with a bot needs at least two seats.")
        if wish.deal is None:
            pick = await self._dealer.unranked(wish.game, [host.id])
            edit = await self.draft(host, wish.game, pick.deal, "casual", wish.seats)
            edit.race.from_list = pick.from_list
        else:
            edit = await self.draft(host, wish.game, wish.deal, "casual", wish.seats)
            await self._examine_chosen_deal(edit, host)
        race = edit.race
        race.hints = alone if wish.hints is None else wish.hints
        race.time_limit_s = wish.time_limit_s or (None if alone else DEFAULT_TIME_LIMIT_S)
        race.public = wish.public
        if wish.bot:
            await self.add_bot(edit, host.id, recordings.bot_seat(wish.bot))
        await self._store.races.create(edit)
        return race

    async def _examine_chosen_deal(self, edit: Edit, host: Player) -> None:
        race = edit.race
        secret = await self._store.deals.secret_dailies(race.game, edit.now)
        race.secret_until = secret.get(race.deal, 0)
        if race.deal not in shipped_deals(race.game):
            self._limits.spend(SOLVER_WORK, host.id)
            deadline = asyncio.get_running_loop().time() + _SOLVER_WAIT_S
            solution = await self._solver.solve_by(deadline, host.id, race.game, race.deal)
            race.verdict = solution.verdict

    async def add_bot(self, edit: Edit, asker: str, seat: Seat) -> None:
        race = edit.race
        assert seat.pace is not None
        if race.verdict != "won":
            raise Refusal("forbidden", "A bot can only race on a deal with a known win.")
        seating.add_seat(race, seat)
        self._limits.spend(SOLVER_WORK, asker)
        try:
            async with asyncio.timeout(_SOLVER_WAIT_S):
                # Shielded, so that a slow search ends and its win is there for the next try.
                solution = await asyncio.shield(self._solver.solve(asker, race.game, race.deal))
        except TimeoutError:
            raise Unavailable("The bot is still studying the deal. Try again.") from None
        edit.add_recording(seat, recordings.bot_recording(race, solution.moves, seat.pace))

    async def redeal_if_met(self, race: Race, newcomer: Player) -> None:
        """Nobody has seen a lobby's cards, so a shipped number can still be swapped."""
        if not race.from_list or race.state != "waiting" or len(race.people) < len(race.seats):
            return
        if race.deal in await self._store.deals.met_by([newcomer.id], race.game):
            race.deal, race.from_list = await self._dealer.unranked(
                race.game, [seat.id for seat in race.seats]
            )

    async def retry(self, player: Player, race_id: str) -> Race:
        played = await self._store.races.get(race_id)
        if played.seat_of(player.id).status == "playing":
            raise Refusal("forbidden", "Finish or resign this game before trying it again.")
        if played.kind == "match" and played.state != "over":
            raise Refusal("forbidden", "This race is not over yet.")
        kind: Kind = "casual" if played.day is None else "retry"
        edit = await self.draft(player, played.game, played.deal, kind, 1)
        race = edit.race
        race.hints, race.verdict = True, played.verdict
        race.day, race.secret_until = played.day, played.secret_until
        await self._store.races.create(edit)
        return race

    async def ghost(self, player: Player, race_id: str, ghost_id: str) -> Race:
        played = await self._store.races.get(race_id)
        check_replayable(played, self._store.database.estimated_now())
        original = played.seat_asked_for(ghost_id)
        edit = await self.draft(player, played.game, played.deal, "casual", 2)
        seat = recordings.ghost_seat(original)
        seating.add_seat(edit.race, seat)
        edit.add_recording(seat, await self._store.races.log(race_id, ghost_id))
        # Time to finish even when beaten by a slow run.
        twice_s = original.last_move_ms // 500
        edit.race.time_limit_s = min(MAX_TIME_LIMIT_S, max(DEFAULT_TIME_LIMIT_S, twice_s))
        edit.race.verdict = "won" if original.status == "won" else played.verdict
        await self._store.races.create(edit)
        return edit.race

    async def rematch(self, player: Player, race_id: str) -> str:
        async def link_next_round(edit: Edit) -> None:
            played = edit.race
            played.seat_of(player.id)
            if played.state != "over":
                raise Refusal("forbidden", "This race is not over yet.")
            if await self._store.races.find(played.rematch) is None:
                played.series = played.series or played.id
                following = await self._next_round(played, player)
                await self._store.races.create_within(following, edit)
                played.rematch = following.race.id

        played = await self._store.races.update(race_id, link_next_round)
        assert played.rematch is not None
        return played.rematch

    async def _next_round(self, played: Race, asker: Player) -> Edit:
        others = [seat for seat in played.people if seat.id != asker.id and seat.tag]
        # Under the same ids, so that their points add up over the series.
        bots = [
            recordings.bot_seat(seat.pace, seat.id)
            for seat in played.seats
            if seat.pace and seat.ghost_of is None
        ]
        pick = await self._dealer.unranked(played.game, [seat.id for seat in played.people])
        edit = await self.draft(asker, played.game, pick.deal, "casual", 1)
        race = edit.race
        race.capacity += len(others) + len(bots)
        race.from_list, race.series, race.round = pick.from_list, played.series, played.round + 1
        race.hints, race.public = played.hints, played.public
        race.time_limit_s = None if played.day else played.time_limit_s
        for seat in others:
            seating.hold_seat(race, Player(seat.id, seat.name, seat.tag, seat.bot), edit.now)
        for bot in bots:
            await self.add_bot(edit, asker.id, bot)
        return edit
