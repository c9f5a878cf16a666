"""A player's finished games and what they add up to, in one hash that lasts as long as the account.

Redis spends about 100 bytes on each member of a large collection, so games are kept in pages and
rivals in groups. Every field but `version`, which counts the writes, is compressed JSON:

    head                  the list of `_Page`s on one line, and then the newest page
    page:START            any other page: a `PastGame` on each line, oldest first
    totals:GAME           `Totals`
    rivals:GROUP          a rival's id to the races won, drawn and lost against them
    unranked:GAME:MONTH   a day to the score of the best unranked game on its deal
    receipts:GROUP        an offline game's id to when its device says that it ended
"""

from bisect import bisect_left, bisect_right, insort
from collections.abc import AsyncIterator, Iterable, Sequence
from math import inf
from typing import Any, Literal, get_args

import msgspec
from msgspec import Struct

from saratoga._history import rules
from saratoga._history.rules import Outcome, PastGame, Totals
from saratoga._platform.redis import codec, keys
from saratoga._platform.redis.database import Command, Database, Transaction
from saratoga._platform.redis.packing import compress, decompress
from saratoga._players.store import lasting_keys
from saratoga_engine import GAMES

PAGE_SIZE = 32
_RIVAL_GROUPS = 16
_RECEIPT_GROUPS, _RECEIPTS_PER_GROUP = 32, 256


class _Page(Struct, array_like=True):
    """Holds the games from `start` to the next page's. Those that come late may overfill it.

    At twice its size it is split, so a reader whose list of pages is outdated reads that again.
    """

    start: int
    games: int = 0
    public: int = 0

    @property
    def field(self) -> str:
        return f"page:{self.start}"


def _game(line: str) -> PastGame:
    return codec.decode(line, PastGame)


def _order(line: str) -> tuple[int, str]:
    game = _game(line)
    return game.started_at, game.race


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _rivals_field(rival_id: str) -> str:
    return f"rivals:{keys.bucket_of(rival_id) % _RIVAL_GROUPS}"


