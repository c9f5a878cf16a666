"""Shows a moderator a game whose deal is still secret, unless they could then be ranked on it."""

from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from saratoga._daily.rules import board_name
from saratoga._daily.service import AttemptProposed
from saratoga._daily.store.results import Results
from saratoga._moderation.store import keys
from saratoga._moderation.wire import EvidenceReplay, PlayedGame
from saratoga._platform.errors import Forbidden
from saratoga._platform.redis.database import Database
from saratoga._races.rules.policies import policy_of
from saratoga._races.rules.race import Race
from saratoga._races.rules.secrecy import check_replayable
from saratoga._races.service import Races
from saratoga._races.sittings import Sittings
from saratoga._races.wire.views import race_view

_STILL_PLAYING = "You are playing these cards yourself. Finish or resign your game first."


def _board_of(race: Race) -> str:
    return board_name(race.club or race.game, race.day or "")


@dataclass
class EvidenceReplays:
    _database: Database
    _races: Races
    _sittings: Sittings
    _results: Results

    async def of(self, race: Race, viewer: str) -> EvidenceReplay:
        now, policy = await self._database.now(), policy_of(race)
        finished = [seat for seat in race.seats if not seat.playing]
        # Anyone may still join the arena's round, so its deal waits those few minutes.
        if not (policy.ranked and finished) or race.arena_round:
            check_replayable(race, now)
        elif policy.on_leaderboard:
            if await self.may_yet_play(race, viewer):
                raise Forbidden(
                    "This deal is still open, and you have not played it. Play it first, wait"
                    " until its day closes, or give up your attempt."
                )
        elif not policy.number_is_public(race, now):
            own = await self._sittings.unfinished(viewer)
            if any((each.game, each.deal) == (race.game, race.deal) for each in own):
                raise Forbidden(_STILL_PLAYING)
        view = race_view(race, now)
        view.deal = race.deal
        return EvidenceReplay(view, [await self._game(race, seat.id) for seat in finished])

    async def _game(self, race: Race, seat_id: str) -> PlayedGame:
        log = await self._races.log(race.id, seat_id)
        changes = [(next(run).ms, percent) for percent, run in groupby(log, attrgetter("percent"))]
        return PlayedGame(seat_id, [(each.ms, each.move) for each in log], [(0, 0), *changes])

    async def may_yet_play(self, daily: Race, player_id: str) -> bool:
        """Whether their attempt is still to come. It refuses while that is under way."""
        if not policy_of(daily).on_leaderboard or await self._database.now() >= daily.secret_until:
            return False
        board = _board_of(daily)
        [attempt] = await self._results.attempts(player_id, [board])
        if own := await self._races.find(attempt):
            if not own.over:
                raise Forbidden(_STILL_PLAYING)
            return False
        return not await self._database.call("EXISTS", keys.waiver(player_id, board))

    async def waive(self, daily: Race, player_id: str) -> None:
        left_ms = max(1, daily.secret_until - await self._database.now())
        await self._database.call("SET", keys.waiver(player_id, _board_of(daily)), 1, "PX", left_ms)

    async def refuse_if_waived(self, attempt: AttemptProposed) -> None:
        if await self._database.call("EXISTS", keys.waiver(*attempt)):
            raise Forbidden("You gave up this deal to review a game on it. Tomorrow has another.")
