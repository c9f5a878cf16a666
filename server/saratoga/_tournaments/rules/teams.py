"""Who plays for which team, and the teams' table. A team is its place in the tournament's list."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction

from msgspec import Struct

from saratoga._platform.errors import BadMessage, Forbidden
from saratoga._players.rules import clean_name
from saratoga._races.rules.places import shared_ranks
from saratoga._tournaments.rules.standings import TournamentStanding, round_points
from saratoga._tournaments.rules.terms import MAX_TEAM_NAME_LENGTH
from saratoga._tournaments.rules.tournament import Entrant, Field, Tournament
from saratoga_engine import phrase


class TeamStanding(Struct):
    rank: int
    team: str
    points: float
    size: int  # Its members now, without those who have left.
    rounds: list[float | None]  # None where it had nobody dealt in, or the round is void.


def clean_teams(typed: Sequence[str], check: Callable[[str, int], str] = clean_name) -> list[str]:
    """A refusal names the team by its number, as the name itself may be unfit to repeat."""
    teams = []
    for number, name in enumerate(typed, 1):
        refusal = phrase(
            "Team {number}: A name can have at most {limit} characters,"
            " and needs a visible character.",
            number=number,
            limit=MAX_TEAM_NAME_LENGTH,
        )
        try:
            clean_name(name, MAX_TEAM_NAME_LENGTH)
            refusal = phrase(
                "Team {number}: That name seems to contain a link,"
                " or a word that is not allowed here.",
                number=number,
            )
            teams.append(check(name, MAX_TEAM_NAME_LENGTH))
        except BadMessage:
            raise BadMessage(refusal) from None
    if len({name.casefold() for name in teams}) < len(teams):
        raise BadMessage("Two teams have the same name.")
    return teams


def team_named(tournament: Tournament, typed: str) -> int:
    if not (teams := tournament.terms.teams):
        raise BadMessage("This tournament has no teams.")
    wanted = clean_name(typed, MAX_TEAM_NAME_LENGTH).casefold()
    for team, name in enumerate(teams):
        if name.casefold() == wanted:
            return team
    raise BadMessage(
        phrase("There is no such team. The teams are: {teams}.", teams=", ".join(teams))
    )


def choose_team(tournament: Tournament, entrant: Entrant, typed: str) -> None:
    team = team_named(tournament, typed)
    if team != entrant.team and not tournament.terms.team_choice:
        raise Forbidden("Players are shared out among the teams. An organiser can move you.")
    if entrant.team not in (None, team) and tournament.rounds:
        raise Forbidden("Once the tournament has begun, only an organiser can change your team.")
    entrant.team = team


def share_out(count: int, placed: Iterable[Entrant], newcomers: Iterable[Entrant]) -> None:
    """Puts each newcomer in the smallest of `count` teams."""
    sizes = Counter(entrant.team for entrant in placed if not entrant.left)
    for entrant in sorted(newcomers, key=lambda each: each.number):
        entrant.team = min(range(count), key=sizes.__getitem__)
        sizes[entrant.team] += 1


def regroup(entrants: Sequence[Entrant], before: Sequence[str], after: Sequence[str]) -> None:
    """Follows a new list of teams. Members of one that has gone are shared out."""
    # Of as many teams as before, a new name is the next old one that is missing, renamed.
    gone = [name for name in before if name not in after]
    new = [name for name in after if name not in before]
    renamed = dict(zip(gone, new, strict=True)) if len(before) == len(after) else {}
    for entrant in entrants:
        name = None if entrant.team is None else before[entrant.team]
        name = name and renamed.get(name, name)
        entrant.team = after.index(name) if name in after else None
    if after:
        share_out(len(after), entrants, [each for each in entrants if each.team is None])


def team_standings(
    tournament: Tournament, field: Field, table: Sequence[TournamentStanding]
) -> list[TeamStanding]:
    """Best first. A round gives a team the mean of those who were dealt in for it."""
    if not (teams := tournament.terms.teams):
        return []
    means: list[list[Fraction | None]] = [[] for _ in teams]
    for round_ in tournament.scored_rounds:
        points, scored = round_points(tournament, field, round_), defaultdict(list)
        for outcome in field.outcomes[round_.id] if points else ():
            scored[outcome.team].append(points[outcome.id])
        for team, each in enumerate(means):
            each.append(Fraction(sum(scored[team]), len(scored[team])) if scored[team] else None)
    totals = [sum(filter(None, each)) for each in means]  # Exact, so that ties are ties.
    ranks = shared_ranks([-total for total in totals])
    sizes = Counter(row.entrant.team for row in table if not row.entrant.left)
    rows = [
        TeamStanding(
            ranks[team],
            name,
            float(totals[team]),
            sizes[team],
            [None if mean is None else float(mean) for mean in means[team]],
        )
        for team, name in enumerate(teams)
    ]
    return sorted(rows, key=lambda row: row.rank)
