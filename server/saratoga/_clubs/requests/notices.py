"""Tells a club's organisers, through their inboxes, that people are waiting to be let in."""

from dataclasses import dataclass

from saratoga._clubs.requests.service import JoinRequests
from saratoga._clubs.store.clubs import ClubStore, requests_key
from saratoga._inbox.setup import InboxFeature
from saratoga._inbox.topics import Page
from saratoga._inbox.wire import NoticeView
from saratoga._platform.ids import derived_id
from saratoga._platform.tasks import run_all

_REST_S = 0.5


@dataclass
class RequestNotices:
    _store: ClubStore
    _requests: JoinRequests

    def offer_to(self, inbox: InboxFeature) -> None:
        async def clubs_of(page: Page) -> list[str]:
            return await self._organised_by(page.player_id)

        inbox.service.sources.append(self._notices_for)
        inbox.pages.offer(clubs_of, requests_key, inbox.pages.push_inboxes, _REST_S)

    async def _organised_by(self, player_id: str) -> list[str]:
        clubs = await self._store.clubs_of(player_id)
        places = await run_all(self._store.member(club_id, player_id) for club_id in clubs)
        return [id_ for id_, place in zip(clubs, places, strict=True) if place and place.organiser]

    async def _notices_for(self, player_id: str) -> list[NoticeView]:
        notices = await run_all(map(self._notice_of, await self._organised_by(player_id)))
        return list(filter(None, notices))

    async def _notice_of(self, club_id: str) -> NoticeView | None:
        """One for all who wait. Its id differs whenever they do, which is how a page learns it."""
        guests = await self._requests.guests(club_id)
        if not guests or (club := await self._store.club(club_id)) is None:
            return None
        _, latest = guests[-1]
        return NoticeView(
            id=derived_id(club_id, *(player.id + player.name for player, _ in guests)),
            kind="join_request",
            at=latest.at,
            until=latest.until,
            club=club_id,
            club_name=club.name,
        )
