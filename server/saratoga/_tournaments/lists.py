"""Lists of tournaments: the public ones, and a player's own."""

from collections.abc import AsyncIterator, Callable, Iterable
from dataclasses import dataclass

from saratoga._platform.tasks import run_all, until_committed
from saratoga._players.rules import IDLE_ACCOUNT_MS
from saratoga._tournaments.rules.tournament import Tournament
from saratoga._tournaments.store import STORED_WITHIN_MS, TournamentEdit, TournamentStore
from saratoga._tournaments.tables import TournamentTables
from saratoga._tournaments.wire import OwnTournaments, TournamentSummary

_LISTED = 100
_SEARCHED = 500  # More than the quotas let one network keep waiting, so it cannot fill the list.


@dataclass
class TournamentLists:
    _stored: TournamentStore
    _tables: TournamentTables
    _cups: Callable[[int], list[Tournament]]

    async def public(self, now: int, *, one_each: bool) -> list[TournamentSummary]:
        """Soonest first, with the next daily cup. `one_each` allows an organiser one place."""
        found: dict[str, TournamentEdit] = {}
        async for edit in self._listed():
            tournament = edit.tournament
            key = tournament.organisers[0] if one_each and not tournament.cup else tournament.id
            if key not in found or _is_under_way(edit) > _is_under_way(found[key]):
                found[key] = edit
            if one_each and len(found) == _LISTED:
                break
        cup = next((cup for cup in self._cups(now) if (cup.next_round_at or 0) > now), None)
        if cup is not None and cup.id not in found:
            found[cup.id] = await self._stored.read(cup.id) or TournamentEdit(cup, now)
        return await self.soonest_first(found.values())

    async def _listed(self) -> AsyncIterator[TournamentEdit]:
        listed = await self._stored.soonest_public(_SEARCHED)
        for start in range(0, len(listed), _LISTED):
            for id_, edit in (await self._stored.read_all(listed[start : start + _LISTED])).items():
                if edit is None or edit.tournament.over:
                    await self._stored.unlist(id_)
                elif edit.tournament.is_public:
                    yield edit

    async def soonest_first(self, edits: Iterable[TournamentEdit]) -> list[TournamentSummary]:
        """Of those that are not over: the running ones, then those with a time, then the rest."""
        found = await run_all(self._tables.summary(e) for e in edits if not e.tournament.over)
        return sorted(found, key=lambda s: (s.state == "waiting", s.starts_at or float("inf")))

    async def add(self, tournament: Tournament, player_id: str) -> None:
        """Call it before the player is written into the tournament, so that a ban finds it."""
        await self.unfinished(player_id)  # Or finished ones pile up until the list is first read.
        keep_ms = None if tournament.terms.club else IDLE_ACCOUNT_MS
        await until_committed(lambda: self._stored.note_player(player_id, tournament.id, keep_ms))

    async def unfinished(self, player_id: str) -> list[TournamentEdit]:
        """Any that turns out to be over is filed as such, and so is not read here again."""
        noted_at, unfinished = await self._stored.unfiled_of(player_id), []
        for id_, edit in (await self._stored.read_all(list(noted_at))).items():
            if edit is None:
                if self._stored.estimated_now() > noted_at[id_] + STORED_WITHIN_MS:
                    await self._stored.forget(player_id, id_)
            elif not edit.tournament.over:
                unfinished.append(edit)
            elif player_id in edit.tournament.organisers or await self._stored.entrant(
                edit, player_id
            ):
                await self._stored.file(player_id, edit.tournament)
            else:
                await self._stored.forget(player_id, id_)
        return unfinished

    async def of_player(self, player_id: str, offset: int, limit: int, now: int) -> OwnTournaments:
        """Those that the player has joined or organises. The paging is of those that are over."""
        to_come = []
        for edit in await self.unfinished(player_id):
            entrant = await self._stored.entrant(edit, player_id)
            organises = player_id in edit.tournament.organisers and not edit.tournament.terms.club
            if organises or (entrant and not entrant.left):
                to_come.append(edit)
        past, total = await self._stored.past_of(player_id, offset, limit)
        page = await self._tables.summaries(past)
        return OwnTournaments(await self.soonest_first(to_come), now, page, total)


def _is_under_way(edit: TournamentEdit) -> bool:
    return edit.tournament.state == "running" and not edit.tournament.paused
