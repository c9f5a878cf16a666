"""Shows what a player has played: their profiles, pages of past games, and the download."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import cast, get_args

from msgspec.structs import replace

from saratoga._daily.rules import streaks
from saratoga._daily.store.results import Results
from saratoga._daily.wire import DayResult
from saratoga._history.rules import BOT, GHOST, MAX_GAMES, MAX_RIVALS, PastGame, Totals, opponents
from saratoga._history.store import PastGames
from saratoga._history.wire import (
    ExportedGame,
    GameStats,
    HeadToHead,
    Opponent,
    PastRace,
    Profile,
    PublicProfile,
    RaceHistory,
)
from saratoga._matches.store.ratings import RatingStore
from saratoga._matches.wire import Rating
from saratoga._platform.days import day_of
from saratoga._platform.errors import NotFound
from saratoga._platform.ids import is_id
from saratoga._platform.redis.database import Database
from saratoga._players.rules import DELETED_NAME, Player
from saratoga._players.store.blocks import Blocks
from saratoga._players.store.players import Players
from saratoga._races.access import Access
from saratoga._races.rules.games import goal_of
from saratoga._races.rules.places import from_score
from saratoga._races.rules.policies import policy_of
from saratoga._races.rules.race import Race
from saratoga._races.rules.recordings import bot_seat
from saratoga._races.rules.seat import Pace, Seat
from saratoga._races.rules.seating import is_unwelcome
from saratoga._races.service import Races
from saratoga._races.sittings import Sittings
from saratoga._races.wire.views import RaceView, race_view
from saratoga_engine import GAMES

_RACES_ON_PROFILE, _RECENT_RACES = 20, 30
_EXPORTED = {*ExportedGame.__struct_fields__} - {"log"}
_AS_STORED = {*PastRace.__struct_fields__} - {"id", "goal", "kept", "deal", "opponents"}


@dataclass
class PastGamesReader:
    _database: Database
    _players: Players
    _blocks: Blocks
    _ratings: RatingStore
    _results: Results
    _races: Races
    _sittings: Sittings
    _access: Access

    async def days_under_way(self, player_id: str, game: str) -> dict[str, str]:
        """For each day, the race in which the player is playing its deal: the ranked one first."""
        races = sorted(
            await self._sittings.unfinished(player_id), key=lambda race: policy_of(race).ranked
        )
        return {
            race.day: race.id
            for race in races
            if race.day and race.game == game and race.started and not (race.club or race.rehearsal)
        }

    async def own_profile(self, player: Player) -> Profile:
        races = await self._sittings.recent(player.id, _RECENT_RACES)
        unfinished = await self._sittings.unfinished(player.id, _RECENT_RACES)
        blocked = await self._blocks.blocked_by(player.id)
        days_won, now = await self._results.days_won(player.id), await self._database.now()
        return Profile(
            player.id,
            player.name,
            player.tag,
            *streaks(days_won, day_of(now)),
            established=player.established,
            moderator=player.moderator,
            name_locked=player.name_locked,
            best_times=await self._players.best_times(player.id),
            ratings=await self._ratings_of(player.id),
            races=await self._own_views(player.id, races, blocked, now),
            unfinished=await self._own_views(player.id, unfinished, blocked, now),
        )

    async def _own_views(
        self, player_id: str, races: list[Race], blocked: set[str], now: int
    ) -> list[RaceView]:
        return [
            race_view(race.seen_by(player_id), now, insider=True)
            for race in await self._access.visible_to(player_id, races)
            if race.find_seat(player_id) and not is_unwelcome(race, player_id, blocked)
        ]

    async def _ratings_of(self, player_id: str) -> dict[str, Rating]:
        skills = await self._ratings.of(player_id)
        return {game: Rating(s.rating, s.matches, s.provisional) for game, s in skills.items()}

    async def find_player(self, player_id: str) -> Player:
        players = self._players
        if not (is_id(player_id) and (await players.account_state(player_id)).good):
            raise NotFound("There is no player with that id.")
        return (await players.look_up([player_id]))[0]

    async def profile(self, player: Player, reader: Player | None) -> PublicProfile:
        games = PastGames(self._database, player.id)
        latest, _ = await self._page(games, 0, _RACES_ON_PROFILE, public=True)
        races = await self._races.find_all([game.race for game in latest])
        totals = await games.all_totals()
        bests = await self._players.best_times(player.id)
        ratings = await self._ratings_of(player.id)
        record = None
        if reader and reader.id != player.id:
            readers_games = PastGames(self._database, reader.id)
            record = HeadToHead(*await readers_games.record_against(player.id))
        own, now = bool(reader and reader.id == player.id), self._database.estimated_now()
        stats = {game: _stats(totals[game], bests.get(game), own=own) for game in sorted(totals)}
        return PublicProfile(
            player.id,
            player.name,
            player.tag,
            established=player.established,
            ratings=ratings,
            stats={g: s for g, s in stats.items() if s.played or s.best_ms or g in ratings},
            # A public race's rematch may be unlisted.
            races=[replace(race_view(race, now), rematch=None, series=None) for race in races],
            head_to_head=record,
        )

    async def page(self, player: Player, offset: int, limit: int, *, public: bool) -> RaceHistory:
        stored = PastGames(self._database, player.id)
        games, next_offset = await self._page(stored, offset, limit, public=public)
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
        self, games: PastGames, offset: int, limit: int, *, public: bool
    ) -> tuple[list[PastGame], int | None]:
        """The games, and the offset of the next page."""
        page = await games.latest(offset, limit + 1, public=public)
        now = await self._database.now()
        known = (game for game in page[:limit] if game.game in GAMES)  # Not a later release's.
        shown = [game for game in known if not public or now >= game.secret_until]
        return shown, offset + limit if len(page) > limit else None

    async def unranked_days(self, player_id: str, game: str, month: str) -> dict[str, DayResult]:
        scores = await PastGames(self._database, player_id).unranked(game, month)
        return {day: DayResult(*from_score(scores[day], goal_of(game))) for day in sorted(scores)}

    async def count(self, player: Player) -> int:
        return min(MAX_GAMES, await PastGames(self._database, player.id).count())

    async def export(self, player: Player) -> AsyncIterator[ExportedGame]:
        """Newest first, without the games whose number is still secret."""
        now = await self._database.now()
        async for page in PastGames(self._database, player.id).pages():
            races = {race.id: race for race in await self._races.find_all([g.race for g in page])}
            for game in page:
                race = races.get(game.race)
                if _is_secret(game, race, now):
                    continue
                log = await self._races.log(race.id, player.id) if race else None
                moves = None if log is None else [(entry.ms, entry.move) for entry in log]
                yield ExportedGame(**{name: getattr(game, name) for name in _EXPORTED}, log=moves)


def _is_secret(game: PastGame, race: Race | None, now: int) -> bool:
    return now < game.secret_until or bool(race and not policy_of(race).number_is_public(race, now))


def _stats(whole: Totals, best_ms: int | None, *, own: bool) -> GameStats:
    totals = whole if own else whole.outside_clubs or whole
    # A best time that no stored game accounts for dates from before clubs, so others may see it.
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
    if mention == BOT:
        return Opponent(None, "A bot", "", bot=True, ghost=False)
    if mention in get_args(Pace):
        return Opponent(None, bot_seat(cast(Pace, mention)).name, "", bot=True, ghost=False)
    return Opponent(None, DELETED_NAME, "", bot=False, ghost=False)


def _past_race(game: PastGame, race: Race | None, named: list[Opponent], now: int) -> PastRace:
    return PastRace(
        **{name: getattr(game, name) for name in _AS_STORED},
        id=game.race,
        goal=goal_of(game.game),
        kept=race is not None,
        deal=None if _is_secret(game, race, now) else game.deal,
        opponents=named,
    )
