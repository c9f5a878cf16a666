"""Moving a membership to a new device with a code, and merging two members."""

from dataclasses import dataclass

from msgspec.structs import asdict, replace

from saratoga._clubs.dailies import ClubDailies
from saratoga._clubs.handover import rules
from saratoga._clubs.handover.results import ResultHandover
from saratoga._clubs.handover.rules import Handover, MoveCode
from saratoga._clubs.handover.store import HandoverStore
from saratoga._clubs.handover.wire import MemberRecord, MergePreview, MoveOffer
from saratoga._clubs.rules.club import Club, Roster, check_organiser, member_of
from saratoga._clubs.service import Change, Clubs
from saratoga._clubs.store.clubs import ClubEdit, ClubStore
from saratoga._platform.errors import Forbidden, NotFound, Unavailable
from saratoga._platform.tasks import Locks
from saratoga._players.store.players import Players
from saratoga._tournaments.handover import EntryHandover


@dataclass
class Handovers:
    _handovers: HandoverStore
    _store: ClubStore
    _clubs: Clubs
    _players: Players
    _dailies: ClubDailies
    _entries: EntryHandover
    _results: ResultHandover

    def __post_init__(self) -> None:
        self._turns = Locks()

    async def make_code(self, club_id: str, maker: str, member_id: str) -> tuple[str, int]:
        """The code, and when it expires. It replaces the member's last."""
        code, expires_at = rules.new_code(member_id), 0

        def store(edit: ClubEdit) -> None:
            nonlocal expires_at
            expires_at = edit.now + rules.CODE_LIFE_MS
            number = member_of(edit.roster, member_id).number
            made = MoveCode(rules.digest_of(code), maker, number, expires_at)
            self._handovers.set_code(edit, member_id, made)

        await self._clubs.organise(club_id, maker, store, member_id)
        return code, expires_at

    async def withdraw_code(self, club_id: str, asker: str, member_id: str) -> None:
        def drop(edit: ClubEdit) -> None:
            member_of(edit.roster, member_id)
            self._handovers.set_code(edit, member_id, None)

        await self._clubs.organise(club_id, asker, drop, member_id)

    async def offer(self, club_id: str, typed: str, scanner: str) -> MoveOffer:
        """What the code would do. It is not spent, since chat apps open links to preview them."""
        member_id, digest = rules.parse_code(typed)
        edit = await self._clubs.read(club_id, [member_id, scanner])
        await self._usable_code(edit, member_id, digest, scanner)
        preview = await self._preview(edit, member_id, scanner)
        return MoveOffer(**asdict(preview), club_name=edit.club.name)

    async def _usable_code(
        self, edit: ClubEdit, member_id: str, digest: str, scanner: str
    ) -> MoveCode:
        code = rules.matching(await self._handovers.code(edit.club.id, member_id), digest, edit.now)
        maker = await self._store.member(edit.club.id, code.maker)
        rules.check_usable(code, edit.roster.get(member_id), maker)
        rules.check_scanner(edit.roster, member_id, scanner)
        return code

    async def take(self, club_id: str, typed: str, scanner: str) -> None:
        """Asking twice is harmless."""

        async def spend(edit: ClubEdit) -> None:
            stored = await self._handovers.code(club_id, member_id)
            used_by = rules.matching(stored, digest, edit.now).used_by
            if used_by != scanner or scanner not in edit.roster:
                code = await self._usable_code(edit, member_id, digest, scanner)
                self._handovers.set_code(edit, member_id, replace(code, used_by=scanner))
                await self._pass_on(edit, member_id, scanner)

        member_id, digest = rules.parse_code(typed)
        await self._in_turn(club_id, spend, member_id, scanner)

    async def preview(self, club_id: str, giver: str, taker: str) -> MergePreview:
        edit = await self._clubs.read(club_id, [giver, taker])
        member_of(edit.roster, giver)
        return await self._preview(edit, giver, taker)

    async def merge(self, club_id: str, asker: str, giver: str, taker: str) -> None:
        async def change(edit: ClubEdit) -> None:
            check_organiser(await self._store.member(club_id, asker))
            rules.check_pair(edit.roster, giver, taker)
            await self._pass_on(edit, giver, taker)

        await self._in_turn(club_id, change, giver, taker)

    async def _in_turn(self, club_id: str, change: Change, giver: str, taker: str) -> None:
        """After any that is under way, since results must pass along a chain in order."""
        async with self._turns[club_id]:
            if await self._handovers.pending(club_id):
                await self._results.finish(club_id)
            await self._clubs.update(club_id, change, giver, asker=taker)

    async def _pass_on(self, edit: ClubEdit, giver: str, taker: str) -> None:
        """The results follow when the giver is seen out."""
        for player_id in (giver, taker):
            state = await self._players.account_state(player_id)
            if not state.exists:
                raise NotFound("One of the two accounts has just been deleted.")
            if state.banned:
                raise Forbidden("A moderator has banned one of the two, so nothing can be moved.")
        if await self._handovers.pending(edit.club.id):
            raise Unavailable("Another membership is being moved. Try again in a moment.")
        if taker not in edit.roster:
            await self._clubs.enlist(edit.club.id, taker)
        name, [account] = await self._name(edit, giver, taker), await self._players.look_up([taker])
        await self._clubs.names.give(edit, taker, None if name == account.name else name)
        rules.pass_on(edit.roster, giver, taker)
        self._handovers.begin(edit, Handover(giver, taker))

    async def _name(self, edit: ClubEdit, giver: str, taker: str) -> str:
        """One that an organiser gave, or else the one that the club has known for longer."""
        ids = rules.senior_first(edit.roster, giver, taker)
        given = await self._clubs.names.of(edit.club.id, ids)
        [senior] = await self._players.look_up(ids[:1])
        return next((given[id_] for id_ in ids if id_ in given), senior.name)

    async def _preview(self, edit: ClubEdit, giver: str, taker: str) -> MergePreview:
        club = edit.club
        records = await self._records(club, edit.roster)
        name = None if club.generated_names else await self._name(edit, giver, taker)
        return MergePreview(records[giver], records.get(taker), name)

    async def _records(self, club: Club, roster: Roster) -> dict[str, MemberRecord]:
        records = {}
        for member in await self._players.shown(await self._clubs.members(roster), club.id):
            days = await self._dailies.days_played(club.id, member.player)
            events = await self._entries.played_in(club.id, member.player)
            times = [day.finished_at for day in days] + [e.rounds[-1].starts_at for e in events]
            records[member.player] = MemberRecord(
                **asdict(member),
                dailies=len(days),
                tournaments=len(events),
                last_played_at=max(times, default=None),
            )
        return records

    async def moved_at(self, club_id: str, player_id: str) -> int | None:
        """When their membership passed to another player, unless they have joined again."""
        if await self._store.member(club_id, player_id):
            return None
        return await self._handovers.moved_at(club_id, player_id)
