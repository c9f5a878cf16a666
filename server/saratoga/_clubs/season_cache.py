"""Keeps scored seasons in this process, so that a read costs only what has changed."""

from collections import OrderedDict
from typing import NamedTuple

from saratoga._clubs.rules.season import DayScore, SeasonTotal, score_day, season_totals
from saratoga._clubs.store.seasons import Fingerprint, SeasonStore
from saratoga._daily.rules.results import board_name
from saratoga._platform.tasks import Locks

_MAX_SEASONS = 1000
_MAX_SCORES = 250_000  # Eight whole months of a full club.


class Scored(NamedTuple):
    fingerprints: dict[str, Fingerprint]
    days: dict[str, dict[str, DayScore]]
    totals: list[SeasonTotal]
    size: int


_NOTHING = Scored({}, {}, [], 0)


class SeasonCache:
    def __init__(self, seasons: SeasonStore) -> None:
        self._seasons = seasons
        self._scored: OrderedDict[str, Scored] = OrderedDict()  # Least recently read first.
        self._locks = Locks()  # So that a crowd of readers scores a day once.

    async def get(self, club_id: str, month: str, days: list[str]) -> Scored:
        boards, key = [board_name(club_id, day) for day in days], f"{club_id} {month}"
        fingerprints = dict(zip(days, await self._seasons.fingerprints(boards), strict=True))
        async with self._locks[key]:
            scored = self._scored.pop(key, _NOTHING)
            if scored.fingerprints != fingerprints:
                scored = await self._rescore(club_id, scored, fingerprints)
                self._make_room(scored.size)
            if scored is not _NOTHING:
                self._scored[key] = scored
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
        scores = list(days.values())
        return Scored(fingerprints, days, season_totals(scores), sum(map(len, scores)))

    def _make_room(self, size: int) -> None:
        size += sum(scored.size for scored in self._scored.values())
        while self._scored and (size > _MAX_SCORES or len(self._scored) >= _MAX_SEASONS):
            size -= self._scored.popitem(last=False)[1].size
