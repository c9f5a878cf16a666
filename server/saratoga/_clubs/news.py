"""Pushes a club's news to its open pages, and puts its tournaments in its members' inboxes."""

import asyncio
import random
from dataclasses import dataclass

from saratoga._clubs.rules.club import MAX_WEEKLIES
from saratoga._clubs.rules.notices import with_notice
from saratoga._clubs.service import Clubs
from saratoga._clubs.store.clubs import ClubStore, news_key, notices_key
from saratoga._clubs.store.news import NewsStore
from saratoga._daily.service import RowChanged
from saratoga._inbox.setup import InboxFeature
from saratoga._inbox.topics import Page
from saratoga._inbox.wire import ClubMessage, NoticeView
from saratoga._platform.days import DAY_MS
from saratoga._platform.ids import derived_id
from saratoga._platform.tasks import run_all, until_committed
from saratoga._players.rules import Renamed
from saratoga._tournaments.rounds import ClubTournamentChanged
from saratoga._tournaments.store import TournamentStore, tournament_key

_REST_S = 1
_LATEST = MAX_WEEKLIES + 3  # Next week's tournaments may be newer than tonight's.
# A page that is told reads the club again, which costs more the larger it is. So pages take turns.
_TURN_S, _TURN_S_A_MEMBER = 0.01, 0.00005


@dataclass
class ClubNews:
    _store: ClubStore
    _news: NewsStore
    _clubs: Clubs
    _tournaments: TournamentStore

    def offer_to(self, inbox: InboxFeature) -> None:
        inbox.service.sources.append(self._notices_for)
        inbox.service.maskers.append(self._under_generated_names)
        inbox.pages.offer(self._clubs_of, notices_key, inbox.pages.push_inboxes, _REST_S)
        inbox.pages.offer(_club_shown, news_key, self._tell_pages, _REST_S)

    async def follow_tournament(self, change: ClubTournamentChanged) -> None:
        club_id = change.club

        async def attempt() -> bool:
            # The count first: whoever notes a later state of the tournament changes it.
            count, old = await self._news.count(club_id), await self._news.notices(club_id)
            edit = await self._tournaments.read(change.tournament_id)
            if edit is None or await self._store.club(club_id) is None:
                return True
            new = with_notice(old, edit.tournament, edit.now)
            return await self._news.write(club_id, count, old, new)

        await until_committed(attempt)

    async def follow_row(self, change: RowChanged) -> None:
        if change.result.club is not None:
            await self._news.add(change.result.club)

    async def follow_name(self, renamed: Renamed) -> None:
        await run_all(map(self._show_names, await self._store.clubs_of(renamed.player_id)))

    async def _show_names(self, club_id: str) -> None:
        """A podium may still be on a screen. Unfinished tournaments follow by themselves."""
        await self._news.add(club_id)
        latest, _ = await self._store.past(club_id, [], 0, _LATEST)
        for id_, edit in (await self._tournaments.read_all(latest)).items():
            if edit and (ended := edit.tournament.ended_at) and edit.now < ended + DAY_MS:
                await self._news.announce(tournament_key(id_))

    async def _clubs_of(self, page: Page) -> list[str]:
        return await self._store.clubs_of(page.player_id)

    async def _notices_for(self, player_id: str) -> list[NoticeView]:
        clubs = await self._store.clubs_of(player_id)
        found = await run_all(self._notices_in(club_id, player_id) for club_id in clubs)
        return [notice for notices in found for notice in notices]

    async def _notices_in(self, club_id: str, player_id: str) -> list[NoticeView]:
        notices = await self._news.notices(club_id)
        edit = await self._store.read(club_id, [player_id]) if notices else None
        if edit is None or (member := edit.roster.get(player_id)) is None:
            return []
        return [
            NoticeView(
                id=derived_id(tournament_id, str(notice.at)),
                kind=notice.kind,
                at=notice.at,
                tournament=tournament_id,
                tournament_name=notice.name,
                starts_at=notice.starts_at,
                club=club_id,
                club_name=edit.club.name,
                until=notice.until,
            )
            for tournament_id, notice in notices.items()
            if member.joined_at <= notice.at and (notice.until is None or edit.now < notice.until)
        ]

    async def _under_generated_names(self, player_id: str, senders: list[str]) -> set[str]:
        """Those with whom the player shares a club that shows no typed name."""
        clubs = [club for club in await self._clubs.of(player_id) if club.generated_names]
        edits = await run_all(self._store.read(club.id, senders) for club in clubs)
        return {member for edit in edits if edit for member in edit.roster}

    async def _tell_pages(self, club_id: str, pages: list[Page], news: bool) -> None:
        count = await self._news.count(club_id)
        edit = await self._store.read(club_id, [page.player_id for page in pages])
        roster, size = (edit.roster, edit.club.size) if edit else ({}, 0)
        for page in pages:
            if page.player_id not in roster:
                page.tell(club_id, ClubMessage(club_id, None))
        for page in random.sample(pages, len(pages)):
            if page.player_id in roster and page.tell(club_id, ClubMessage(club_id, count)):
                await asyncio.sleep(_TURN_S + size * _TURN_S_A_MEMBER if news else 0)


async def _club_shown(page: Page) -> list[str]:
    return [page.hello.club] if page.hello.club else []
