"""Keeps scored seasons in this process, so that a read costs only what has changed."""

from typing import NamedTuple

from cachetools import LRUCache

from saratoga._clubs.rules.season import DayScore, SeasonTotal, score_day, season_totals
from saratoga._clubs.store.seasons import Fingerprint, SeasonStore
from saratoga._daily.rules.results import board_name
from saratoga._platform.tasks import Locks

_SCORES_OF_OVERHEAD = 250  # What a season counts for besides its scores.
_MAX_SCORES = 250_000  # Eight whole months of a full club.


class Scored(NamedTuple):
    fingerprints: dict[str, Fingerprint]
    days: dict[str, dict[str, DayScore]]
    totals: list[SeasonTotal]


_NOTHING = Scored({}, {}, [])


class SeasonCache:
    def __init__(self, seasons: SeasonStore) -> None:
        self._seasons = seasons
        self._scored: LRUCache[str, Scored] = LRUCache(
            _MAX_SCORES, lambda scored: _SCORES_OF_OVERHEAD + sum(map(len, scored.days.values()))
        )
        self._locks = Locks()  # So that a crowd of readers scores a day once.

    async def get(self, club_id: str, month: str, days: list[str]) -> Scored:
        boards, key = [board_name(club_id, day) for day in days], f"{club_id} {month}"
        fingerprints = dict(zip(days, await self._seasons.fingerprints(boards), strict=True))
        async with self._locks[key]:
            scored = self._scored.get(key, _NOTHING)
            if scored.fingerprints != fingerprints:
                scored = self._scored[key] = await self._rescore(club_id, scored, fingerprints)
        return scored

    async def _rescore(
        self, club_id: str, old: Scored, fingerprints: dict[str, Fingerprint]
    ) -> Scored:
        days = {
            day: old.days[day]
            if old.fingerprints.get(day) == fingerprint
            else score_day(await self._seasons.attempts(board_name(club_id, day)))
            for day, fingerprint in fingerprints.items()
        }
        return Scored(fingerprints, days, season_totals(list(days.values())))
