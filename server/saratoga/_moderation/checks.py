"""Whether a moderator may do an act, and whether there is anything left to do."""

from dataclasses import dataclass

from saratoga._clubs.rules.club import MAX_CLUB_NAME_LENGTH
from saratoga._clubs.store.clubs import ClubStore
from saratoga._moderation.evidence import EvidenceReader
from saratoga._moderation.replays import EvidenceReplays
from saratoga._moderation.rules.acts import OPERATOR, Act, ruling_of, seats_at_stake
from saratoga._moderation.rulings import Rulings
from saratoga._moderation.store.queue import QueueStore
from saratoga._platform.errors import Forbidden, NoSuchRace, NotFound
from saratoga._platform.ids import is_id
from saratoga._players.names.filter import NameFilter
from saratoga._players.store.players import Players
from saratoga._races.rules.policies import policy_of
from saratoga._races.rules.race import Race
from saratoga._tournaments.rules.tournament import MAX_NAME_LENGTH
from saratoga._tournaments.service import Tournaments

_YOUR_OWN = "This concerns you, so another moderator or the operator must deal with it."
_NO_SUCH_PLAYER = "There is no player with that id."


@dataclass
class Checks:
    _queue: QueueStore
    _players: Players
    _names: NameFilter
    _evidence: EvidenceReader
    _rulings: Rulings
    _replays: EvidenceReplays
    _tournaments: Tournaments
    _clubs: ClubStore

    async def is_needed(self, act: Act) -> bool:
        """False if things already stand so, as after a double tap. It fills in the act."""
        act.about = act.target
        match act.action:
            case "reinstate" | "strike":
                return await self._ruling(act)
            case "dismiss":
                return await self._dismissal(act)
            case "waive":
                await self._note_player(act, act.by)
                return await self._replays.may_yet_play(await self._race(act), act.by)
            case "cancel-tournament" | "rename-tournament":
                tournament = (await self._tournaments.read(act.target)).tournament
                act.words.name = tournament.terms.name
                if act.action == "cancel-tournament":
                    return not tournament.over
                return self._is_new_name(act, MAX_NAME_LENGTH)
            case "rename-club" | "delete-club":
                if (club := await self._clubs.club(act.target)) is None:
                    raise NotFound("No club has that id. It may have been deleted.")
                if act.action == "delete-club":
                    return True  # Its name is to go, so the log does not get it.
                act.words.name = club.name
                return self._is_new_name(act, MAX_CLUB_NAME_LENGTH)
        return await self._on_account(act)

    def _is_new_name(self, act: Act, *limit: int) -> bool:
        act.words.new_name = self._names.by_moderator(act.words.new_name, *limit)
        return act.words.new_name != act.words.name

    async def _race(self, act: Act) -> Race:
        if race := await self._rulings.find(act.target):
            return race
        raise NoSuchRace

    async def _note_player(self, act: Act, player_id: str) -> None:
        [player] = await self._players.look_up([player_id])
        act.about = act.player = player_id
        act.words.name = player.name

    async def _ruling(self, act: Act) -> bool:
        race, named = await self._race(act), act.player
        seats = seats_at_stake(race, named)
        concerned = race.seats if policy_of(race).rated else seats
        if any(seat.id == act.by for seat in concerned):
            raise Forbidden(_YOUR_OWN)
        await self._note_player(act, seats[0].id)
        act.player = seats[0].id if len(seats) == 1 else None
        if all(seat.rulings and seat.held == (act.action == "strike") for seat in seats):
            return False
        if act.seen not in (None, ruling_of(seats[0])):
            raise Forbidden("This result has changed since you looked. Look at it again.")
        return True

    async def _dismissal(self, act: Act) -> bool:
        if not is_id(act.target):
            raise NotFound("The queue has no such item.")
        if (item := await self._queue.get(act.target)) is None:
            return False
        evidence = await self._evidence.of_item(item, act.by)
        if evidence.yours:
            raise Forbidden(_YOUR_OWN)
        act.about = item.subject
        if item.player:
            await self._note_player(act, item.player)
        elif item.race:
            act.words.name = f"race {item.race}"
        elif named := evidence.tournament or evidence.club:
            act.words.name = named.name
        return True

    async def _on_account(self, act: Act) -> bool:
        if not is_id(act.target):
            raise NotFound(_NO_SUCH_PLAYER)
        [player] = await self._players.look_up([act.target])
        if not player.tag and act.action != "ban":  # A ban still repays a deleted cheat's victims.
            raise NotFound(_NO_SUCH_PLAYER)
        if player.moderator and act.by != OPERATOR:
            raise Forbidden("Only the operator can act on a moderator's account.")
        act.player, act.words.name = player.id, player.name
        banned = (await self._players.account_state(player.id)).banned
        return {
            "rename": act.action == "rename" and (self._is_new_name(act) or not player.name_locked),
            "allow-rename": player.name_locked,
            "ban": not banned,
            "unban": banned,
            "grant": not player.moderator,
            "revoke": player.moderator,
        }[act.action]
