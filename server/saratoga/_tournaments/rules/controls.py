"""What entrants and organisers do to a tournament that is not over."""

from saratoga._platform.errors import Forbidden, NotRunning, RaceFull
from saratoga._players.rules import AccountState
from saratoga._tournaments.rules.terms import Terms
from saratoga._tournaments.rules.tournament import (
    MAX_ENTRANTS,
    MAX_ORGANISERS,
    Entrant,
    Tournament,
    check_not_over,
    check_start,
)
from saratoga_engine import phrase


def admit(tournament: Tournament, player_id: str, entrants: int) -> Entrant:
    check_not_over(tournament)
    if player_id in tournament.removed:
        raise Forbidden("An organiser removed you from this tournament.")
    if tournament.rounds and tournament.is_knockout:
        raise RaceFull("This knockout has already started.")
    if tournament.rounds_spent >= tournament.terms.rounds:
        raise RaceFull("The last round has already started.")
    if entrants >= MAX_ENTRANTS:
        raise RaceFull(
            phrase("This tournament is full: it takes {limit} players.", limit=MAX_ENTRANTS)
        )
    tournament.arrivals += 1
    return Entrant(tournament.arrivals)


def match_account(
    tournament: Tournament, id_: str, account: AccountState, *, entered: bool
) -> None:
    """Records a ban or its lifting, or forgets what was said of a deleted account."""

    def marked(banned: list[str], takes_part: bool) -> list[str]:
        return sorted({*banned, id_} if takes_part and account.banned else set(banned) - {id_})

    if not account.exists and id_ in tournament.organisers:
        tournament.organisers.remove(id_)
    if not account.exists:
        for correction in tournament.corrections:
            if correction.player == id_:  # Its points stay, as its team has them too.
                correction.reason = ""
    tournament.banned_organisers = marked(
        tournament.banned_organisers, id_ in tournament.organisers
    )
    tournament.banned_entrants = marked(tournament.banned_entrants, entered)


def change_terms(tournament: Tournament, terms: Terms, now: int) -> None:
    """A round that has been dealt keeps the terms that it was dealt under."""
    check_not_over(tournament)
    before = tournament.terms
    if tournament.rounds and (terms.format, terms.starts_at) != (before.format, before.starts_at):
        raise Forbidden("The format and the start cannot be changed once it has begun.")
    if tournament.rounds and not _only_renames(before.teams or [], terms.teams or []):
        raise Forbidden("Once it has begun, teams can be renamed, but not added, moved or removed.")
    if terms.rounds < tournament.rounds_spent:
        raise Forbidden(
            phrase("{count} rounds have already been dealt.", count=tournament.rounds_spent)
        )
    tournament.revision += terms != before
    if terms.starts_at != before.starts_at:
        check_start(terms.starts_at, now)
        tournament.next_round_at, tournament.listed = terms.starts_at, False
    game, tournament.terms, tournament.attended_at = tournament.next_game, terms, now
    if (tournament.next_game, terms.difficulty) != (game, before.difficulty):
        tournament.next_deal = None
    if terms.rounds == tournament.rounds_spent and not tournament.open_round:
        tournament.end("finished", now)


def _only_renames(before: list[str], after: list[str]) -> bool:
    return len(before) == len(after) and all(
        new == old or new not in before for old, new in zip(before, after, strict=True)
    )


def start(tournament: Tournament, entrants: int, now: int) -> None:
    """Between rounds, this cuts the pause short."""
    check_not_over(tournament)
    if not tournament.rounds and entrants < 2:
        raise Forbidden("A tournament needs at least two players to start.")
    if not tournament.open_round:
        tournament.next_round_at, tournament.attended_at, tournament.paused = now, now, False


def end_round(tournament: Tournament, number: int | None, now: int) -> None:
    """Given the round's `number`, a repeated request cannot end the next round too."""
    round_ = tournament.open_round
    if round_ is None and number is None:
        raise NotRunning("No round is being played.")
    if round_ is not None and number in (None, round_.id):
        round_.ends_at = min(round_.ends_at, now)


def set_paused(tournament: Tournament, paused: bool, now: int) -> None:
    """A round that is being played goes on. The next one waits."""
    check_not_over(tournament)
    if tournament.paused and not paused and tournament.next_round_at is not None:
        # Or a long pause would have it called off as overdue.
        tournament.next_round_at = max(tournament.next_round_at, now)
    tournament.paused, tournament.attended_at = paused, now


def add_organiser(tournament: Tournament, player_id: str) -> None:
    check_not_over(tournament)
    if tournament.terms.club:
        raise Forbidden("A club's tournament is run by the club's organisers.")
    if player_id not in tournament.organisers:
        if len(tournament.organisers) >= MAX_ORGANISERS:
            raise Forbidden(
                phrase("A tournament can have at most {limit} organisers.", limit=MAX_ORGANISERS)
            )
        tournament.organisers.append(player_id)