class PastGames:
    """One player's, for one request. Changes stay in memory until `write_in` a transaction."""

    def __init__(self, database: Database, player_id: str) -> None:
        self.player_id = player_id
        self._database = database
        self._key = lasting_keys.past_games(player_id)
        self._version: str | None = None  # As of the first read.
        self._outdated = False  # Another has written since.
        self._read: dict[str, str] = {}
        self._changed: dict[str, str] = {}  # An empty text deletes its field.
        self._pages: list[_Page] | None = None
        self._totals: dict[str, Totals] = {}

    async def _fetch(self, fields: list[str], also: Sequence[Command] = ()) -> list[Any]:
        read = ("HMGET", self._key, "version", *fields)
        (version, *found), *replies = await self._database.calls([read, *also])
        self._version = self._version if self._read else version
        self._outdated = version != self._version
        self._read.update(zip(fields, map(decompress, found), strict=True))
        return replies

    async def _texts(self, *fields: str) -> list[str]:
        if unread := [f for f in fields if f not in self._read and f not in self._changed]:
            await self._fetch(unread)
        return [self._changed.get(field, self._read.get(field, "")) for field in fields]

    async def preload(self, game: str, rivals: Iterable[str], also: list[Command]) -> list[Any]:
        """Reads what a new game changes in one round trip, and returns the replies to `also`."""
        return await self._fetch(["head", f"totals:{game}", *map(_rivals_field, rivals)], also)

    def write_in(self, transaction: Transaction) -> bool:
        """False if nothing has changed. The transaction fails if another has written meanwhile."""
        if self._pages and any(field.startswith("page:") for field in self._changed):
            newest = self._changed.pop(self._pages[-1].field, self._read.get(self._pages[-1].field))
            self._changed["head"] = f"{_json(self._pages)}\n{newest}"
        for game, totals in self._totals.items():
            before = self._read[field := f"totals:{game}"] or "{}"
            if (text := codec.encode(totals, over=before)) != before:
                self._changed[field] = text
        transaction.expect(self._version, "HGET", self._key, "version")
        if self._changed:
            transaction.add("HINCRBY", self._key, "version", 1)
        for field, text in self._changed.items():
            if text:
                transaction.add("HSET", self._key, field, compress(text))
            else:
                transaction.add("HDEL", self._key, field)
        return bool(self._changed)

    # The games.

    async def _index(self) -> list[_Page]:
        if self._pages is None:
            index, _, newest = (await self._texts("head"))[0].partition("\n")
            self._pages = msgspec.json.decode(index or "[[0]]", type=list[_Page])
            self._read[self._pages[-1].field] = newest
        return self._pages

    async def _page_at(self, started_at: int) -> tuple[_Page, list[str]]:
        pages = await self._index()
        page = pages[bisect_right(pages, started_at, lo=1, key=lambda page: page.start) - 1]
        return page, (await self._texts(page.field))[0].splitlines()

    def _set_page(self, page: _Page, lines: list[str], public_change: int) -> None:
        page.games, page.public = len(lines), page.public + public_change
        self._changed[page.field] = "\n".join(lines)

    async def count(self) -> int:
        return sum(page.games for page in await self._index())

    async def latest(self, offset: int, limit: int, *, public: bool) -> list[PastGame]:
        """Newest first."""
        fields: list[str] = []
        asked, covered = offset, 0
        for page in reversed(await self._index()):
            size = page.public if public else page.games
            if not fields and offset >= size:
                offset -= size
            elif size and covered < offset + limit:
                fields.append(page.field)
                covered += size
        texts = await self._texts(*fields)
        if self._outdated:
            return await self._afresh().latest(asked, limit, public=public)
        lines = (line for text in texts for line in text.splitlines()[::-1])
        return [game for game in map(_game, lines) if game.public or not public][offset:][:limit]

    async def pages(self) -> AsyncIterator[list[PastGame]]:
        """Every game once, newest first, with one page in memory at a time."""
        games, before = self, inf
        while True:
            pages = await games._index()
            page = pages[bisect_left(pages, before, lo=1, key=lambda page: page.start) - 1]
            [text] = await games._texts(page.field)
            if games._outdated:
                games = self._afresh()
                continue
            if page is not pages[-1]:
                games._read.pop(page.field, None)
            yield [g for g in map(_game, text.splitlines()[::-1]) if g.started_at < before]
            if page is pages[0]:
                return
            before = page.start

    def _afresh(self) -> "PastGames":
        return PastGames(self._database, self.player_id)

    async def has_game_at(self, started_at: int) -> bool:
        _, lines = await self._page_at(started_at)
        return any(_game(line).started_at == started_at for line in lines)

    async def find(self, race_id: str, started_at: int) -> PastGame | None:
        _, lines = await self._page_at(started_at)
        return next((_game(line) for line in lines if line.startswith(f'["{race_id}"')), None)

    async def add(self, game: PastGame) -> None:
        pages, (page, lines) = await self._index(), await self._page_at(game.started_at)
        is_full = page is pages[-1] and len(lines) >= PAGE_SIZE
        if is_full and game.started_at > _game(lines[-1]).started_at:
            self._set_page(page, lines, 0)  # It leaves the head.
            page, lines = _Page(game.started_at), []
            pages.append(page)
        insort(lines, codec.encode(game), key=_order)
        self._set_page(page, lines, game.public)
        if len(lines) >= 2 * PAGE_SIZE:
            self._split(pages, page, lines)

    def _split(self, pages: list[_Page], page: _Page, lines: list[str]) -> None:
        games = list(map(_game, lines))
        starts = [game.started_at for game in games]
        cut = bisect_left(starts, start := starts[len(starts) // 2])
        # The first page also takes games from before its own start.
        if cut and start != page.start:
            public = sum(game.public for game in games[cut:])
            pages.insert(pages.index(page) + 1, later := _Page(start))
            self._set_page(page, lines[:cut], -public)
            self._set_page(later, lines[cut:], public)

    async def remove(self, game: PastGame) -> None:
        page, lines = await self._page_at(game.started_at)
        others = [line for line in lines if not line.startswith(f'["{game.race}"')]
        self._set_page(page, others, -game.public)

    async def drop_oldest(self) -> None:
        """A page goes once the others hold `MAX_GAMES`."""
        pages = await self._index()
        if await self.count() - pages[0].games >= rules.MAX_GAMES:
            self._set_page(pages.pop(0), [], 0)

    async def take_receipt(self, race_id: str, at: int) -> Literal["new", "known", "forgotten"]:
        """A full group forgets its earliest, and can then vouch for no game as early as that."""
        field = f"receipts:{keys.bucket_of(race_id) % _RECEIPT_GROUPS}"
        group = msgspec.json.decode((await self._texts(field))[0] or "{}", type=dict[str, int])
        if race_id in group:
            return "known"
        if len(group) >= _RECEIPTS_PER_GROUP and group.pop(min(group, key=group.__getitem__)) >= at:
            return "forgotten"
        self._changed[field] = _json(group | {race_id: at})
        return "new"

    # What they add up to.

    async def totals(self, game: str) -> Totals:
        """What the caller changes in it is written too."""
        if game not in self._totals:
            [text] = await self._texts(f"totals:{game}")
            self._totals[game] = codec.decode(text or "{}", Totals)
        return self._totals[game]

    async def all_totals(self) -> dict[str, Totals]:
        texts = await self._texts(*(f"totals:{game}" for game in GAMES))
        return {g: codec.decode(text or "{}", Totals) for g, text in zip(GAMES, texts, strict=True)}

    async def _rivals(self, *fields: str) -> list[dict[str, list[int]]]:
        return [msgspec.json.decode(text or "{}") for text in await self._texts(*fields)]

    async def rivals(self) -> list[str]:
        groups = await self._rivals(*(f"rivals:{n}" for n in range(_RIVAL_GROUPS)))
        return [rival_id for group in groups for rival_id in group]

    async def record_against(self, rival_id: str) -> list[int]:
        """Races won, drawn and lost."""
        [group] = await self._rivals(_rivals_field(rival_id))
        return group.get(rival_id, [0, 0, 0])

    async def count_outcomes(self, counts: dict[tuple[str, Outcome], int]) -> None:
        """Adds to the number of races with each rival and outcome."""
        fields = {_rivals_field(rival_id) for rival_id, _ in counts}
        groups = dict(zip(fields, await self._rivals(*fields), strict=True))
        for (rival_id, outcome), count in counts.items():
            record = groups[_rivals_field(rival_id)].setdefault(rival_id, [0, 0, 0])
            record[get_args(Outcome).index(outcome)] += count
        self._changed |= {field: _json(group) for field, group in groups.items()}

    async def forget_rival(self, rival_id: str) -> None:
        [group] = await self._rivals(field := _rivals_field(rival_id))
        if group.pop(rival_id, None):
            self._changed[field] = _json(group)

    async def unranked(self, game: str, month: str) -> dict[str, int]:
        [text] = await self._texts(f"unranked:{game}:{month}")
        return msgspec.json.decode(text or "{}", type=dict[str, int])

    async def offer_unranked(self, game: str, day: str, score: int) -> None:
        scores = await self.unranked(game, month := day[:7])
        scores[day] = min(score, scores.get(day, score))
        self._changed[f"unranked:{game}:{month}"] = _json(scores)
