"""What each act of a moderator does, and which items of the queue it answers."""

from dataclasses import dataclass
from functools import partial

from saratoga._clubs.service import Clubs
from saratoga._inbox.rules import Notify
from saratoga._matches.rater import Rater
from saratoga._moderation.replays import EvidenceReplays
from saratoga._moderation.rules.acts import Act, ruling_of, seats_at_stake
from saratoga._moderation.rules.queue import after_act
from saratoga._moderation.rulings import Rulings
from saratoga._moderation.store.queue import QueueStore
from saratoga._platform.bus import Bus
from saratoga._platform.errors import NotFound
from saratoga._players.service import Accounts
from saratoga._players.store.players import Players
from saratoga._races.rules.race import Race
from saratoga._races.service import Races
from saratoga._tournaments.service import Tournaments


@dataclass
class Deeds:
    _queue: QueueStore
    _players: Players
    _accounts: Accounts
    _races: Races
    _rater: Rater
    _rulings: Rulings
    _replays: EvidenceReplays
    _tournaments: Tournaments
    _clubs: Clubs
    _bus: Bus

    async def do(self, act: Act) -> None:
        """For an act that `Checks` has passed. Doing it again changes nothing more."""
        target, name = act.target, act.words.new_name
        match act.action:
            case "reinstate" | "strike":
                counts = act.action == "reinstate"
                await self._rulings.rule_on(target, counts=counts, player_id=act.player)
                if race := await self._rulings.find(target):
                    await self._tell_of_ruling(act, race, act.player, counts=counts)
            case "dismiss":
                await self._dismiss(act)
            case "waive":
                await self._replays.waive(await self._races.get(target), act.by)
            case "rename":
                await self._players.set_trait(target, "name-locked", on=True)
                await self._clubs.names.forget(target)  # It may be one of those that was reported.
                await self._accounts.rename(target, name)
                await self._bus.publish(Notify(target, "renamed", act.id))
            case "allow-rename":
                await self._players.set_trait(target, "name-locked", on=False)
            case "ban":
                await self._ban(target)
            case "unban":
                await self._accounts.unban(target)
                await self._bus.publish(Notify(target, "unbanned", act.id))
            case "grant":
                await self._players.keep(target)  # A moderator need never play.
                await self._players.set_trait(target, "moderator", on=True)
            case "revoke":
                await self._players.set_trait(target, "moderator", on=False)
            case "cancel-tournament":
                await self._tournaments.cancel(target)
            case "rename-tournament":
                await self._tournaments.rename(target, name)
            case "rename-club":
                await self._clubs.rename(target, name)
            case "delete-club":
                await self._clubs.delete(target)
        await self._queue.change_all(target, partial(after_act, act=act))

    async def _tell_of_ruling(
        self, act: Act, race: Race, player_id: str | None, *, counts: bool
    ) -> None:
        kind = "reinstated" if counts else "struck"
        for seat in seats_at_stake(race, player_id):
            await self._bus.publish(Notify(seat.id, kind, act.id, race=race.id, game=race.game))

    async def _dismiss(self, act: Act) -> None:
        """A held result stays off the tables. It is struck, so that its player waits no longer."""
        item = await self._queue.get(act.target)
        race = await self._rulings.find(item.race or "") if item and item.kind == "held" else None
        if item and race and ruling_of(race.seat_of(item.subject)) == "held":
            # First, since the ruling removes the item, and a second attempt would not get here.
            await self._tell_of_ruling(act, race, item.player, counts=False)
            await self._rulings.rule_on(race.id, counts=False, player_id=item.player)
        await self._queue.remove(act.target)

    async def _ban(self, player_id: str) -> None:
        if (await self._players.account_state(player_id)).exists:
            await self._accounts.ban(player_id)
        elif await self._rater.ban_deleted(player_id):
            await self._accounts.carry_out(player_id)
        else:
            raise NotFound("There is no player with that id, and no rated match of one to undo.")
