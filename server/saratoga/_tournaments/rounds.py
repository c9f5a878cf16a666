"""Runs tournaments by the clock: draws cards, deals heats, starts the grace and scores rounds.

Each step follows from what is stored and is idempotent, so any process may take it. If that process
dies half-way, the tournament's deadline has another one finish the step.
"""

from collections.abc import Awaitable, Callable
from contextlib import nullcontext, suppress
from functools import partial
from typing import NamedTuple

from saratoga._platform.bus import Bus
from saratoga._platform.days import DAY_MS, day_of
from saratoga._platform.errors import NotFound
from saratoga._platform.ids import new_id
from saratoga._platform.logs import log
from saratoga._platform.redis.memory import even_if_full
from saratoga._platform.tasks import Locks, until_committed
from saratoga._players.rules import Player
from saratoga._races.rules.games import check_known
from saratoga._races.rules.policies import Heat
from saratoga._races.rules.race import Race
from saratoga._races.rules.seat import Seat
from saratoga._races.rules.verdicts import begins_countdown
from saratoga._races.setup import RacesFeature
from saratoga._races.store.races import Edit
from saratoga._tournaments import results
from saratoga._tournaments.handicaps import Handicaps
from saratoga._tournaments.heats import (
    COUNTDOWN_MS_A_HEAT,
    Heats,
    draft_heat,
    ending_after,
    is_spoiled,
)
from saratoga._tournaments.rules.dealing import add_round, deal_in
from saratoga._tournaments.rules.outages import allow_for, close, is_overdue, set_aside
from saratoga._tournaments.rules.standings import next_field, standings
from saratoga._tournaments.rules.tournament import Outcome, Round
from saratoga._tournaments.store import TournamentEdit, TournamentStore

Change = Callable[[TournamentEdit], Awaitable[None] | None]


class ClubTournamentChanged(NamedTuple):
    """On the bus, once its `headline` has changed. It is repeated after a crash."""

    club: str
    tournament_id: str


class ClubEntriesChanged(NamedTuple):
    """On the bus, after somebody has entered or left a tournament, or a final table has changed."""

    club: str


class NoSuchTournament(NotFound):
    usual_message = "There is no such tournament. It may have expired."


