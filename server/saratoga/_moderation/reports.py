"""Takes players' reports into the queue, and out of it when an account is banned or deleted."""

from dataclasses import dataclass
from functools import partial

from saratoga._clubs.rules.club import ClubErased
from saratoga._clubs.service import Clubs
from saratoga._moderation.rules.acts import clean_text
from saratoga._moderation.rules.queue import (
    Report,
    Target,
    after_account_change,
    report_id,
    with_report,
)
from saratoga._moderation.store.queue import QueueStore
from saratoga._moderation.wire import NewReport
from saratoga._platform.errors import BadMessage, NotFound, RateLimited
from saratoga._platform.ids import is_id
from saratoga._platform.limits import Rate
from saratoga._platform.quotas import Quotas
from saratoga._players.rules import AccountChanged
from saratoga._players.store.players import Players
from saratoga._races.access import Access
from saratoga._races.service import Races
from saratoga._tournaments.service import Tournaments

_DAY_S = 86_400
REPORTS = Rate(10, 24 / _DAY_S, "reports")
REPORTS_OF_A_NETWORK = Rate(100, 100 / _DAY_S, "reports from your network")
# A whole class may report one name. But in the 30 days that a report is kept, one network can
# open only a fifth of what the queue holds.
NEW_ITEMS_OF_A_NETWORK = Rate(40, 12 / _DAY_S, "reports of different things from your network")
MAX_OPEN_REPORTS = 2000


@dataclass
class Reports:
    _queue: QueueStore
    _quotas: Quotas
    _players: Players
    _races: Races
    _access: Access
    _tournaments: Tournaments
    _clubs: Clubs

    async def add(
        self, wish: NewReport, reporter: str, token: str | None, address: str, now: int
    ) -> str:
        """The id of its item, which is the same for everyone who reports that target."""
        target = Target(*((id_ and id_.strip().lower()) or None for id_ in wish.ids))
        if not target.subject:
            raise BadMessage("A report needs a player, a race, a tournament or a club.")
        report = Report(now, [wish.reason], clean_text(wish.text or ""))
        names = await self._names(target, token, wish.invite)
        await self._quotas.spend(REPORTS, reporter)
        await self._quotas.spend(REPORTS_OF_A_NETWORK, address)
        if await self._queue.get(item_id := report_id(target, wish.reason)) is None:
            if (await self._queue.counts())["report"] >= MAX_OPEN_REPORTS:
                raise RateLimited("Too many reports await a moderator. Try again later.", 3600)
            await self._quotas.spend(NEW_ITEMS_OF_A_NETWORK, address)
        await self._queue.change(
            item_id, lambda item: with_report(item, target, names, reporter, report)
        )
        # An account that was deleted meanwhile was erased before this was there to be found.
        people = names if target.subject in (target.player, target.race) else {}
        for player in await self._players.look_up([reporter, *people]):
            if not player.tag:
                await self._follow(player.id, exists=False, banned=False)
        return item_id

    async def _names(self, target: Target, token: str | None, invite: str) -> dict[str, str]:
        """The subject's names as they are now. It refuses a part that the reporter cannot see."""
        names: dict[str, str] = {}
        if target.club:
            club = await self._clubs.get(target.club)
            if invite:
                club.check_invite(invite)
            else:
                await self._access.check_club(club.id, None, token)
            names = {club.id: club.name}
        if target.tournament:
            terms = (await self._tournaments.read(target.tournament)).tournament.terms
            await self._access.check_club(terms.club, target.tournament, token)
            names = {target.tournament: terms.name}
        if target.race:
            await self._access.check(race := await self._races.get(target.race), token)
            names = {seat.id: seat.name for seat in race.people if seat.tag}
        if target.player:
            found = await self._players.look_up([target.player] if is_id(target.player) else [])
            if not (names := {player.id: player.name for player in found if player.tag}):
                raise NotFound("There is no player with that id.")
            if target.club:  # The name that the reporter saw there.
                names |= await self._clubs.names.of(target.club, [target.player])
        return names

    async def follow_account(self, change: AccountChanged) -> None:
        player_id, account = change
        await self._follow(player_id, exists=account.exists, banned=account.banned)

    async def forget_club(self, erased: ClubErased) -> None:
        [club_id] = erased
        await self._queue.change_all(club_id, lambda i: None if i.subject == club_id else i)

    async def _follow(self, player_id: str, *, exists: bool, banned: bool) -> None:
        change = partial(after_account_change, player_id=player_id, exists=exists, banned=banned)
        await self._queue.change_all(player_id, change)
