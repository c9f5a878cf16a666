"""Reads and writes tournaments. They hold players' ids only, so a rename rewrites none."""

import secrets
from dataclasses import dataclass, field

from msgspec import Struct

from saratoga._platform.deadlines import Deadlines
from saratoga._platform.ids import is_id
from saratoga._platform.redis import codec
from saratoga._platform.redis.database import Command, Database, Transaction, pairs
from saratoga._platform.redis.keys import PREFIX, owned_by
from saratoga._platform.redis.memory import even_if_full
from saratoga._players.rules import Player
from saratoga._players.store import generated_names, keys, lasting_keys
from saratoga._players.store.players import Players
from saratoga._tournaments.rules.tournament import Entrant, Field, Outcome, Tournament

DEADLINE_KIND = "tournament"
PUBLIC = PREFIX + "tournaments"  # sorted set: public tournaments by start, until they end
# A tournament enters a player's or a club's index first. Missing for longer than this, it is gone.
STORED_WITHIN_MS = 60_000


def tournament_key(tournament_id: str) -> str:
    """Hash: `tournament` (JSON), `round:N` (JSON), `stamp`, which differs after every change, and
    `poked`, which is set from a change in a heat until the heats are read. Also a channel.
    """
    return owned_by(tournament_id, DEADLINE_KIND)


def _entrants_key(tournament_id: str) -> str:
    """Hash: player id to their entry (JSON)."""
    return owned_by(tournament_id, "entrants")


def _keys_of(tournament_id: str) -> list[str]:
    return [key(tournament_id) for key in (tournament_key, _entrants_key, generated_names.key)]


def _own_key(player_id: str) -> str:
    """Sorted set: a player's tournaments. The score is minus the time at which one was added,
    until it is filed as over. Then it is the time of its end, or 0 for a club's.
    """
    return lasting_keys.tournaments(player_id)


class _Outcomes(Struct):
    players: list[Outcome]


@dataclass
class TournamentEdit:
    """A tournament as of `now`, and the writes that go with changing it."""

    tournament: Tournament
    now: int
    entrants: int = 0  # Not counting the banned.
    stamp: str | None = None
    poked: str | None = None
    text: str | None = None
    transaction: Transaction = field(default_factory=Transaction)
    entries_changed: bool = False
    _texts: dict[str, str | None] = field(default_factory=dict)  # Of the parts read so far.

    def set_entrant(self, player_id: str, entrant: Entrant | None) -> None:
        key, self.entries_changed = _entrants_key(self.tournament.id), True
        if entrant is None:
            self.transaction.add("HDEL", key, player_id)
            if player_id in self.tournament.banned_entrants:
                self.tournament.banned_entrants.remove(player_id)
        else:
            text = codec.encode(entrant, over=self._texts.get(player_id))
            self.transaction.add("HSET", key, player_id, text)

    def set_outcomes(self, number: int, outcomes: list[Outcome]) -> None:
        name = f"round:{number}"
        text = codec.encode(_Outcomes(outcomes), over=self._texts.get(name))
        self.transaction.add("HSET", tournament_key(self.tournament.id), name, text)

    def mark_changed(self) -> None:
        """Forces a new stamp, when something that it shows but does not store has changed."""
        self.transaction.add("HDEL", tournament_key(self.tournament.id), "stamp")


