"""Opening unranked races: practice, friends, bots, second goes and ghosts."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from saratoga._platform.errors import BadMessage, Forbidden, NoSuchRace, Refusal, Unavailable
from saratoga._platform.jobs.queue import StillWorking
from saratoga._platform.limits import SOLVER_WORK, Limits, SearchBill
from saratoga._platform.tasks import Tasks, persist
from saratoga._players.rules import Player
from saratoga._races.dealer import Dealer
from saratoga._races.drafts import Drafts
from saratoga._races.rules import recordings, seating
from saratoga._races.rules.policies import Casual, DailyRetry
from saratoga._races.rules.race import MAX_TIME_LIMIT_S, UNDEALT, Race
from saratoga._races.rules.seat import Entry, Seat
from saratoga._races.rules.secrecy import check_replayable, check_retryable
from saratoga._races.service import Races
from saratoga._races.solving.solver import SHORT_BUDGET, Solver
from saratoga._races.store.races import Edit
from saratoga._races.store.sittings import SittingStore
from saratoga._races.wire.http import NewRace
from saratoga_engine import Difficulty, Game, shipped_difficulty

_SOLVER_WAIT_S = 1.5


def asked_difficulty(race: Race) -> Difficulty | None:
    return race.difficulty if race.graded else None


@dataclass
class CasualRaces:
    _races: Races
    _drafts: Drafts
    _sittings: SittingStore
    _dealer: Dealer
    _solver: Solver
    _limits: Limits
    _tasks: Tasks

    async def create(self, host: Player, wish: NewRace, bill: SearchBill) -> Race:
        alone, solver_is_busy = wish.seats == 1, False
        if wish.bot and alone:
            raise BadMessage("A race with a bot needs at least two seats.")
        if wish.deal and wish.difficulty:
            raise BadMessage("Choose a deal number or a difficulty, not both.")
        edit = await self._drafts.new(
            Casual.kind, wish.game, wish.deal or UNDEALT, wish.seats, host
        )
        if wish.deal is None:
            await self._dealer.deal_casual(edit.race, [host.id], wish.difficulty)
        else:
            solver_is_busy = not await self._examine_chosen_deal(edit, host)
        race = edit.race
        race.hints = alone if wish.hints is None else wish.hints
        race.time_limit_s = wish.time_limit_s or (None if alone else race.usual_limit_s)
        race.public, race.grace_s = wish.public, wish.grace_s
        if wish.bot and solver_is_busy:
            raise Unavailable("The bot is still studying the deal. Try again.")
        if wish.bot:
            await self.add_bot(edit, host.id, recordings.bot_seat(wish.bot))
        await self._races.create(edit)
        if race.verdict == "unknown":
            self._tasks.start(self._settle_verdict(race, host, bill))
        return race

    async def _examine_chosen_deal(self, edit: Edit, host: Player) -> bool:
        """False if the solver has not got to it yet."""
        race = edit.race
        secret = await self._dealer.secret_dailies(race.game, edit.now)
        race.secret_until = secret.get(race.deal, 0)
        race.difficulty = shipped_difficulty(race.game, race.deal)
        if race.difficulty:
            return True
        self._limits.spend(SOLVER_WORK, host.id)
        try:
            solution = await self._solver.solve(
                host.id, race.game, race.deal, SHORT_BUDGET, _SOLVER_WAIT_S
            )
        except StillWorking:
            race.verdict = "unknown"
            return False
        race.verdict = solution.verdict
        return True

    async def _settle_verdict(self, race: Race, host: Player, bill: SearchBill) -> None:
        """Gives a typed deal the solver's whole effort, for as long as somebody is at the race."""
        with suppress(Refusal):
            while await self._is_attended(race.id):
                with suppress(StillWorking):
                    found = await self._solver.solve(host.id, race.game, race.deal, None, 10, bill)
                    return await self._set_verdict(race.id, found.verdict)
        return None

    async def _is_attended(self, race_id: str) -> bool:
        race = await self._races.find(race_id)
        return bool(race and any(s.playing and (s.connected or not s.socket) for s in race.people))

    async def _set_verdict(self, race_id: str, verdict: str) -> None:
        await persist(
            lambda: self._races.update(race_id, lambda e: setattr(e.race, "verdict", verdict))
        )

    async def add_bot(self, edit: Edit, asker: str, seat: Seat) -> None:
        race = edit.race
        assert seat.pace is not None
        if race.verdict != "won":
            raise Forbidden("A bot can only race on a deal with a known win.")
        seating.add_seat(race, seat)
        line = await self.winning_line(race, asker)
        edit.add_recording(seat, recordings.bot_recording(race, line, seat.pace))

    async def winning_line(self, race: Race, asker: str) -> list[str]:
        self._limits.spend(SOLVER_WORK, asker)
        try:
            solution = await self._solver.proven_win(asker, race.game, race.deal, _SOLVER_WAIT_S)
        except StillWorking:
            raise Unavailable("The bot is still studying the deal. Try again.") from None
        if not solution.moves:
            raise Forbidden("The bot cannot find this deal's win.")
        return solution.moves

    async def redeal_if_met(self, race: Race, newcomer: Player) -> None:
        """Nobody has seen a lobby's cards, so a shipped number can still be swapped."""
        if not race.from_list or race.state != "waiting" or len(race.people) < len(race.seats):
            return
        if race.deal in await self._sittings.deals_met([newcomer.id], race.game):
            player_ids = [seat.id for seat in race.seats]
            await self._dealer.deal_casual(race, player_ids, asked_difficulty(race))

    async def retry(self, player: Player, played: Race) -> Race:
        check_retryable(played, player.id)
        if not played.rehearsal:
            return await self.practise(player, played)
        log = await self._races.log(played.id, player.id)
        return await self.practise(player, played, [entry.move for entry in log[: played.opening]])

    async def practise(
        self, player: Player, played: Race, opening: Sequence[str] | None = None
    ) -> Race:
        """A game alone on the cards of `played`. With an `opening`, even an empty one, it begins
        after those moves and sets no record.
        """
        kind = Casual.kind if played.day is None else DailyRetry.kind
        edit = await self._drafts.new(kind, played.game, played.deal, 1, player)
        race = edit.race
        race.hints, race.verdict, race.club = True, played.verdict, played.club
        race.day, race.secret_until = played.day, played.secret_until
        race.difficulty, race.graded = played.difficulty, played.graded
        race.from_review, race.opening = opening is not None, len(opening or ())
        if opening:
            game, entries = Game(race.game, race.deal), []
            for move in opening:
                game.play(move)
                entries.append(Entry.after_move(game, 0))
            race.seats[0].count_move(len(entries), entries[-1])
            edit.append_moves(race.seats[0], entries)
        await self._races.create(edit)
        return race

    async def ghost(self, player: Player, played: Race, ghost_id: str) -> Race:
        edit = await self._drafts.new(Casual.kind, played.game, played.deal, 2, player)
        check_replayable(played, edit.now)
        original = played.seat_asked_for(ghost_id)
        if played.rehearsal:
            raise Forbidden("That game was practice from a position, so it cannot be raced.")
        await self.add_ghost(edit, played, original)
        # Time to finish even when beaten by a slow run.
        twice_s = original.last_move_ms // 500
        edit.race.time_limit_s = min(MAX_TIME_LIMIT_S, max(played.usual_limit_s, twice_s))
        edit.race.club, edit.race.inherits_generated_names = played.club, played.generated_names
        await self._races.create(edit)
        return edit.race

    async def add_ghost(self, edit: Edit, played: Race, original: Seat) -> None:
        seat = recordings.ghost_seat(played, original)
        # A ghost's log is cut off where its race ended, so prefer the original if it is still kept.
        source = await self._races.find(original.ghost_from)
        if source is not None and (first := source.find_seat(original.ghost_of)):
            played, original = source, first
        recording = await self._races.log(played.id, original.id)
        if len(recording) < original.move_count:
            raise NoSuchRace
        seating.add_seat(edit.race, seat)
        edit.add_recording(seat, recording)
        edit.race.difficulty = played.difficulty
        edit.race.verdict = "won" if original.status == "won" else played.verdict
