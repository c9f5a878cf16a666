"""Establishes accounts by their stored games, and readies ratings for limits and refunds."""

from saratoga._daily.store import keys as daily_keys
from saratoga._daily.store.leaderboards import set_row
from saratoga._daily.store.results import Results
from saratoga._history.standing import Standing, is_real
from saratoga._history.store import PastGames
from saratoga._matches.store import keys as match_keys
from saratoga._matches.store.ratings import RatingStore
from saratoga._matches.store.receipts import Receipts
from saratoga._platform.days import DAY_MS
from saratoga._platform.deadlines import Deadlines
from saratoga._platform.redis import codec
from saratoga._platform.redis.database import Database, Transaction
from saratoga._players.store.players import Players
from saratoga._races.rules.race import Race
from saratoga._races.store import keys as race_keys
from saratoga._races.store.races import race_json
from saratoga._storage.migration.format_2 import Step


async def _convert_player(database: Database, player_id: str) -> None:
    players = Players(database, Deadlines(database))
    account = await players.account_state(player_id)
    results = await Results(database, players).all_of(player_id)
    # A daily win can be older than the history.
    days = {result.finished_at // DAY_MS for result in results if result.time_ms is not None}
    async for page in PastGames(database, player_id).pages():
        days |= {(game.started_at + game.ended_ms) // DAY_MS for game in page if is_real(game)}
    transaction = players.transaction_for(player_id)
    established = Standing(database, players).set_days(transaction, player_id, days)
    if account.banned:  # The first server to start then gives the opponents their points back.
        players.note_moderation(transaction, player_id, 0)
    await database.commit(transaction)

    for result in results if established and account.good else ():
        set_row(row := Transaction(), result, shown=result.review == "listed", established=True)
        row.add("DEL", daily_keys.board_stamp(result.board))  # No server has a cache to be told.
        await database.commit(row)
    ratings = RatingStore(database, players)
    for game, skill in (await ratings.of(player_id)).items():
        # Who the opponents were is not known, so earlier matches count in full.
        converted = skill._replace(full_matches=skill.matches)
        await ratings.set_skill(game, player_id, converted, row := Transaction())
        await database.commit(row)


async def _convert_receipt(database: Database, game: str, race_id: str) -> None:
    """Lists it under both its players, for a ban to find."""
    receipts, transaction = Receipts(database), Transaction()
    receipt = await receipts.expect(game, race_id, transaction)
    left_ms = await database.call("PTTL", match_keys.rated(game, race_id))
    if receipt is None or left_ms <= 0:
        return
    stored = await database.call("HGET", race_keys.race(race_id), "race")
    race = codec.decode(race_json(stored), Race) if stored else None
    receipt.steps = {}
    receipt.limits = dict.fromkeys([seat.id for seat in race.seats] if race else receipt.changes)
    for player_id in receipt.limits:
        if (await Players(database, Deadlines(database)).account_state(player_id)).exists:
            ended_at = race.ended_at if race else None
            receipts.add_match(game, player_id, race_id, ended_at or 0, transaction)
    receipts.put(game, race_id, receipt, left_ms, transaction)
    await database.commit(transaction)


PASSES: list[dict[str, Step]] = [{"player": _convert_player, "rated": _convert_receipt}]
