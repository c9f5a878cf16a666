"""Finds a player, race, tournament or club from whatever a moderator pastes or types."""

from contextlib import suppress
from dataclasses import dataclass

from saratoga._clubs.store.clubs import ClubStore
from saratoga._moderation.pasted import pasted_ids, pasted_tag, searchable
from saratoga._moderation.rulings import Rulings
from saratoga._moderation.wire import SearchHit, SearchPage
from saratoga._platform.errors import NotFound
from saratoga._platform.ids import is_id
from saratoga._platform.redis.database import Database
from saratoga._platform.redis.keys import in_bucket, parts_of
from saratoga._platform.tasks import run_all
from saratoga._players.store.players import Players
from saratoga._tournaments.service import Tournaments

_KEYS = in_bucket("*", "[pct][lo][au]*")  # Those of players, clubs and tournaments, and few others.
_BATCHES = 10  # Of about 1,000 keys, in one request.
_ENOUGH = 20
_MOST_IDS = 4


def is_match(typed: str, name: str, tag: str = "") -> bool:
    """By a part of the name, or by the whole tag."""
    return searchable(typed) in searchable(name) or (bool(tag) and tag == pasted_tag(typed))


@dataclass
class Search:
    _database: Database
    _players: Players
    _rulings: Rulings
    _tournaments: Tournaments
    _clubs: ClubStore

    async def by_id(self, id_: str) -> SearchHit | None:
        """Ids are random, so one names only one thing."""
        if not is_id(id_):
            return None
        if race := await self._rulings.find(id_):
            return SearchHit(id_, race.game, "", "race")
        with suppress(NotFound):
            await self._tournaments.read(id_)  # Stores a daily cup that nobody has opened yet.
        return next(iter(await self._named([id_], [id_], [id_])), None)

    async def find(self, typed: str, cursor: tuple[int, int] | None) -> SearchPage:
        """A link or an id is found at once. Names and tags have no index, so each request looks
        through a part of the store, and says where the next should go on.
        """
        if by_id := list(
            filter(None, await run_all(map(self.by_id, pasted_ids(typed)[:_MOST_IDS])))
        ):
            return SearchPage(by_id, None)
        found: list[SearchHit] = []
        for _ in range(_BATCHES):
            if cursor is None or len(found) >= _ENOUGH:
                break
            keys, cursor = await self._database.scan_from(cursor, _KEYS)
            owners = list(map(parts_of, set(keys)))
            ids = ([o[1] for o in owners if o[0] == k] for k in ("player", "tournament", "club"))
            found += [
                each for each in await self._named(*ids) if is_match(typed, each.name, each.tag)
            ]
        wanted = (pasted_tag(typed), searchable(typed))
        found.sort(key=lambda m: (m.tag != wanted[0], searchable(m.name) != wanted[1], m.name))
        return SearchPage(found, cursor and "-".join(map(str, cursor)))

    async def _named(
        self, players: list[str], tournaments: list[str], clubs: list[str]
    ) -> list[SearchHit]:
        found = [
            SearchHit(player.id, player.name, player.tag, "player")
            for player in await self._players.look_up(players)
            if player.tag
        ]
        for id_, edit in (await self._tournaments.stored.read_all(tournaments)).items():
            if edit:
                found.append(SearchHit(id_, edit.tournament.terms.name, "", "tournament"))
        for club in await run_all(map(self._clubs.club, clubs)):
            if club:
                found.append(SearchHit(club.id, club.name, "", "club"))
        return found
