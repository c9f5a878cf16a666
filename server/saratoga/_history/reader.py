"""Reading a player's lasting history: their public profile, their races, and the download."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import cast, get_args

from msgspec.structs import replace

from saratoga._daily.wire import DayResult
from saratoga._history.recorder import GameRecorder
from saratoga._history.rules import GHOST, MAX_RIVALS, PastGame, Totals, opponents
from saratoga._history.store import PastGames
from saratoga._history.wire import (
    ExportedGame,
    GameStats,
    HeadToHead,
    Opponent,
    PastRace,
    PublicProfile,
    RaceHistory,
)
from saratoga._matches.store.ratings import RatingStore
from saratoga._matches.wire import Rating
from saratoga._platform.errors import NotFound
from saratoga._platform.ids import is_id
from saratoga._platform.redis.database import Database
from saratoga._players.rules import DELETED_NAME, Player
from saratoga._players.store.players import Players
from saratoga._races.rules.policies import policy_of
from saratoga._races.rules.race import Pace, Race, Seat
from saratoga._races.rules.recordings import bot_seat
from saratoga._races.service import Races
from saratoga._races.wire.views import race_view

_RACES_ON_PROFILE = 20
_AS_STORED = {*PastRace.__struct_fields__} - {"id", "kept", "deal", "club", "opponents"}


@dataclass
class HistoryReader:
    _database: Database
    _players: Players
    _ratings: RatingStore
    _races: Races
    _games: PastGames
    _writer: GameRecorder

    async def find_player(self, player_id: str) -> Player:
        players = self._players
        if not (is_id(player_id) and (await players.account_state(player_id)).good):
            raise NotFound("There is no player with that id.")
        return (await players.look_up([player_id]))[0]

    async def profile(self, player: Player, reader: Player | None) -> PublicProfile:
        latest, _ = await self._page(player, 0, _RACES_ON_PROFILE, public=True)
        races = await self._races.find_all([game.race for game in latest])
        totals = await self._games.totals(player.id)
        bests = await self._players.best_times(player.id)
        skills = await self._ratings.of(player.id)
        record = None
        if reader and reader.id != player.id:
            await self._writer.backfill(reader.id)
            record = HeadToHead(*await self._games.record_against(reader.id, player.id))
        own, now = bool(reader and reader.id == player.id), self._database.estimated_now()
        stats = {
            game: _stats(totals.get(game, Totals()), bests.get(game), own=own)
            for game in sorted({*totals, *bests, *skills})
        }
        return PublicProfile(
            player.id,
            player.name,
            player.tag,
            ratings={game: Rating(skill.rating, skill.matches) for game, skill in skills.items()},
            stats={g: s for g, s in stats.items() if s.played or s.best_ms or g in skills},
            # A public race's rematch may be unlisted.
            races=[replace(race_view(race, now), rematch=None, series=None) for race in races],
            head_to_head=record,
        )

    async def history(
        self, player: Player, offset: int, limit: int, *, public: bool
    ) -> RaceHistory:
        games, next_offset = await self._page(player, offset, limit, public=public)
        races = {race.id: race for race in await self._races.find_all([g.race for g in games])}
        met = {each for game in games if game.race not in races for each in game.opponents}
        players = {p.id: p for p in await self._players.look_up(list(filter(is_id, met)))}
        now, rows = await self._database.now(), []
        for game in games:
            # While it is kept, a race knows more than its row: a crowd, and whose ghost it was.
            race = races.get(game.race)
            if race and (seat := race.find_seat(player.id)):
                named = list(map(_seated_opponent, opponents(race, seat)[:MAX_RIVALS]))
            else:
                named = [_remembered_opponent(each, players) for each in game.opponents]
            rows.append(_past_race(game, race, named, now))
        return RaceHistory(rows, next_offset)

    async def _page(
        self, player: Player, offset: int, limit: int, *, public: bool
    ) -> tuple[list[PastGame], int | None]:
        """The games, and the offset of the next page."""
        await self._writer.backfill(player.id)
        page = await self._games.page(player.id, offset, limit + 1, public=public)
        now = await self._database.now()
        shown = [game for game, _ in page[:limit] if not public or now >= game.secret_until]
        return shown, offset + limit if len(page) > limit else None

    async def unranked_days(
        self, player_id: str, game: str, days: list[str]
    ) -> dict[str, DayResult]:
        await self._writer.backfill(player_id)
        found = await self._games.unranked_days(player_id, game, days)
        return {day: DayResult(*best) for day, best in found.items()}

    async def export(self, player: Player) -> AsyncIterator[ExportedGame]:
        """Newest first, without the games whose number is still secret."""
        await self._writer.backfill(player.id)
        now = await self._database.now()
        async for page in self._games.pages(player.id):
            games = [row.game for row in page]
            for game, kept in zip(games, await self._games.races_kept(games), strict=True):
                race = await self._races.find(game.race) if kept else None
                if _is_secret(game, race, now):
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


def _is_secret(game: PastGame, race: Race | None, now: int) -> bool:
    return now < game.secret_until or bool(race and not policy_of(race).number_is_public(race, now))


def _stats(whole: Totals, best_ms: int | None, *, own: bool) -> GameStats:
    totals = whole if own else whole.outside_clubs or whole
    # Any other best time is older than the history, and so than clubs.
    if best_ms in (whole.best_new_ms, whole.best_repeated_ms) and totals is not whole:
        best_ms = min(filter(None, (totals.best_new_ms, totals.best_repeated_ms)), default=None)
    first = [(at, before) for at, before, _ in whole.ratings[:1]]
    return GameStats(
        totals.played,
        totals.won,
        best_ms,
        totals.best_new_ms,
        totals.best_repeated_ms,
        totals.total_ms // totals.timed if totals.timed else None,
        [time_ms for _, time_ms in totals.recent],
        first + [(at, after) for at, _, after in whole.ratings],
    )


def _seated_opponent(seat: Seat) -> Opponent:
    account = seat.id if seat.tag and not seat.recorded else None
    return Opponent(account, seat.name, seat.tag, seat.bot, seat.ghost_of is not None)


def _remembered_opponent(mention: str, players: dict[str, Player]) -> Opponent:
    if (player := players.get(mention)) and player.tag:
        return Opponent(player.id, player.name, player.tag, player.bot, ghost=False)
    if mention == GHOST:
        return Opponent(None, "A recording", "", bot=True, ghost=True)
    if mention in get_args(Pace):
        return Opponent(None, bot_seat(cast(Pace, mention)).name, "", bot=True, ghost=False)
    return Opponent(None, DELETED_NAME, "", bot=False, ghost=False)


def _past_race(game: PastGame, race: Race | None, named: list[Opponent], now: int) -> PastRace:
    if game.draw and not game.move_count:  # As an earlier release wrote it.
        game = replace(game, draw=False, place=None)
    return PastRace(
        **{name: getattr(game, name) for name in _AS_STORED},
        id=game.race,
        kept=race is not None,
        deal=None if _is_secret(game, race, now) else game.deal,
        club=bool(game.club),
        opponents=named,
    )
