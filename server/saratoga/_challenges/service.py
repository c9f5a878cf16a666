"""Sending a challenge, and calling one off."""

from contextlib import suppress
from dataclasses import dataclass

from saratoga._challenges.store import OPEN_MS, OpenChallenges
from saratoga._challenges.wire import NewChallenge, Recording
from saratoga._clubs.service import Clubs
from saratoga._clubs.store.clubs import ClubStore
from saratoga._platform.errors import BadMessage, Forbidden, NoSuchRace, NotFound, RateLimited
from saratoga._platform.ids import is_id
from saratoga._platform.limits import Rate
from saratoga._platform.process import Platform
from saratoga._players.rules import AccountChanged, Player
from saratoga._players.store.blocks import Blocks
from saratoga._players.store.players import Players
from saratoga._races.drafts import Drafts
from saratoga._races.rules import turns
from saratoga._races.rules.policies import Challenge
from saratoga._races.rules.race import UNDEALT, Race, known_game
from saratoga._races.service import Races
from saratoga._races.store.races import Edit
from saratoga_engine import phrase

MAX_OPEN, MAX_OPEN_TO_ONE = 20, 3
OF_A_PLAYER = Rate(20, 1 / 30, "challenges")
OF_A_PAIR = Rate(5, 1 / 120, "challenges to this player")
_GRACE_S = 120  # In a live race, so that a winner does not wait long for someone who has left.
_TRY_AGAIN_S = 600


@dataclass
class Challenges:
    _platform: Platform
    _open: OpenChallenges
    _players: Players
    _blocks: Blocks
    _races: Races
    _drafts: Drafts
    _clubs: Clubs
    _rosters: ClubStore

    async def send(self, caller: Player, wish: NewChallenge) -> str:
        """Two players have one open challenge at a game, so a second tap, or the other's own
        challenge, leads to the same race. Being blocked changes nothing that the caller can see.
        """
        game = known_game(wish.game, BadMessage)
        await self._platform.quotas.spend(OF_A_PLAYER, caller.id)
        opponent = await self._opponent(caller, wish.player.strip().lower())
        blocked = await self._blocks.either_way(caller.id, opponent.id)
        edit = await self._drafts.new(Challenge.kind, game, UNDEALT, 2, caller, opponent)
        draft = edit.race
        draft.open_until, draft.grace_s = edit.now + OPEN_MS, _GRACE_S
        draft.time_limit_s, draft.seats[1].hidden = draft.usual_limit_s, blocked
        draft.inherits_generated_names = wish.generated_names or await self._share_generated_names(
            caller.id, opponent.id
        )
        earlier = await self._races.find(await self._open.id_like(draft))
        if earlier and earlier.over:  # Only in a store that was restored from a backup.
            await self._open.remove(earlier)
        if earlier is None or earlier.over:
            await self._check_allowance(caller, opponent, edit.now)
            draft.id = await self._open.claim_id(draft)
            if await self._races.create(edit):
                return draft.id
        race_id = earlier.id if earlier and not earlier.over else draft.id
        if not blocked:
            await self._races.update(race_id, _show_to_both)
        return race_id

    async def _opponent(self, caller: Player, player_id: str) -> Player:
        if player_id == caller.id:
            raise BadMessage("You cannot challenge yourself.")
        if not (is_id(player_id) and (await self._players.account_state(player_id)).good):
            raise NotFound("There is no player with that id.")
        if player_id in await self._blocks.blocked_by(caller.id):
            raise Forbidden("You have blocked this player. Unblock them in your profile first.")
        [opponent] = await self._players.look_up([player_id])
        return opponent

    async def _share_generated_names(self, one: str, other: str) -> bool:
        for club in await self._clubs.of(one):
            if club.generated_names and await self._rosters.member(club.id, other):
                return True
        return False

    async def _check_allowance(self, caller: Player, opponent: Player, now: int) -> None:
        if opponent.no_challenges:
            raise Forbidden("This player has turned challenges off.")
        if self._platform.limits.enforced:
            opponents = list((await self._open.sent_by(caller.id, now)).values())
            if len(opponents) >= MAX_OPEN:
                words = phrase(
                    "You have {count} open challenges. Finish or withdraw one first.",
                    count=MAX_OPEN,
                )
                raise RateLimited(words, _TRY_AGAIN_S)
            if opponents.count(opponent.id) >= MAX_OPEN_TO_ONE:
                words = phrase(
                    "You have {count} open challenges to this player."
                    " Finish or withdraw one first.",
                    count=MAX_OPEN_TO_ONE,
                )
                raise RateLimited(words, _TRY_AGAIN_S)
        await self._platform.quotas.spend(OF_A_PAIR, f"{caller.id} {opponent.id}")

    async def call_off(self, race_id: str, player_id: str) -> None:
        def change(edit: Edit) -> None:
            turns.call_off(edit.race, edit.race.seat_of(player_id))

        with suppress(NoSuchRace):  # One that nobody has played is deleted.
            await self._races.update(race_id, change)

    async def recording_for(self, race: Race, player_id: str, address: str) -> Recording:
        own = race.seat_of(player_id)
        other = next(seat for seat in race.seats if seat is not own)
        self._platform.limits.spend_on_history(address, other.move_count)
        log = await self._races.log(race.id, other.id)
        progress = [(entry.ms, entry.home, entry.percent) for entry in log]
        return Recording(other.id, race.goal, progress)

    async def follow_account(self, change: AccountChanged) -> None:
        """Withdraws what a banned or deleted player has sent, also where they have played."""
        player_id, account = change
        if not account.good:
            for race_id in await self._open.sent_by(player_id, 0):
                with suppress(Forbidden):  # The other is playing, and may finish.
                    await self.call_off(race_id, player_id)
        if not account.exists:
            await self._open.erase(player_id)


def _show_to_both(edit: Edit) -> None:
    """The block under which it was first sent has been lifted."""
    for seat in edit.race.seats:
        seat.hidden = False
