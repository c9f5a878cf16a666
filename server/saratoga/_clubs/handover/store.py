"""A club's codes, the handover that is under way, and whose memberships have lately moved."""

from dataclasses import dataclass

from saratoga._clubs.handover.rules import Handover, MoveCode
from saratoga._clubs.store.clubs import ClubEdit
from saratoga._platform.days import DAY_MS
from saratoga._platform.deadlines import Deadlines
from saratoga._platform.ids import is_id
from saratoga._platform.redis import codec
from saratoga._platform.redis.database import Database, Transaction
from saratoga._platform.redis.keys import owned_by

DEADLINE_KIND = "handover"
_SWEEP_AFTER_MS = 5000  # Another process joins in on a handover that is not finished by then.
_TOLD_FOR_MS = 30 * DAY_MS


def _pending(club_id: str) -> str:
    """String: the `Handover` (JSON) that is under way. A club has one at a time."""
    return owned_by(club_id, "club-handover")


def _code(club_id: str, member_id: str) -> str:
    """String: the member's one `MoveCode` (JSON), until it expires."""
    return owned_by(club_id, "club-code", member_id)


def _moved(club_id: str) -> str:
    """Sorted set: the players whose membership has passed to another, by when."""
    return owned_by(club_id, "club-moved")


@dataclass
class HandoverStore:
    _database: Database
    _deadlines: Deadlines

    async def code(self, club_id: str, member_id: str) -> MoveCode | None:
        text = await self._database.call("GET", _code(club_id, member_id))
        return codec.decode(text, MoveCode) if text else None

    def set_code(self, edit: ClubEdit, member_id: str, code: MoveCode | None) -> None:
        """Written with the roster, so a use conflicts with another use, or with a demotion."""
        key = _code(edit.club.id, member_id)
        if code is None:
            edit.transaction.add("DEL", key)
        else:
            edit.transaction.add("SET", key, codec.encode(code), "PX", code.expires_at - edit.now)

    async def pending(self, club_id: str) -> Handover | None:
        text = is_id(club_id) and await self._database.call("GET", _pending(club_id))
        return codec.decode(text, Handover) if text else None

    def begin(self, edit: ClubEdit, handover: Handover) -> None:
        club_id, transaction = edit.club.id, edit.transaction
        transaction.add("SET", _pending(club_id), codec.encode(handover))
        self._deadlines.set(transaction, DEADLINE_KIND, club_id, edit.now + _SWEEP_AFTER_MS)
        transaction.add("ZADD", _moved(club_id), edit.now, handover.giver)
        transaction.add("ZREM", _moved(club_id), handover.taker)
        transaction.add("ZREMRANGEBYSCORE", _moved(club_id), 0, edit.now - _TOLD_FOR_MS)
        transaction.add("PEXPIRE", _moved(club_id), _TOLD_FOR_MS)

    async def end(self, club_id: str, handover: Handover | None) -> None:
        """Unless another has begun."""
        text = await self._database.call("GET", _pending(club_id))
        if (codec.decode(text, Handover) if text else None) == handover:
            transaction = Transaction()
            transaction.expect(text, "GET", _pending(club_id))
            transaction.add("DEL", _pending(club_id))
            self._deadlines.set(transaction, DEADLINE_KIND, club_id, None)
            await self._database.commit(transaction)

    async def moved_at(self, club_id: str, player_id: str) -> int | None:
        score = await self._database.call("ZSCORE", _moved(club_id), player_id)
        return None if score is None else int(float(score))

    async def forget_move(self, club_id: str, player_id: str) -> None:
        await self._database.call("ZREM", _moved(club_id), player_id)

    async def erase(self, club_id: str) -> None:
        """Its codes expire, and its deadline clears itself."""
        await self._database.call("DEL", _pending(club_id), _moved(club_id))
