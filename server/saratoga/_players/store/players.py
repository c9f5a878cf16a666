"""Accounts: a name, a tag, the hashes of tokens, and best times."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import NamedTuple, get_args

from saratoga._platform.deadlines import Deadlines
from saratoga._platform.errors import BadToken, Forbidden, NotFound
from saratoga._platform.ids import is_id, new_id, tag_for
from saratoga._platform.redis.database import Command, Database, Transaction, pairs
from saratoga._platform.redis.keys import in_bucket
from saratoga._players.names.shown import Person, ShownNames, id_of
from saratoga._players.rules import DELETED_NAME, AccountState, Player, Trait
from saratoga._players.store import club_names, generated_names, keys, lasting_keys, tokens

DEADLINE_KIND, RENAME_DEADLINE_KIND = "player", "rename"
_NEVER = -1  # As PEXPIRETIME says it.
_PLAYER_FIELDS = ("name", "tag", "bot", *get_args(Trait))  # In the order of `Player`.


class BestTime(NamedTuple):
    time_ms: int
    race: str | None


def check_not_banned(banned: bool) -> None:
    if banned:
        raise Forbidden("This account has been banned by a moderator.")


def read_player(player_id: str) -> Command:
    return "HMGET", keys.player(player_id), *_PLAYER_FIELDS


def parse_player(player_id: str, record: list[str | None]) -> Player:
    name, tag, *switches = record
    return Player(player_id, name or DELETED_NAME, tag or "", *map(bool, switches))


class Players:
    def __init__(self, database: Database, timers: Deadlines) -> None:
        self._database = database
        self._deadlines = timers

    async def create(self, name: str, keep_ms: int, *, bot: bool) -> tuple[Player, str]:
        tag = tag_for(await self._database.call("INCR", keys.SERIAL))
        player = Player(new_id(), name, tag, bot)
        token = tokens.new_token(player.id)
        key, transaction = keys.player(player.id), Transaction()
        transaction.add("HSET", key, "name", name, "tag", tag, "token", tokens.digest(token))
        if bot:
            transaction.add("HSET", key, "bot", 1)
        transaction.add("PEXPIRE", key, keep_ms)
        await self._database.commit(transaction)
        return player, token

    async def authenticate(self, token: str) -> Player:
        if not is_id(player_id := tokens.owner_of(token)):
            raise BadToken
        read = (*read_player(player_id), "banned", *tokens.FIELDS)
        *record, banned, first, later = await self._database.call(*read)
        tokens.Tokens(first, later).check(token)
        check_not_banned(bool(banned))
        return parse_player(player_id, record)

    async def recognise(self, token: str | None) -> Player | None:
        """Like `authenticate`, but a bad token gives None. For routes that anyone may read."""
        try:
            return await self.authenticate(token) if token else None
        except (BadToken, Forbidden):
            return None

    async def look_up(self, player_ids: list[str]) -> list[Player]:
        """A deleted account has no tag."""
        records = await self._database.calls(list(map(read_player, player_ids)))
        return list(map(parse_player, player_ids, records))

    async def shown(
        self, people: Sequence[Person], club: str | None, *, generated: bool = False
    ) -> list[Person]:
        """Players or a table's rows, under the names that the club shows.

        `generated` is for a race or a tournament that asks for generated names itself.
        """
        ids, given = [id_of(person) for person in people if person is not None], {}
        if club and ids and not generated:
            reads = [generated_names.read(club), club_names.read(club, ids)]
            generated, names = await self._database.calls(reads)
            given = club_names.parse(ids, names)
        return list(map(ShownNames(generated, given).of, people))

    async def everyone(self) -> AsyncIterator[Player]:
        seen: set[str] = set()
        async for found in self._database.scan(in_bucket("*", "player:*")):
            fresh = {key.rpartition(":")[2] for key in found} - seen
            seen |= fresh
            for player in await self.look_up(list(fresh)):
                if player.tag:
                    yield player

    async def _record(self, player_id: str) -> dict[str, str]:
        if not is_id(player_id):
            return {}
        return pairs(await self._database.call("HGETALL", keys.player(player_id)))

    async def account_state(self, player_id: str) -> AccountState:
        fields = ("tag", "banned", "revision")
        tag, banned, revision = await self._database.call("HMGET", keys.player(player_id), *fields)
        return AccountState(tag is not None, banned is not None, revision)

    def transaction_for(self, player_id: str) -> Transaction:
        """For writes to a player's own keys. It fails if the account has been deleted."""
        transaction = Transaction()
        transaction.expect(1, "HEXISTS", keys.player(player_id), "tag")
        return transaction

    def add_trait(self, to: Transaction, player_id: str, trait: Trait, *, on: bool = True) -> None:
        key = keys.player(player_id)
        to.add(*(("HSET", key, trait, 1) if on else ("HDEL", key, trait)))

    async def set_trait(self, player_id: str, trait: Trait, *, on: bool) -> None:
        transaction = self.transaction_for(player_id)
        self.add_trait(transaction, player_id, trait, on=on)
        if not await self._database.commit(transaction):
            raise NotFound("There is no player with that id.")

    # An account's expiry is changed only here, so that `lasting_keys` never expire before it.
    # Add these to a transaction after its writes, as a key must exist to be given an expiry.

    def keep_for_good(self, transaction: Transaction, player_id: str) -> None:
        """Stops the account from expiring, as it is named in a table that is kept for good."""
        for key in (keys.player(player_id), *lasting_keys.everything(player_id)):
            transaction.add("PERSIST", key)

    async def keep(self, player_id: str) -> None:
        """`keep_for_good`, in a transaction of its own."""
        transaction = self.transaction_for(player_id)
        self.keep_for_good(transaction, player_id)
        await self._database.commit(transaction)

    def renew(self, transaction: Transaction, player_id: str, keep_ms: int) -> None:
        # XX leaves alone what is kept for good.
        for key in (keys.player(player_id), *lasting_keys.everything(player_id)):
            transaction.add("PEXPIRE", key, keep_ms, "XX")

    async def follow(self, transaction: Transaction, player_id: str) -> None:
        """Gives lasting keys the account's expiry. The transaction fails if that changes."""
        expires_at = await self._database.call("PEXPIRETIME", keys.player(player_id))
        self.follow_expiry(transaction, player_id, expires_at)

    def follow_expiry(self, transaction: Transaction, player_id: str, expires_at: int) -> None:
        """`follow`, for a caller that has read the account's PEXPIRETIME."""
        transaction.expect(expires_at, "PEXPIRETIME", keys.player(player_id))
        for key in lasting_keys.everything(player_id):
            if expires_at == _NEVER:
                transaction.add("PERSIST", key)
            else:
                transaction.add("PEXPIREAT", key, expires_at)

    async def best_times(self, player_id: str) -> dict[str, int]:
        return {
            field.removeprefix("best:"): int(time_ms)
            for field, time_ms in (await self._record(player_id)).items()
            if field.startswith("best:")
        }

    async def best_time(self, player_id: str, game: str) -> BestTime | None:
        fields = (f"best:{game}", f"best-race:{game}")
        time_ms, race_id = await self._database.call("HMGET", keys.player(player_id), *fields)
        return None if time_ms is None else BestTime(int(time_ms), race_id)

    def set_best_time(
        self, to: Transaction, player_id: str, game: str, new: BestTime | None, old: BestTime | None
    ) -> None:
        """The transaction fails unless `old` is still the stored one."""
        key, time, race = keys.player(player_id), f"best:{game}", f"best-race:{game}"
        to.expect(old.time_ms if old else None, "HGET", key, time)
        if new is None:
            to.add("HDEL", key, time, race)
        else:
            to.add("HSET", key, time, new.time_ms, race, new.race or "")

    # A rename and an act of moderation each set a deadline, in case the process is cut off.

    async def rename(
        self, player_id: str, name: str, due: int, *, unless_locked: bool = False
    ) -> None:
        transaction = self.transaction_for(player_id)
        if unless_locked:
            transaction.expect(0, "HEXISTS", keys.player(player_id), "name-locked")
        transaction.add("HSET", keys.player(player_id), "name", name)
        self.note_rename(transaction, player_id, due)
        if not await self._database.commit(transaction):
            if (await self.account_state(player_id)).exists:
                raise Forbidden("A moderator has just locked this name.")
            raise NotFound("There is no player with that id.")

    def note_rename(self, transaction: Transaction, player_id: str, due: int) -> None:
        self._deadlines.set(transaction, RENAME_DEADLINE_KIND, player_id, due)

    @asynccontextmanager
    async def announcing_name(self, player_id: str) -> AsyncIterator[None]:
        """Changes the stamp. Afterwards it clears the deadline, unless the name has changed."""
        key, transaction = keys.player(player_id), Transaction()
        transaction.expect(await self._database.call("HGET", key, "name"), "HGET", key, "name")
        self._deadlines.set(transaction, RENAME_DEADLINE_KIND, player_id, None)
        await self._database.call("SET", keys.NAMES_STAMP, new_id())
        yield
        await self._database.commit(transaction)

    async def names_stamp(self) -> str | None:
        """Part of the key of any cache that holds names."""
        stamp: str | None = await self._database.call("GET", keys.NAMES_STAMP)
        return stamp

    async def set_banned(self, player_id: str, due: int, *, banned: bool) -> None:
        await self._moderate(
            player_id, due, ("HSET", "banned", "1") if banned else ("HDEL", "banned")
        )

    async def mark_deleted(self, player_id: str, due: int) -> None:
        await self._moderate(player_id, due, ("HDEL", "name", "tag", *tokens.FIELDS))

    async def _moderate(self, player_id: str, due: int, write: tuple[str, ...]) -> None:
        transaction = self.transaction_for(player_id)
        transaction.add(write[0], keys.player(player_id), *write[1:])
        self.note_moderation(transaction, player_id, due)
        if not (is_id(player_id) and await self._database.commit(transaction)):
            raise NotFound("There is no player with that id.")

    def note_moderation(self, transaction: Transaction, player_id: str, due: int) -> None:
        transaction.add("HINCRBY", keys.player(player_id), "revision", 1)
        self._deadlines.set(transaction, DEADLINE_KIND, player_id, due)

    async def finish_moderation(self, player_id: str, account: AccountState) -> bool:
        """Clears the deadline, and erases a deleted account. False after a later act."""
        transaction = Transaction()
        transaction.expect(account.revision, "HGET", keys.player(player_id), "revision")
        self._deadlines.set(transaction, DEADLINE_KIND, player_id, None)
        if not account.exists:
            transaction.add("DEL", keys.player(player_id))
        return await self._database.commit(transaction)
