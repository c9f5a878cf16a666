"""Clubs: their rosters, their days, their tournaments' ids, and each player's list of them."""

import secrets
from dataclasses import dataclass, field

from saratoga._clubs.rules.club import Club, ClubDay, Member, Roster
from saratoga._platform.deadlines import Deadlines
from saratoga._platform.ids import is_id
from saratoga._platform.redis import codec
from saratoga._platform.redis.database import Database, Transaction, pairs
from saratoga._platform.redis.keys import in_bucket, owned_by
from saratoga._players.store import club_names, generated_names, lasting_keys
from saratoga._players.store.players import Players
from saratoga._races.store import keys

DEADLINE_KIND = "club"
EVERYONE = "*"
SCREEN = "screen"  # Stands where a player's id would, in a token and on the channel.
_CLUB = "club"


def club_key(club_id: str) -> str:
    """Hash: `club` (JSON), and each member's id to their place in it (JSON).

    It is also a channel, which carries the id of whoever has lost access, or `EVERYONE`.
    """
    return owned_by(club_id, DEADLINE_KIND)


def _days(club_id: str) -> str:
    """Hash: each day that a member has opened, to its terms (JSON)."""
    return owned_by(club_id, "club-days")


def titles_key(club_id: str) -> str:
    """Hash: see `seasons.py`."""
    return owned_by(club_id, "club-titles")


def _tournaments(club_id: str) -> str:
    """Sorted set: the ids of the club's tournaments, by when they were made."""
    return owned_by(club_id, "club-tournaments")


def _upcoming(club_id: str) -> str:
    """Sorted set: those of them that have not been seen to be over."""
    return owned_by(club_id, "club-upcoming")


def _unplayed(club_id: str) -> str:
    """Set: the tournaments that ended before they began. They are listed only to be erased."""
    return owned_by(club_id, "club-unplayed")


def _screens(club_id: str) -> str:
    """Hash: a tournament's id to the secret with which a screen may watch it."""
    return owned_by(club_id, "club-screens")


def news_key(club_id: str) -> str:
    """String: counts the changes to what the club's pages show. Also a channel."""
    return owned_by(club_id, "club-news")


def notices_key(club_id: str) -> str:
    """Hash: a tournament's id to its `EventNotice` (JSON). Also a channel."""
    return owned_by(club_id, "club-notices")


def requests_key(club_id: str) -> str:
    """Hash: each guest's id to their `JoinRequest` (JSON). Also a channel."""
    return owned_by(club_id, "club-requests")


def add_news(transaction: Transaction, club_id: str) -> None:
    transaction.add("INCR", news_key(club_id))
    transaction.announce(news_key(club_id), "")


def _clubs_of(player_id: str) -> str:
    """Set: the player's clubs. After a crash it may name one too many, but never one too few."""
    return owned_by(player_id, "clubs-of")


@dataclass
class ClubEdit:
    """A club and some or all of its roster as they were read, to be changed and written back."""

    club: Club
    roster: Roster
    now: int
    whole: bool = True
    stored: dict[str, str] = field(default_factory=dict)
    roster_before: Roster = field(default_factory=dict)
    names: dict[str, str | None] = field(default_factory=dict)  # See `ClubNames.give`.
    transaction: Transaction = field(default_factory=Transaction)  # For the club's other keys.

    @property
    def with_new_role(self) -> list[str]:
        before = self.roster_before
        stayed = before.keys() & self.roster.keys()
        return [id_ for id_ in stayed if before[id_].organiser != self.roster[id_].organiser]

    @property
    def departed(self) -> list[str]:
        return [player_id for player_id in self.roster_before if player_id not in self.roster]