class TournamentRounds:
    def __init__(
        self,
        stored: TournamentStore,
        heats: Heats,
        handicaps: Handicaps,
        races: RacesFeature,
        countdown_s: float,
        bus: Bus,
    ) -> None:
        self._bus = bus
        self._stored = stored
        self._heats, self._handicaps = heats, handicaps
        self._races, self._deals, self._dealer = races.service, races.deals, races.dealer
        self._countdown_ms = round(countdown_s * 1000)
        # These only save retries. A race's consumers take `_writing` while they hold the race's
        # lock, so taking a race's lock under `_writing` would deadlock.
        self._writing, self._stepping = Locks(), Locks()

    async def update(self, tournament_id: str, change: Change) -> TournamentEdit:
        """Applies `change` to a fresh read, and again after each conflict."""
        attempts: list[TournamentEdit] = []

        async def attempt() -> bool:
            if (edit := await self._stored.read(tournament_id)) is None:
                raise NoSuchTournament
            check_known(*edit.tournament.terms.games)
            attempts.append(edit)
            if (pending := change(edit)) is not None:
                await pending
            return await self._stored.write(edit)

        async with self._writing[tournament_id]:
            await until_committed(attempt)
        edit = attempts[-1]
        if (edit.entries_changed or edit.tournament.over) and edit.tournament.terms.club:
            await self._bus.publish(ClubEntriesChanged(edit.tournament.terms.club))
        return edit

    async def advance(self, tournament_id: str) -> None:
        """Takes every step that is due."""

        async def settle() -> bool:
            while edit := await self._stored.read(tournament_id):
                check_known(*edit.tournament.terms.games)  # Or its heats would seem to be lost.
                # An ended one is wound up even in a full Redis, as a deletion may be waiting.
                with even_if_full() if edit.tournament.over else nullcontext():
                    if not (await self._step(edit) or await self._tell_club(edit)):
                        return await self._stored.write(edit, attended=True)
            await self._stored.erase(tournament_id, only_if_gone=True)
            return True

        async with self._stepping[tournament_id]:
            with suppress(NoSuchTournament):
                await until_committed(settle)

    async def _step(self, edit: TournamentEdit) -> bool:
        """False if there was nothing to change."""
        tournament, now = edit.tournament, edit.now
        if tournament.is_public and not tournament.listed:
            at = tournament.terms.starts_at or tournament.expires_at or now
            await self._stored.list_publicly(tournament.id, at)
            await self.update(tournament.id, lambda e: setattr(e.tournament, "listed", True))
        elif round_ := tournament.open_round:
            return await self._run(edit, round_)
        elif _has_come(tournament.expires_at, now):
            await self.update(tournament.id, self._expire)
        elif is_overdue(tournament.due_at, now):
            await self.update(tournament.id, self._call_off)
        elif tournament.needs_deal(now) and not _is_doomed(edit):
            await self._draw(edit)
        elif _has_come(tournament.due_at, now):
            await self.update(tournament.id, self._begin_round)
        else:
            return False
        return True

    async def _tell_club(self, edit: TournamentEdit) -> bool:
        """After every other step, so that it delays no round."""
        tournament, headline = edit.tournament, edit.tournament.headline
        if tournament.terms.club is None or tournament.told == headline:
            return False
        await self._bus.publish(ClubTournamentChanged(tournament.terms.club, tournament.id))
        await self.update(tournament.id, lambda e: setattr(e.tournament, "told", headline))
        return True

    async def _expire(self, edit: TournamentEdit) -> None:
        tournament = edit.tournament
        if _has_come(tournament.expires_at, edit.now):
            allow_for(tournament, await self._races.outages.of(tournament.id))
        if _has_come(tournament.expires_at, edit.now):
            tournament.end("abandoned", edit.now)

    async def _call_off(self, edit: TournamentEdit) -> None:
        tournament = edit.tournament
        if is_overdue(tournament.due_at, edit.now):
            too_few = not tournament.rounds and len((await self._stored.field(edit)).players) < 2
            tournament.end("too_few" if too_few else "overdue", edit.now)

    async def _draw(self, edit: TournamentEdit) -> None:
        before = edit.tournament
        player_ids = next_field(standings(before, await self._stored.field(edit)))
        spoiled = await self._spoiled_deals(edit)
        difficulty = before.terms.difficulty
        deal = await self._dealer.fresh(before.next_game, spoiled, player_ids, difficulty)

        def keep(edit: TournamentEdit) -> None:
            tournament = edit.tournament
            same = (tournament.next_game, tournament.rounds) == (before.next_game, before.rounds)
            if same and tournament.next_deal is None:
                tournament.next_deal, tournament.next_difficulty = deal, difficulty

        await self.update(before.id, keep)

    async def _spoiled_deals(self, edit: TournamentEdit) -> set[int]:
        tournament = edit.tournament
        spoiled = {*tournament.spoiled_deals, *(round_.deal for round_ in tournament.rounds)}
        spoiled.update(await self._dealer.open_dailies(tournament.next_game, edit.now))
        if club := tournament.terms.club:
            # Whatever the club's time zone, its open days are among these.
            days = [day_of(edit.now + offset * DAY_MS) for offset in (-1, 0, 1)]
            spoiled.update(filter(None, await self._deals.dailies(club, days)))
        return spoiled

    async def _begin_round(self, edit: TournamentEdit) -> None:
        tournament, terms = edit.tournament, edit.tournament.terms
        if _has_come(tournament.due_at, edit.now):
            allow_for(tournament, await self._races.outages.of(tournament.id))
        if not _has_come(tournament.due_at, edit.now):
            return
        field = await self._stored.field(edit)
        if not tournament.rounds and len(field.players) < 2:
            tournament.end("too_few", edit.now)
            return
        if tournament.rounds and results.finish_if_decided(edit, field):
            return
        deal, tournament.next_deal = tournament.next_deal, None
        # Since it was drawn, the grade may have been changed, or the number become a daily deal.
        regraded = tournament.next_difficulty != terms.difficulty
        if deal is None or regraded or deal in await self._spoiled_deals(edit):
            return
        handicaps = await self._handicaps.of(tournament, field) if terms.handicaps else {}
        outcomes = deal_in(tournament, field, handicaps)
        heats = [new_id() for _ in range(outcomes[-1].heat + 1)]
        starts_at = edit.now + self._countdown_ms + COUNTDOWN_MS_A_HEAT * (len(heats) - 1)
        round_ = add_round(tournament, deal, heats, starts_at)
        edit.set_outcomes(round_.id, outcomes)

    async def _run(self, edit: TournamentEdit, round_: Round) -> bool:
        tournament_id = edit.tournament.id
        heats = await self._races.find_all(round_.heats)
        if await self._is_spoiled(edit, round_, heats):
            await self._heats.interrupt(heats)
            await self.update(tournament_id, partial(_set_aside, round_))
            return True
        heats = await self._complete(edit, round_, heats)
        if round_.extending:
            await self._heats.extend(heats, round_)
            await self.update(tournament_id, partial(_note_extended, round_))
            return True
        if any((heat.time_limit_s or 0) > round_.time_limit_s for heat in heats):
            return True  # Time has been added since the round was read.
        graces = [grace_ends_at(round_, seat) for heat in heats for seat in heat.seats]
        # Never in the past: a win that is reinstated late must not undo moves made since.
        ends_at = min(round_.ends_at, max(edit.now, min(graces)))

        def note(edit: TournamentEdit) -> None:
            if (stored := _still_open(edit, round_)) and stored.added_s == round_.added_s:
                stored.dealt, stored.ends_at = True, min(stored.ends_at, ends_at)

        await self._heats.end_by(heats, ends_at)
        if not round_.dealt or ends_at < round_.ends_at:
            await self.update(tournament_id, note)
            return True
        if not all(heat.over for heat in heats):
            return bool(ending_after(heats, ends_at)) and ends_at <= edit.now
        if any(heat.checking for heat in heats):
            return False
        await self._heats.unseal(heats)
        await self.update(tournament_id, partial(self._close_round, round_, heats, edit.poked))
        return True

    async def _complete(self, edit: TournamentEdit, round_: Round, found: list[Race]) -> list[Race]:
        tournament, outcomes = edit.tournament, dict[str, Outcome]()

        async def read_seats() -> dict[str, str]:
            outcomes.update((o.seat, o) for o in await self._stored.outcomes(edit, round_.id))
            return {id_: round_.heats[outcome.heat] for id_, outcome in outcomes.items()}

        def draft(heat_id: str, players: list[Player]) -> Edit:
            heat = draft_heat(Heat.kind, round_, heat_id, players, edit.now)
            race = heat.race
            race.sealed_with, race.relaxed = tuple(round_.heats), tournament.is_relaxed
            race.tournament, race.club = tournament.id, tournament.terms.club
            for seat in race.seats:
                seat.handicap = outcomes[seat.id].handicap
            return heat

        return await self._heats.complete(round_.heats, found, read_seats, draft)

    async def _is_spoiled(self, edit: TournamentEdit, round_: Round, heats: list[Race]) -> bool:
        if round_.dealt:
            return is_spoiled(heats, len(round_.heats))
        outages = await self._races.outages.of(edit.tournament.id)
        return any(outage.end > round_.starts_at for outage in outages)

    async def _close_round(
        self, seen: Round, heats: list[Race], poked: str | None, edit: TournamentEdit
    ) -> None:
        tournament, round_ = edit.tournament, _still_open(edit, seen)
        if round_ is None or edit.poked != poked:  # A ruling may have come after `heats`.
            return
        close(tournament, round_, tournament.terms.pause_s * 1000, edit.now)
        if round_.voided:
            tournament.spoiled_deals.append(round_.deal)
            round_.interrupted = True
        if tournament.over or round_.voided:
            return
        field = await self._stored.field(edit)
        results.score_round(edit, field, round_, heats)
        results.finish_if_decided(edit, field)
        log.info("round over", extra={"tournament": tournament.id, "round": round_.id})


