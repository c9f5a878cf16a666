"""Calls entrants to their round, on whichever other pages they have open.

Each process follows the tournament's own channel for them. So dealing a round does no more work,
and nothing is stored that could be left behind.
"""

from dataclasses import dataclass

from saratoga._inbox.setup import InboxFeature
from saratoga._inbox.topics import Page
from saratoga._inbox.wire import RoundCall, RoundMessage
from saratoga._platform.process import Platform
from saratoga._platform.redis.database import Database
from saratoga._races.store import keys
from saratoga._tournaments.service import Tournaments
from saratoga._tournaments.store import TournamentStore, tournament_key

_REST_S = 0.25


def setup(platform: Platform, inbox: InboxFeature, tournaments: Tournaments) -> None:
    calls = RoundCalls(platform.database, tournaments.stored)
    inbox.pages.offer(calls.interest, tournament_key, calls.refresh, _REST_S)


@dataclass
class RoundCalls:
    _database: Database
    _stored: TournamentStore

    async def interest(self, page: Page) -> set[str]:
        return set(await self._stored.unfiled_of(page.player_id)) - {page.hello.tournament or ""}

    async def refresh(self, tournament_id: str, pages: list[Page], _news: bool) -> None:
        calls = await self._calls(tournament_id, {page.player_id for page in pages})
        for page in pages:
            call = calls.get(page.player_id)
            if call or tournament_id in page.sent:
                page.tell(tournament_id, RoundMessage(tournament_id, call))

    async def _calls(self, tournament_id: str, player_ids: set[str]) -> dict[str, RoundCall]:
        """For those of the players who can still play in the open round."""
        edit = await self._stored.read(tournament_id)
        round_ = edit and not edit.tournament.over and edit.tournament.open_round
        if not (edit and round_ and round_.dealt):
            return {}
        outcomes = await self._stored.outcomes(edit, round_.id)
        heats = {each.id: round_.heats[each.heat] for each in outcomes if each.id in player_ids}
        staying = await self._stored.staying(tournament_id, list(heats))
        reads = [("ZSCORE", keys.unfinished_of(id_), heats[id_]) for id_ in staying]
        return {
            id_: RoundCall(edit.tournament.terms.name, round_.id, heats[id_], round_.starts_at)
            for id_, unfinished in zip(staying, await self._database.calls(reads), strict=True)
            if unfinished
        }
