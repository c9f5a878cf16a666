"""A club with a long past, written straight to the store: playing it out would take hours."""

from random import Random
from typing import NamedTuple

from saratoga._clubs.rules.club import Club, Member
from saratoga._clubs.store.clubs import ClubEdit, ClubStore
from saratoga._platform.days import DAY_MS
from saratoga._platform.deadlines import Deadlines
from saratoga._platform.ids import new_id
from saratoga._platform.redis.database import Database
from saratoga._platform.tasks import run_all
from saratoga._players.rules import Player
from saratoga._players.store import lasting_keys
from saratoga._players.store.players import Players
from saratoga._races.rules.games import goal_of
from saratoga._tournaments.results import keep_champions
from saratoga._tournaments.rules.standings import seat_in_heats
from saratoga._tournaments.rules.terms import Terms
from saratoga._tournaments.rules.tournament import Entrant, Field, Round, Tournament
from saratoga._tournaments.store import TournamentEdit, TournamentStore

GAME = "klondike-1"
_ROUND_S = 600
_FASTEST_MS = 150_000
_CLEARED = 0.8


class BigClub(NamedTuple):
    id: str
    members: list[Player]  # The first is the organiser and the fastest; the last is 3 times slower.
    tokens: list[str]  # In the same order.
    evenings: list[str]  # Finished tournaments, a day apart, of which the last was yesterday.


async def build_club(
    database: Database, *, members: int, evenings: int, playing: int, rounds: int = 5
) -> BigClub:
    """The organiser plays every evening, with others drawn by lot. No heat is stored."""
    players = Players(database, deadlines := Deadlines(database))
    clubs = ClubStore(database, players, deadlines)
    tournaments = TournamentStore(database, players, deadlines, 0)
    now, chance = await database.now(), Random(0)
    founded = now - (evenings + 1) * DAY_MS
    made = await run_all(
        players.create(f"Member {n + 1}", DAY_MS, bot=False) for n in range(members)
    )
    people = [player for player, _ in made]
    club = Club(
        new_id(), "The Big Club", GAME, "UTC", new_id(), founded, joins=members, size=members
    )
    roster = {p.id: Member(n + 1, founded, organiser=not n) for n, p in enumerate(people)}
    await clubs.write(ClubEdit(club, roster, now), None)
    paces = {p.id: _FASTEST_MS * (1 + 2 * n / members) for n, p in enumerate(people)}
    held: list[str] = []
    entered: dict[str, list[str | int]] = {}  # As ZADD's scores and members.
    for number in range(1, evenings + 1):
        present = {p.id: p for p in [people[0], *chance.sample(people[1:], playing - 1)]}
        terms = Terms(
            name=f"Evening {number}",
            games=[GAME],
            rounds=rounds,
            club=club.id,
            spectator_delay_s=0,
            time_limit_s=600,
        )
        at = founded + number * DAY_MS
        edit = _played(Tournament(new_id(), terms, [], at), present, paces, chance)
        await clubs.add_tournament(club.id, edit.tournament.id, at)
        await tournaments.write(edit)
        await clubs.mark_over(club.id, edit.tournament.id, played=True)
        held.append(edit.tournament.id)
        for player_id in present:
            entered.setdefault(player_id, []).extend((0, edit.tournament.id))
    await run_all(
        database.call("ZADD", lasting_keys.tournaments(p), *e) for p, e in entered.items()
    )
    await run_all(clubs.list_for(player.id, club.id) for player in people)
    return BigClub(club.id, people, [token for _, token in made], held)


def _played(
    tournament: Tournament, present: dict[str, Player], paces: dict[str, float], chance: Random
) -> TournamentEdit:
    edit = TournamentEdit(tournament, at := tournament.attended_at)
    field = Field({id_: Entrant(n) for n, id_ in enumerate(present, 1)}, present, {})
    for player_id, entrant in field.entrants.items():
        edit.set_entrant(player_id, entrant)
    for number in range(1, tournament.terms.rounds + 1):
        outcomes = field.outcomes[number] = seat_in_heats(list(present))
        for outcome in outcomes:
            outcome.moved, outcome.home = True, chance.randrange(goal_of(GAME))
            if chance.random() < _CLEARED:
                outcome.home = goal_of(GAME)
                outcome.time_ms = round(paces[outcome.id] * chance.uniform(0.7, 1.3))
        edit.set_outcomes(number, outcomes)
        heats = [new_id() for _ in range(outcomes[-1].heat + 1)]
        round_ = Round(
            number, GAME, number, heats, at, at := at + _ROUND_S * 1000, _ROUND_S, None, 0
        )
        round_.dealt = round_.over = round_.scored = True
        tournament.rounds.append(round_)
    tournament.arrivals = len(present)
    tournament.end("finished", at)
    keep_champions(tournament, field)
    tournament.told = tournament.headline
    return edit
