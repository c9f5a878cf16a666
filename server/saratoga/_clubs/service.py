"""Founding, joining, running and leaving a club."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from saratoga._clubs.rules import club as rules
from saratoga._clubs.rules.club import NO_SUCH_CLUB, Club, Roster
from saratoga._clubs.store.clubs import ClubEdit, ClubStore
from saratoga._clubs.wire import ClubMember
from saratoga._platform.bus import Bus
from saratoga._platform.errors import BadToken, Forbidden, NotFound
from saratoga._platform.ids import new_id
from saratoga._platform.redis.database import Database
from saratoga._platform.redis.memory import even_if_full
from saratoga._platform.tasks import Locks, run_all, until_committed
from saratoga._players.rules import AccountChanged, Player
from saratoga._players.store.players import Players
from saratoga._races.sittings import Sittings

MAX_CLUBS_OF_A_PLAYER = 50
_SWEEP_AFTER_MS = 5000  # If the process that removed a member has not seen them out by then.

Change = Callable[[ClubEdit], Awaitable[None] | None]


class MemberLeft(NamedTuple):
    """On the bus, once a player is off a club's roster. It is repeated after a crash."""

    club_id: str
    player_id: str


@dataclass
class Clubs:
    _database: Database
    _bus: Bus
    _store: ClubStore
    _players: Players
    _sittings: Sittings

    def __post_init__(self) -> None:
        self._locks = Locks()  # They only save retries.

    async def get(self, club_id: str) -> Club:
        if (club := await self._store.club(club_id)) is None:
            raise NotFound(NO_SUCH_CLUB)
        return club

    async def read(self, club_id: str) -> ClubEdit:
        """The club with its roster."""
        edit = await self._store.read(club_id)
        if edit is None or edit.club.deleted:
            raise NotFound(NO_SUCH_CLUB)
        return edit

    async def members(self, roster: Roster) -> list[ClubMember]:
        """Longest-standing first, without the banned."""
        shown = sorted((p for p in roster if not roster[p].banned), key=lambda p: roster[p].number)
        return [
            ClubMember(p.id, p.name, p.tag, roster[p.id].organiser, roster[p.id].joined_at)
            for p in await self._players.look_up(shown)
        ]

    async def of(self, player_id: str) -> list[Club]:
        async def if_member(club_id: str) -> Club | None:
            member = await self._store.member(club_id, player_id)
            return await self._store.club(club_id) if member else None

        listed = await self._store.clubs_of(player_id)
        return list(filter(None, await run_all(map(if_member, listed))))

    async def update(self, club_id: str, change: Change) -> Club:
        """Applies `change`, more than once if need be. A club that it empties is deleted."""
        done: list[ClubEdit] = []

        async def attempt() -> bool:
            done[:] = [edit := await self.read(club_id)]
            if (pending := change(edit)) is not None:
                await pending
            return await self._write(edit)

        async with self._locks[club_id]:
            await until_committed(attempt)
        [edit] = done
        if edit.departed:
            await self.see_out(edit.club, edit.departed)
        return edit.club

    async def organise(self, club_id: str, asker: str, change: Change) -> Club:
        """As `update`, for an organiser only."""

        def checked(edit: ClubEdit) -> Awaitable[None] | None:
            rules.check_organiser(edit.roster.get(asker))
            return change(edit)

        return await self.update(club_id, checked)

    async def _write(self, edit: ClubEdit) -> bool:
        club = edit.club
        rules.ensure_organiser(edit.roster)
        club.deleted = not edit.roster
        due = [weekly.starts_at if weekly.announced else edit.now for weekly in club.weeklies]
        club.leaving = [id_ for id_ in club.leaving + edit.departed if id_ not in edit.roster]
        if club.leaving:
            due.append(edit.now + _SWEEP_AFTER_MS)
        deadline = edit.now if club.deleted else min(due, default=None)
        return await self._store.write(edit, deadline)

    async def create(self, founder: Player, name: str, game: str, time_zone: str) -> Club:
        now = await self._database.now()
        club = Club(new_id(), name, game, time_zone, new_id(), now, lists_unplayed=True)
        edit = ClubEdit(club, {}, now)
        await self._admit(edit, founder.id, edit.club.invite)
        await self._write(edit)
        # An account that went in between had no club to be taken out of.
        account = await self._players.account_state(founder.id)
        if not account.good:
            await self._match_account(edit.club.id, founder.id)
        return edit.club

    async def join(self, club_id: str, player: Player, invite: str) -> None:
        if not await self._store.member(club_id, player.id):
            await self.update(club_id, lambda edit: self._admit(edit, player.id, invite))

    async def _admit(self, edit: ClubEdit, player_id: str, invite: str) -> None:
        """Moderation writes every club on the player's list, which fails a join that it crosses."""
        rules.admit(edit.club, edit.roster, player_id, invite, edit.now)
        if len(await self.of(player_id)) >= MAX_CLUBS_OF_A_PLAYER:
            raise Forbidden(
                f"You can be in at most {MAX_CLUBS_OF_A_PLAYER} clubs. Leave one first."
            )
        await self._store.list_for(player_id, edit.club.id)
        if not (await self._players.account_state(player_id)).good:
            raise BadToken("This account has just been banned or deleted.")

    async def remove(self, club_id: str, asker: str, player_id: str) -> None:
        await self.update(club_id, lambda e: rules.remove(e.club, e.roster, asker, player_id))

    async def delete(self, club_id: str) -> None:
        """It is gone at once. Its deadline then has its tables and tournaments erased."""
        with even_if_full():
            await self.update(club_id, lambda edit: edit.roster.clear())

    async def see_out(self, club: Club, player_ids: list[str]) -> None:
        async def see_one_out(player_id: str) -> None:
            await self._store.unlist_for(player_id, club.id)
            await self._sittings.resign_all(player_id, club.id)
            await self._bus.publish(MemberLeft(club.id, player_id))

        def note_done(edit: ClubEdit) -> None:
            edit.club.leaving = [id_ for id_ in edit.club.leaving if id_ not in player_ids]

        await run_all(map(see_one_out, player_ids))
        with suppress(NotFound):
            await self.update(club.id, note_done)

    async def follow_account(self, change: AccountChanged) -> None:
        player_id, account = change
        for club_id in await self._store.clubs_of(player_id):
            await self._match_account(club_id, player_id)
            if not account.exists:
                await self._store.unlist_for(player_id, club_id)

    async def _match_account(self, club_id: str, player_id: str) -> None:
        async def match(edit: ClubEdit) -> None:
            account = await self._players.account_state(player_id)
            if not account.exists:
                edit.roster.pop(player_id, None)
            elif member := edit.roster.get(player_id):
                edit.roster[player_id] = replace(member, banned=account.banned)

        with suppress(NotFound):
            await self.update(club_id, match)
