"""The points table of a run of rematches."""

from typing import Any

import msgspec

from saratoga._base.errors import Refusal
from saratoga._base.ids import is_id
from saratoga._domain.race import Race
from saratoga._domain.standings import places, series_points, shared_ranks
from saratoga._store import keys
from saratoga._store.driver.database import Database, Transaction
from saratoga._store.players import Players


class _Score(msgspec.Struct):
    points: int
    first: bool
    # Only for the server's bots, which have no account to look up.
    bot_name: tuple[str, str] | None = None


class _Round(msgspec.Struct):
    number: int
    race: str
    game: str
    scores: dict[str, _Score]


def write_round(transaction: Transaction, race: Race, keep_ms: int) -> None:
    assert race.series is not None
    scores = {
        seat.id: _Score(points, place == 1, (seat.name, seat.tag) if seat.pace else None)
        for seat, points, place in zip(race.seats, series_points(race), places(race), strict=True)
        if seat.ghost_of is None
    }
    stored = msgspec.json.encode(_Round(race.round, race.id, race.game, scores)).decode()
    transaction.add("HSET", keys.series(race.series), race.round, stored)
    transaction.add("PEXPIRE", keys.series(race.series), keep_ms)


class Series:
    def __init__(self, database: Database, players: Players) -> None:
        self._database = database
        self._players = players

    async def table(self, series_id: str) -> dict[str, Any]:
        stored = (
            await self._database.call("HVALS", keys.series(series_id)) if is_id(series_id) else []
        )
        if not stored:
            raise Refusal("not_found", "There is no such series. It may have expired.")
        rounds = [msgspec.json.decode(text, type=_Round) for text in stored]
        rounds.sort(key=lambda played: played.number)
        everyone = list({player_id: None for played in rounds for player_id in played.scores})
        standings: list[dict[str, Any]] = []
        for player in await self._players.look_up(everyone):
            by_round = [played.scores.get(player.id) for played in rounds]
            scores = [score for score in by_round if score]
            name, tag = scores[0].bot_name or (player.name, player.tag)
            standings.append(
                {
                    "player": player.id,
                    "name": name,
                    "tag": tag,
                    "bot": player.bot or scores[0].bot_name is not None,
                    "points": sum(score.points for score in scores),
                    "wins": sum(score.first for score in scores),
                    "rounds": [score and score.points for score in by_round],
                }
            )
        ranks = shared_ranks([(-row["points"], -row["wins"]) for row in standings])
        ranked = [{"rank": rank} | row for rank, row in zip(ranks, standings, strict=True)]
        return {
            "id": series_id,
            "game": rounds[0].game,
            "rounds": [played.race for played in rounds],
            "standings": sorted(ranked, key=lambda row: row["rank"]),
        }
