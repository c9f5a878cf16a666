"""Reading a player's lasting history: their public profile, their races, and the download."""

from collections.abc import AsyncIterator

from msgspec.structs import replace

from saratoga._app.history import HistoryWriter
from saratoga._app.races import Races
from saratoga._base.errors import NotFound
from saratoga._base.ids import is_id
from saratoga._domain.history import PastGame, Totals
from saratoga._domain.policies import policy_of
from saratoga._domain.race import Player
from saratoga._protocol.answers import Rating
from saratoga._protocol.progress import (
    ExportedGame,
    GameStats,
    HeadToHead,
    PastRace,
    PublicProfile,
    RaceHistory,
)
from saratoga._protocol.views import race_view
from saratoga._store import Store

_RACES_ON_PROFILE = 20


class Statistics:
    def __init__(self, store: Store, races: Races, writer: HistoryWriter) -> None:
        self._store = store
        self._races = races
        self._writer = writer
        self._games = writer.games

    async def find_player(self, player_id: str) -> Player:
        players = self._store.players
        if not (is_id(player_id) and (await players.standing(player_id)).good):
            raise NotFound("There is no player with that id.")
        return (await players.look_up([player_id]))[0]

    async def profile(self, player: Player, reader: Player | None) -> PublicProfile:
        store = self._store
        latest = await self.history(player, 0, _RACES_ON_PROFILE, public=True)
        races = await self._races.find_all([race.id for race in latest.races if race.kept])
        totals = await self._games.totals(player.id)
        bests = await store.players.best_times(player.id)
        skills = await store.ratings.of(player.id)
        record = None
        if reader and reader.id != player.id:
            await self._writer.backfill(reader.id)
            record = HeadToHead(*await self._games.record_against(reader.id, player.id))
        now = store.database.estimated_now()
        return PublicProfile(
            player.id,
            player.name,
            player.tag,
            ratings={game: Rating(skill.rating, skill.matches) for game, skill in skills.items()},
            stats={
                game: _stats(totals.get(game, Totals()), bests.get(game))
                for game in sorted({*totals, *bests, *skills})
            },
            # A public race's rematch may be unlisted.
            races=[replace(race_view(race, now), rematch=None, series=None) for race in races],
            head_to_head=record,
        )

    async def history(
        self, player: Player, offset: int, limit: int, *, public: bool
    ) -> RaceHistory:
        await self._writer.backfill(player.id)
        page = await self._games.page(player.id, offset, limit + 1, public=public)
        now = await self._store.database.now()
        shown = [game for game in page[:limit] if not public or now >= game.secret_until]
        rows = list(map(_past_race, shown, await self._games.races_kept(shown)))
        return RaceHistory(rows, offset + limit if len(page) > limit else None)

    async def export(self, player: Player) -> AsyncIterator[ExportedGame]:
        """Newest first, without the games whose number is still secret."""
        await self._writer.backfill(player.id)
        now = await self._store.database.now()
        async for page in self._games.pages(player.id):
            for game, kept in zip(page, await self._games.races_kept(page), strict=True):
                race = await self._races.find(game.race) if kept else None
                if now < game.secret_until or (
                    race and not policy_of(race).number_is_public(race, now)
                ):
                    continue
                log = await self._races.log(race.id, player.id) if race else None
                yield ExportedGame(
                    game.race,
                    game.game,
                    game.deal,
                    game.started_at,
                    game.status,
                    game.time_ms,
                    None if log is None else [(entry.ms, entry.move) for entry in log],
                )


def _stats(totals: Totals, best_ms: int | None) -> GameStats:
    first = [(at, before) for at, before, _ in totals.ratings[:1]]
    return GameStats(
        totals.played,
        totals.won,
        best_ms,
        totals.best_new_ms,
        totals.best_repeated_ms,
        totals.total_ms // totals.timed if totals.timed else None,
        [time_ms for _, time_ms in totals.recent],
        first + [(at, after) for at, _, after in totals.ratings],
    )


def _past_race(game: PastGame, kept: bool) -> PastRace:
    shared = {name: getattr(game, name) for name in PastRace.__struct_fields__[1:-1]}
    return PastRace(id=game.race, **shared, kept=kept)
