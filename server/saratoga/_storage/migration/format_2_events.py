"""Tournaments and clubs, from format 2 to format 3. Every step can be repeated, in any order."""

import msgspec

from saratoga._clubs.rules.club import size_of
from saratoga._clubs.store.clubs import ClubStore, club_key
from saratoga._platform.deadlines import Deadlines
from saratoga._platform.redis import codec
from saratoga._platform.redis.database import Database, Transaction
from saratoga._players.store import lasting_keys
from saratoga._players.store.players import Players
from saratoga._tournaments.results import keep_champions
from saratoga._tournaments.rules.knockout import upper_half
from saratoga._tournaments.rules.tournament import Field, Tournament
from saratoga._tournaments.store import TournamentEdit, TournamentStore, tournament_key


def _stores(database: Database) -> tuple[Players, TournamentStore, ClubStore]:
    players = Players(database, deadlines := Deadlines(database))
    clubs = ClubStore(database, players, deadlines)
    return players, TournamentStore(database, players, deadlines, 0), clubs


async def _complete_tournament(database: Database, tournament_id: str) -> None:
    """Stores what was worked out at each read: cuts, champions and who is banned."""
    key, (players, stored, clubs) = tournament_key(tournament_id), _stores(database)
    if (text := await database.call("HGET", key, "tournament")) is None:
        return
    old = msgspec.json.decode(text)
    if old.pop("overdue", False):
        old["ending"] = "overdue"
    for round_ in old.get("rounds", ()):
        round_.setdefault("spectator_delay_s", old["terms"]["spectator_delay_s"])
    edit = TournamentEdit(tournament := msgspec.convert(old, Tournament), 0)
    field, tournament.banned_entrants = await stored.field(edit), []
    for player_id in sorted(field.entrants.keys() - field.players.keys()):
        if (await players.account_state(player_id)).exists:
            tournament.banned_entrants.append(player_id)
        else:
            edit.set_entrant(player_id, None)
    _store_cuts(edit, field)
    keep_champions(tournament, field)
    edit.transaction.expect(1, "EXISTS", key)  # It may have just expired.
    edit.transaction.add("HSET", key, "tournament", codec.encode(tournament))
    await database.commit(edit.transaction)
    # A club used to lose track of a tournament that ended unplayed, and so could not erase it.
    if (club := tournament.terms.club) and not await clubs.has_tournament(club, tournament_id):
        if await clubs.read(club, only=[]):
            await clubs.mark_over(club, tournament_id, played=False)
        else:
            await stored.erase(tournament_id)


def _store_cuts(edit: TournamentEdit, field: Field) -> None:
    tournament = edit.tournament
    for round_ in tournament.scored_rounds if tournament.is_knockout else ():
        outcomes = field.outcomes[round_.id]
        if all(outcome.cut for outcome in outcomes):
            continue
        through = {outcome.id for outcome in field.outcomes.get(round_.id + 1, ())}
        if not through:
            through = upper_half([outcome for outcome in outcomes if outcome.id in field.players])
            if not tournament.over:  # Whoever has gone since the cut must cost nobody their place.
                through |= upper_half(outcomes)
        for outcome in outcomes:
            stayed = outcome.id in field.players
            outcome.cut = "through" if outcome.id in through else "out" if stayed else "withdrawn"
        edit.set_outcomes(round_.id, outcomes)


async def _count_members(database: Database, club_id: str) -> None:
    if edit := await _stores(database)[2].read(club_id):
        edit.club.size = size_of(edit.roster)
        await database.call("HSET", club_key(club_id), "club", codec.encode(edit.club))


async def _sort_own_tournaments(database: Database, player_id: str) -> None:
    """A set becomes a sorted set. All start as unfiled, and the list's first reader files them."""
    key = lasting_keys.tournaments(player_id)
    if await database.call("TYPE", key) != "set":
        return
    transaction = Transaction()
    transaction.add("DEL", key)
    ids, expires_at = await database.calls([("SMEMBERS", key), ("PEXPIRETIME", key)])
    for tournament_id in ids:
        transaction.add("ZADD", key, -1, tournament_id)
    if expires_at > 0:
        transaction.add("PEXPIREAT", key, expires_at)
    await database.commit(transaction)


STEPS = {
    "tournament": _complete_tournament,
    "club": _count_members,
    "tournaments-of": _sort_own_tournaments,
}
