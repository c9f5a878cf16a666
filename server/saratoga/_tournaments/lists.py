"""Finding tournaments: the public ones, and a player's own."""

from collections.abc import AsyncIterator, Callable

from saratoga._platform.tasks import run_all
from saratoga._tournaments.rules.tournament import Tournament
from saratoga._tournaments.store import TournamentEdit, TournamentStore
from saratoga._tournaments.tables import TournamentTables
from saratoga._tournaments.wire import OwnTournaments, TournamentSummary

_LISTED = 100
_SEARCHED = 500  # More than one network can have waiting for their organisers.


class TournamentLists:
    def __init__(
        self,
        stored: TournamentStore,
        tables: TournamentTables,
        cups: Callable[[int], list[Tournament]],
    ) -> None:
        self._stored = stored
        self._tables = tables
        self._cups = cups

    async def public(self, now: int, *, one_each: bool) -> list[TournamentSummary]:
        """Soonest first, the next cup among them. `one_each` keeps an organiser's first alone."""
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
        return await self._soonest_first([e for e in found.values() if not e.tournament.over])

    async def _listed(self) -> AsyncIterator[TournamentEdit]:
        listed = await self._stored.soonest_public(_SEARCHED)
        for start in range(0, len(listed), _LISTED):
            ids = listed[start : start + _LISTED]
            for id_, edit in zip(ids, await run_all(map(self._stored.read, ids)), strict=True):
                if edit is None or edit.tournament.over:
                    await self._stored.unlist(id_)
                elif edit.tournament.is_public:
                    yield edit

    async def of_player(self, player_id: str, offset: int, limit: int, now: int) -> OwnTournaments:
        """Those that the player has joined or organises. The paging is of those that are over."""
        to_come, past = [], []
        stored = await run_all(map(self._stored.read, await self._stored.of_player(player_id)))
        for edit in filter(None, stored):
            tournament = edit.tournament
            if tournament.over and tournament.terms.club:  # Its club lists it, for members.
                continue
            entrant = await self._stored.entrant(edit, player_id)
            organising = player_id in tournament.organisers and not tournament.terms.club
            if tournament.over and (organising or entrant):
                past.append(edit)
            elif organising or (entrant and not entrant.left):
                to_come.append(edit)
        past.sort(key=lambda edit: edit.tournament.ended_at or 0, reverse=True)
        page = [await self._tables.summary(edit) for edit in past[offset : offset + limit]]
        return OwnTournaments(await self._soonest_first(to_come), now, page, len(past))

    async def _soonest_first(self, edits: list[TournamentEdit]) -> list[TournamentSummary]:
        return sorted([await self._tables.summary(edit) for edit in edits], key=soonest)


def soonest(summary: TournamentSummary) -> tuple[bool, float]:
    """Those that are running, then those with a time, then the rest."""
    return summary.state == "waiting", summary.starts_at or float("inf")


def _is_under_way(edit: TournamentEdit) -> bool:
    return edit.tournament.state == "running" and not edit.tournament.paused