@dataclass
class TournamentStore:
    _database: Database
    _players: Players
    _deadlines: Deadlines
    _retention_ms: int

    def estimated_now(self) -> int:
        return self._database.estimated_now()

    async def read(self, tournament_id: str) -> TournamentEdit | None:
        if not is_id(tournament_id):
            return None
        return (await self.read_all([tournament_id]))[tournament_id]

    async def read_all(self, ids: list[str]) -> dict[str, TournamentEdit | None]:
        reads: list[Command] = []
        for id_ in ids:
            reads.append(("HMGET", tournament_key(id_), "tournament", "stamp", "poked"))
            reads.append(("HLEN", _entrants_key(id_)))
        replies = await self._database.calls(reads)
        now, found = await self._database.now() if ids else 0, dict.fromkeys(ids)
        for id_, (text, stamp, poked), count in zip(ids, replies[::2], replies[1::2], strict=True):
            if text is not None:
                tournament = codec.decode(text, Tournament)
                entrants = count - len(tournament.banned_entrants)
                found[id_] = TournamentEdit(tournament, now, entrants, stamp, poked, text)
        return found

    async def entrant(self, edit: TournamentEdit, player_id: str) -> Entrant | None:
        text = await self._database.call("HGET", _entrants_key(edit.tournament.id), player_id)
        edit._texts[player_id] = text
        return codec.decode(text, Entrant) if text else None

    async def entrants(self, edit: TournamentEdit) -> dict[str, Entrant]:
        texts = pairs(await self._database.call("HGETALL", _entrants_key(edit.tournament.id)))
        edit._texts |= texts
        return {player_id: codec.decode(text, Entrant) for player_id, text in texts.items()}

    async def staying(self, tournament_id: str, player_ids: list[str]) -> list[str]:
        """Those of the players who have entered, and have not left."""
        key = _entrants_key(tournament_id)
        texts = await self._database.call("HMGET", key, *player_ids) if player_ids else []
        entries = zip(player_ids, texts, strict=True)
        return [id_ for id_, text in entries if text and not codec.decode(text, Entrant).left]

    async def outcomes(self, edit: TournamentEdit, number: int) -> list[Outcome]:
        name = f"round:{number}"
        text = await self._database.call("HGET", tournament_key(edit.tournament.id), name)
        edit._texts[name] = text
        return codec.decode(text, _Outcomes).players if text else []

    async def field(self, edit: TournamentEdit) -> Field:
        """Costs a command for each player, so only a table and a round's start or end use it."""
        entrants = await self.entrants(edit)
        return Field(
            entrants,
            await self.in_good_standing(list(entrants)),
            {r.id: await self.outcomes(edit, r.id) for r in edit.tournament.rounds},
        )

    async def in_good_standing(self, player_ids: list[str]) -> dict[str, Player]:
        records = await self._database.calls(
            [("HMGET", keys.player(id_), "name", "tag", "bot", "banned") for id_ in player_ids]
        )
        return {
            id_: Player(id_, name, tag, bool(bot))
            for id_, (name, tag, bot, banned) in zip(player_ids, records, strict=True)
            if tag and not banned
        }

    async def club_wants_generated_names(self, tournament: Tournament) -> bool:
        return await generated_names.chosen_by(self._database, tournament.terms.club)

    async def write(self, edit: TournamentEdit, *, attended: bool = False) -> bool:
        """False if it has changed since it was read. `attended` clears `poked`."""
        tournament, transaction = edit.tournament, edit.transaction
        key, text = tournament_key(tournament.id), codec.encode(tournament, over=edit.text)
        changed = text != edit.text or bool(transaction.writes)
        if not (changed or attended):
            return True
        transaction.expect(edit.stamp, "HGET", key, "stamp")
        transaction.expect(edit.poked, "HGET", key, "poked")
        if changed:
            transaction.add_first("HSET", key, "tournament", text)
            transaction.add("HSET", key, "stamp", secrets.token_hex(8))
            transaction.announce(key, "")
        if text != edit.text:
            generated_names.choose(transaction, tournament.id, on=tournament.terms.generated_names)
        if attended:
            transaction.add("HDEL", key, "poked")
        deadline = edit.now if edit.poked and not attended else tournament.next_deadline(edit.now)
        self._deadlines.set(transaction, DEADLINE_KIND, tournament.id, deadline)
        if tournament.ended_at is not None and tournament.terms.club is None:
            keep_ms = max(1, tournament.ended_at + self._retention_ms - edit.now)
            for each in _keys_of(tournament.id):
                transaction.add("PEXPIRE", each, keep_ms)
        return await self._database.commit(transaction)

    async def poke(self, tournament_id: str) -> None:
        """Makes its deadline due now, and fails any write that rests on an earlier read."""
        key, transaction = tournament_key(tournament_id), Transaction()
        transaction.expect(1, "EXISTS", key)
        transaction.add("HSET", key, "poked", secrets.token_hex(8))
        now = self._database.estimated_now()
        self._deadlines.set(transaction, DEADLINE_KIND, tournament_id, now)
        await self._database.commit(transaction)

    async def erase(self, tournament_id: str, *, only_if_gone: bool = False) -> None:
        key, transaction = tournament_key(tournament_id), Transaction()
        if only_if_gone:
            transaction.expect(0, "EXISTS", key)
        transaction.add("DEL", *_keys_of(tournament_id))
        self._deadlines.set(transaction, DEADLINE_KIND, tournament_id, None)
        transaction.announce(key, "")
        await self._database.commit(transaction)

    # Indexes. They are not written atomically with a tournament, so readers must check it.

    async def list_publicly(self, tournament_id: str, at: int) -> None:
        await self._database.call("ZADD", PUBLIC, at, tournament_id)

    async def unlist(self, tournament_id: str) -> None:
        await self._database.call("ZREM", PUBLIC, tournament_id)

    async def soonest_public(self, limit: int) -> list[str]:
        return list(await self._database.call("ZRANGE", PUBLIC, 0, limit - 1))

    async def note_player(self, player_id: str, tournament_id: str, keep_ms: int | None) -> bool:
        """With no `keep_ms`, the account stays for good. False if it must be tried again."""
        transaction = self._players.transaction_for(player_id)
        transaction.add("ZADD", _own_key(player_id), -self.estimated_now(), tournament_id)
        transaction.announce(lasting_keys.inbox(player_id), "")  # Their pages then follow it.
        if keep_ms is None:
            self._players.keep_for_good(transaction, player_id)
        else:
            await self._players.follow(transaction, player_id)
            self._players.renew(transaction, player_id, keep_ms)
        noted = await self._database.commit(transaction)
        return noted or not (await self._players.account_state(player_id)).exists

    async def all_of(self, player_id: str) -> list[str]:
        return list(await self._database.call("ZRANGE", _own_key(player_id), 0, -1))

    async def unfiled_of(self, player_id: str) -> dict[str, int]:
        """Those not yet seen to be over, each with the time at which it was added."""
        scored = ("-inf", "(0", "BYSCORE", "WITHSCORES")
        flat = await self._database.call("ZRANGE", _own_key(player_id), *scored)
        return {id_: -int(float(score)) for id_, score in pairs(flat).items()}

    async def past_of(self, player_id: str, offset: int, limit: int) -> tuple[list[str], int]:
        """A page of the filed ones outside clubs, newest first, and their number."""
        key, call = _own_key(player_id), self._database.call
        # They expire oldest first.
        while oldest := await call("ZRANGE", key, 1, "+inf", "BYSCORE", "LIMIT", 0, 1):
            if await call("EXISTS", tournament_key(oldest[0])):
                break
            await self.forget(player_id, oldest[0])
        page = await call("ZRANGE", key, "+inf", 1, "BYSCORE", "REV", "LIMIT", offset, limit)
        return page, await call("ZCOUNT", key, 1, "+inf")

    async def file(self, player_id: str, ended: Tournament) -> None:
        score = 0 if ended.terms.club else ended.ended_at or 0
        with even_if_full():
            await self._database.call("ZADD", _own_key(player_id), "XX", score, ended.id)

    async def forget(self, player_id: str, tournament_id: str) -> None:
        await self._database.call("ZREM", _own_key(player_id), tournament_id)