def _has_come(instant: int | None, now: int) -> bool:
    return instant is not None and instant <= now


def _is_doomed(edit: TournamentEdit) -> bool:
    """Whether it is about to end for want of players, so that drawing a deal would be wasted."""
    tournament = edit.tournament
    return not tournament.rounds and edit.entrants < 2 and _has_come(tournament.due_at, edit.now)


def _still_open(edit: TournamentEdit, seen: Round) -> Round | None:
    """Compares heats, not numbers, since a round that is replayed keeps its number."""
    round_ = edit.tournament.open_round
    return round_ if round_ and round_.heats == seen.heats else None


def _note_extended(seen: Round, edit: TournamentEdit) -> None:
    if (round_ := _still_open(edit, seen)) and round_.added_s == seen.added_s:
        round_.extending = False


def _set_aside(seen: Round, edit: TournamentEdit) -> None:
    if round_ := _still_open(edit, seen):
        set_aside(edit.tournament, round_, edit.now)
        log.info("round interrupted", extra={"tournament": edit.tournament.id, "round": round_.id})


def grace_ends_at(round_: Round, seat: Seat) -> int:
    if round_.grace_s is None or seat.time_ms is None or not begins_countdown(seat):
        return round_.ends_at
    return round_.starts_at + seat.time_ms + round_.grace_s * 1000
