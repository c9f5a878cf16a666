"""Founding, joining, running and leaving a club."""

from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from saratoga._clubs.names import ClubNames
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
from saratoga._players.rules import AccountChanged, Player, folded
from saratoga._players.service import Accounts
from saratoga._players.store.players import Players
from saratoga._players.wire import Account
from saratoga._races.sittings import Sittings
from saratoga_engine import Difficulty, phrase

MAX_CLUBS_OF_A_PLAYER = 50
_NAMESAKES = 3
_SWEEP_AFTER_MS = 5000  # Another process takes over a `see_out` that is not finished by then.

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
        accounts = Accounts(self._database, self._players, self._bus)
        self.names = ClubNames(self._database, self._players, accounts)

    async def get(self, club_id: str) -> Club:
        if (club := await self._store.club(club_id)) is None:
            raise NotFound(NO_SUCH_CLUB)
        return club

    async def read(self, club_id: str, only: list[str] | None = None) -> ClubEdit:
        edit = await self._store.read(club_id, only)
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

    async def namesakes(self, club: Club, names: list[str]) -> list[list[Account]]:
        """For each name, a few members who have it in the club or on their account."""
        if club.generated_names or not names:
            return [[] for _ in names]
        own = await self.members((await self.read(club.id)).roster)
        by_name = defaultdict[str, list[Account]](list)
        for member, shown in zip(own, await self._players.shown(own, club.id), strict=True):
            for name in {folded(member.name), folded(shown.name)}:
                by_name[name].append(Account(shown.player, shown.name, shown.tag))
        return [by_name[folded(name)][:_NAMESAKES] for name in names]

    async def of(self, player_id: str) -> list[Club]:
        async def if_member(club_id: str) -> Club | None:
            member = await self._store.member(club_id, player_id)
            return await self._store.club(club_id) if member else None

        listed = await self._store.clubs_of(player_id)
        return list(filter(None, await run_all(map(if_member, listed))))

    async def update(
        self, club_id: str, change: Change, about: str = "", *, asker: str = "", whole: bool = False
    ) -> Club:
        """Applies `change` to a fresh read, and again after each conflict.

        `about` is the one player whose membership it may change, unless it asks for the `whole`
        roster. A club that it empties is deleted.
        """
        attempts: list[ClubEdit] = []

        async def attempt() -> bool:
            edit = await self.read(club_id, None if whole else [about, asker])
            if about and rules.may_need_an_heir(edit.club, edit.roster.get(about)):
                edit = await self.read(club_id)
            attempts.append(edit)
            if (pending := change(edit)) is not None:
                await pending
            return await self._write(edit)

        async with self._locks[club_id]:
            await until_committed(attempt)
        edit = attempts[-1]
        await self.names.announce(edit)
        await run_all(map(self._store.announce_role, edit.with_new_role))
        if edit.departed and not edit.club.deleted:
            await self.see_out(edit.club, edit.departed)
        return edit.club

    async def organise(self, club_id: str, asker: str, change: Change, about: str = "") -> Club:
        """As `update`, for an organiser only."""

        def checked(edit: ClubEdit) -> Awaitable[None] | None:
            rules.check_organiser(edit.roster.get(asker))
            return change(edit)

        return await self.update(club_id, checked, about, asker=asker)

    async def _write(self, edit: ClubEdit) -> bool:
        club = edit.club
        club.size += rules.size_of(edit.roster) - rules.size_of(edit.roster_before)
        if edit.whole:
            rules.ensure_organiser(edit.roster)
            club.deleted = not edit.roster
        due = [weekly.starts_at if weekly.announced else edit.now for weekly in club.weeklies]
        club.leaving = [id_ for id_ in club.leaving + edit.departed if id_ not in edit.roster]
        if club.leaving:
            due.append(edit.now + _SWEEP_AFTER_MS)
        deadline = edit.now if club.deleted else min(due, default=None)
        return await self._store.write(edit, deadline)

    async def create(
        self,
        founder: Player,
        name: str,
        game: str,
        time_zone: str,
        *,
        generated_names: bool = False,
        difficulty: Difficulty | None = None,
    ) -> Club:
        now = await self._database.now()
        edit = ClubEdit(Club(new_id(), name, game, time_zone, new_id(), now), {}, now)
        edit.club.generated_names, edit.club.difficulty = generated_names, difficulty
        await self.admit(edit, founder.id, edit.club.invite)
        await self._write(edit)
        # A ban or a deletion since `admit` found no stored club to act on.
        account = await self._players.account_state(founder.id)
        if not account.good:
            await self._match_account(edit.club.id, founder.id)
        return edit.club

    async def rename(self, club_id: str, name: str) -> None:
        await self.update(club_id, lambda edit: setattr(edit.club, "name", name))

    async def join(self, club_id: str, player: Player, invite: str) -> None:
        if not await self._store.member(club_id, player.id):
            await self.update(club_id, lambda edit: self.admit(edit, player.id, invite), player.id)

    async def admit(self, edit: ClubEdit, player_id: str, invite: str | None = None) -> None:
        """Within `update`. An organiser who lets someone in needs no invite."""
        rules.admit(edit.club, edit.roster, player_id, invite, edit.now)
        await self.enlist(edit.club.id, player_id)

    async def enlist(self, club_id: str, player_id: str) -> None:
        """Within the `update` that puts the player on the roster."""
        if len(await self.of(player_id)) >= MAX_CLUBS_OF_A_PLAYER:
            raise Forbidden(
                phrase(
                    "A player can be in at most {limit} clubs. Leave one first.",
                    limit=MAX_CLUBS_OF_A_PLAYER,
                )
            )
        # A ban after this line writes the club, so the join conflicts and is checked again.
        await self._store.list_for(player_id, club_id)
        if not (await self._players.account_state(player_id)).good:
            raise BadToken("This account has just been banned or deleted.")

    async def remove(self, club_id: str, asker: str, player_id: str) -> None:
        def change(edit: ClubEdit) -> None:
            rules.remove(edit.club, edit.roster, asker, player_id)

        await self.update(club_id, change, player_id, asker=asker)

    async def delete(self, club_id: str) -> None:
        """Nobody can open it from now on. `ClubUpkeep` then ends its games and erases it."""
        with even_if_full():
            await self.update(club_id, lambda edit: edit.roster.clear(), whole=True)

    async def see_out(self, club: Club, player_ids: list[str]) -> None:
        """Takes former members out of the club's games and tournaments."""

        async def see_one_out(player_id: str) -> None:
            await self._store.unlist_for(player_id, club.id)
            await self._sittings.resign_all(player_id, club.id)
            if not club.deleted:  # A deleted club's tournaments are erased whole.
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
        if not account.exists:  # Last: while they are on a roster, they can be given a name.
            await self.names.forget(player_id)

    async def _match_account(self, club_id: str, player_id: str) -> None:
        async def match(edit: ClubEdit) -> None:
            account = await self._players.account_state(player_id)
            if not account.exists:
                edit.roster.pop(player_id, None)
            elif member := edit.roster.get(player_id):
                edit.roster[player_id] = replace(member, banned=account.banned)

        with suppress(NotFound):
            await self.update(club_id, match, player_id)