@dataclass
class ClubStore:
    _database: Database
    _players: Players
    _deadlines: Deadlines

    async def club(self, club_id: str) -> Club | None:
        """None also for one that is being deleted."""
        text = is_id(club_id) and await self._database.call("HGET", club_key(club_id), _CLUB)
        club = codec.decode(text, Club) if text else None
        return None if club is None or club.deleted else club

    async def member(self, club_id: str, player_id: str) -> Member | None:
        if not (is_id(club_id) and is_id(player_id)):
            return None
        text = await self._database.call("HGET", club_key(club_id), player_id)
        return codec.decode(text, Member) if text else None

    async def read(self, club_id: str, only: list[str] | None = None) -> ClubEdit | None:
        """With those of the players `only` who are members, or else with its whole roster."""
        if not is_id(club_id):
            return None
        if only is None:
            stored = pairs(await self._database.call("HGETALL", club_key(club_id)))
        else:
            names = [_CLUB, *filter(is_id, only)]
            texts = await self._database.call("HMGET", club_key(club_id), *names)
            stored = {name: text for name, text in zip(names, texts, strict=True) if text}
        if not stored:
            return None
        roster = {key: codec.decode(text, Member) for key, text in stored.items() if is_id(key)}
        club, now = codec.decode(stored[_CLUB], Club), await self._database.now()
        return ClubEdit(club, roster, now, only is None, stored, dict(roster))

    async def write(self, edit: ClubEdit, deadline: int | None) -> bool:
        """False if anybody has written the club since it was read."""
        club, key, transaction = edit.club, club_key(edit.club.id), edit.transaction
        club.version += 1
        transaction.expect(edit.stored.get(_CLUB), "HGET", key, _CLUB)
        transaction.add("HSET", key, _CLUB, codec.encode(club, over=edit.stored.get(_CLUB)))
        for player_id, member in edit.roster.items():
            if member != edit.roster_before.get(player_id):
                text = codec.encode(member, over=edit.stored.get(player_id))
                transaction.add("HSET", key, player_id, text)
                if member.banned:
                    transaction.announce(key, player_id)
        if departed := edit.departed:
            transaction.add("HDEL", key, *departed)
            transaction.add("HDEL", requests_key(club.id), *departed)
            transaction.announce(key, EVERYONE if club.deleted else departed[0])
        if edit.roster.keys() - edit.roster_before.keys():  # A guest may have found the invite.
            transaction.announce(requests_key(club.id), "")
        if any(edit.roster_before[player_id].organiser for player_id in departed):
            # A departing organiser may know the screens' secrets, and could go on watching.
            transaction.add("DEL", _screens(club.id))
            transaction.announce(key, SCREEN)
        generated_names.choose(transaction, club.id, on=club.generated_names)
        for player_id, name in edit.names.items():
            club_names.give(transaction, club.id, player_id, name)
        if day := club.last_opened:
            transaction.add("HSETNX", _days(club.id), day.day, codec.encode(day))
        add_news(transaction, club.id)
        self._deadlines.set(transaction, DEADLINE_KIND, club.id, deadline)
        return await self._database.commit(transaction)

    async def announce_role(self, player_id: str) -> None:
        """Has their open pages follow what an organiser's do, or stop."""
        transaction = Transaction()
        transaction.announce(lasting_keys.inbox(player_id), "")
        await self._database.commit(transaction)

    async def erase(self, club_id: str) -> None:
        for player_id in await self._database.call("HKEYS", club_names.key(club_id)):
            await self._database.call("SREM", club_names.given_to(player_id), club_id)
        lists = (_tournaments, _upcoming, _unplayed, news_key, notices_key, requests_key)
        names = (generated_names.key, club_names.key)
        owned = (club_key, _days, titles_key, *lists, _screens, keys.daily, *names)
        transaction = Transaction()
        transaction.add("DEL", *(key(club_id) for key in owned))
        self._deadlines.set(transaction, DEADLINE_KIND, club_id, None)
        await self._database.commit(transaction)

    async def every_id(self) -> set[str]:
        pattern = in_bucket("*", f"{DEADLINE_KIND}:*")
        return {
            key.rpartition(":")[2] async for found in self._database.scan(pattern) for key in found
        }

    # Days.

    async def opened(self, club_id: str, days: list[str]) -> list[ClubDay]:
        """Those of the days that a member has opened."""
        stored = await self._database.call("HMGET", _days(club_id), *days)
        return [codec.decode(text, ClubDay) for text in stored if text]

    async def opened_days(self, club_id: str) -> list[str]:
        return sorted(await self._database.call("HKEYS", _days(club_id)))

    # A player's list.

    async def clubs_of(self, player_id: str) -> list[str]:
        return sorted(await self._database.call("SMEMBERS", _clubs_of(player_id)))

    async def list_for(self, player_id: str, club_id: str) -> bool:
        """False if the account has been deleted."""
        transaction = self._players.transaction_for(player_id)
        transaction.add("SADD", _clubs_of(player_id), club_id)
        transaction.announce(lasting_keys.inbox(player_id), "")
        self._players.keep_for_good(transaction, player_id)
        return await self._database.commit(transaction)

    async def unlist_for(self, player_id: str, club_id: str) -> None:
        transaction = Transaction()
        transaction.add("SREM", _clubs_of(player_id), club_id)
        transaction.announce(lasting_keys.inbox(player_id), "")
        await self._database.commit(transaction)
        if await self.member(club_id, player_id):  # They have joined again meanwhile.
            await self.list_for(player_id, club_id)

    # Tournaments.

    async def add_tournament(self, club_id: str, tournament_id: str, now: int) -> None:
        transaction = transaction_for(club_id)
        for key in (_tournaments(club_id), _upcoming(club_id)):
            transaction.add("ZADD", key, "NX", now, tournament_id)
        await self._database.commit(transaction)

    async def has_tournament(self, club_id: str, tournament_id: str) -> bool:
        return await self._database.call("ZSCORE", _tournaments(club_id), tournament_id) is not None

    async def tournaments(self, club_id: str) -> list[str]:
        """Newest first."""
        return list(await self._database.call("ZREVRANGE", _tournaments(club_id), 0, -1))

    async def past(
        self, club_id: str, upcoming: list[str], offset: int, limit: int
    ) -> tuple[list[str], int]:
        """A page of `tournaments` without the `upcoming`, and how many there are."""
        key = _tournaments(club_id)
        reads = [("ZREVRANK", key, tournament_id) for tournament_id in upcoming]
        count, *found = await self._database.calls([("ZCARD", key), *reads])
        ranks = sorted(rank for rank in found if rank is not None)
        for rank in ranks:
            offset += rank <= offset
        ids = await self._database.call("ZREVRANGE", key, offset, offset + limit + len(ranks))
        return [id_ for id_ in ids if id_ not in upcoming][:limit], count - len(ranks)

    async def upcoming(self, club_id: str) -> dict[str, int]:
        """Each id with the time at which it was made."""
        flat = await self._database.call("ZRANGE", _upcoming(club_id), 0, -1, "WITHSCORES")
        return {tournament_id: int(float(at)) for tournament_id, at in pairs(flat).items()}

    async def unplayed(self, club_id: str) -> list[str]:
        return list(await self._database.call("SMEMBERS", _unplayed(club_id)))

    async def mark_over(self, club_id: str, tournament_id: str, *, played: bool) -> None:
        transaction = transaction_for(club_id)
        transaction.add("ZREM", _upcoming(club_id), tournament_id)
        if not played:
            transaction.add("ZREM", _tournaments(club_id), tournament_id)
            transaction.add("SADD", _unplayed(club_id), tournament_id)
        await self._database.commit(transaction)

    # Screens.

    async def screen_secret(self, club_id: str, tournament_id: str) -> str | None:
        secret: str | None = await self._database.call("HGET", _screens(club_id), tournament_id)
        return secret

    async def add_screen(self, club_id: str, tournament_id: str) -> None:
        transaction = transaction_for(club_id)
        transaction.add("HSETNX", _screens(club_id), tournament_id, secrets.token_hex(16))
        await self._database.commit(transaction)

    async def revoke_screen(self, club_id: str, tournament_id: str) -> None:
        transaction = Transaction()
        transaction.add("HDEL", _screens(club_id), tournament_id)
        transaction.announce(club_key(club_id), SCREEN)
        await self._database.commit(transaction)


def transaction_for(club_id: str) -> Transaction:
    """For writes to a club's other keys. It fails once the club has been erased."""
    transaction = Transaction()
    transaction.expect(1, "EXISTS", club_key(club_id))
    return transaction
