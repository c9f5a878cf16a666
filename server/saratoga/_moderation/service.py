"""Carries out moderators' acts, from the console and from `saratoga admin`, and logs them.

An act is checked, stored as under way, done, and then moved to the log. If its process dies in
between, another does it again and logs it. Only one is under way at a time on the whole site, so
the log's order is the order in which things happened.
"""

import asyncio
from dataclasses import dataclass

from saratoga._clubs.rules.club import ClubErased
from saratoga._moderation.checks import Checks
from saratoga._moderation.deeds import Deeds
from saratoga._moderation.rules.acts import OPERATOR, Act, clean_text
from saratoga._moderation.store.log import TAKE_OVER_AFTER_MS, LogStore
from saratoga._moderation.wire import LogEntry, LogPage
from saratoga._platform.errors import Refusal, Unavailable
from saratoga._platform.ids import new_id
from saratoga._platform.logs import log
from saratoga._platform.redis.database import Database
from saratoga._platform.redis.memory import even_if_full
from saratoga._players.rules import AccountChanged
from saratoga._players.store.players import Players

_POLL_S = 0.05


@dataclass
class Moderation:
    _database: Database
    _log: LogStore
    _players: Players
    _checks: Checks
    _deeds: Deeds

    async def perform(self, act: Act) -> bool:
        """False, with nothing logged, if things already stood so. After `Unavailable` the act may
        still be carried out, and is then logged.
        """
        act.words.reason = clean_text(act.words.reason)
        with even_if_full():  # Banning and deleting are how a full Redis is relieved.
            while True:
                stamp = await self._await_turn()
                if not await self._checks.is_needed(act):
                    return False
                act.id, act.at = new_id(), await self._database.now()
                if await self._log.begin(act, stamp):
                    break
            try:
                await self._deeds.do(act)
            except Refusal as refusal:
                if not refusal.temporary:
                    await self._log.end(act, done=False)
                raise
            await self._record(act)
        return True

    async def _await_turn(self) -> str | None:
        while True:
            under_way, stamp = await self._log.state()
            if under_way is None:
                return stamp
            if abs(await self._database.now() - under_way.at) >= TAKE_OVER_AFTER_MS:
                await self._take_over(under_way)
            else:
                await asyncio.sleep(_POLL_S)

    async def finish_abandoned(self, _owner: str = "") -> None:
        with even_if_full():
            await self._await_turn()
            await self._log.end(None, done=False)  # A restore can leave a deadline with no act.

    async def _take_over(self, act: Act) -> None:
        try:
            await self._deeds.do(act)
        except Unavailable:
            raise
        except Refusal:
            pass  # It passed its checks, so its target has gone since, as a deleted club has.
        except Exception:  # noqa: BLE001 - One damaged record must not stop all moderation.
            log.exception("a moderator's act failed", extra={"action": act.action})
            await self._log.end(act, done=False)
            return
        await self._record(act)

    async def _record(self, act: Act) -> None:
        await self._log.end(act, done=True)
        if act.player and not (await self._players.account_state(act.about)).exists:
            await self._log.erase_words(act.about)

    async def follow_account(self, change: AccountChanged) -> None:
        if not change.account.exists:
            await self._log.erase_words(change.player_id)

    async def forget_club(self, erased: ClubErased) -> None:
        await self._log.erase_words(erased.club_id)

    async def log(self, offset: int, limit: int) -> LogPage:
        await self.finish_abandoned()
        acts, total = await self._log.page(offset, limit)
        moderators = await self._players.look_up(list({act.by for act in acts} - {OPERATOR}))
        names = {player.id: player.name for player in moderators} | {OPERATOR: "The operator"}
        entries = [
            LogEntry(
                *(act.at, act.by, act.action, act.target, names[act.by], act.about),
                *(act.words.name, act.words.new_name, act.words.reason),
            )
            for act in acts
        ]
        return LogPage(entries, total)
