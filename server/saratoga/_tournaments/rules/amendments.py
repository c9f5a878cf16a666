"""An organiser's changes to a round: more time, a void, and corrected points.

Each says what is to be so, not what to add, so that a repeated request changes nothing more.
"""

from saratoga._platform.errors import BadMessage, Forbidden, NotFound, NotRunning
from saratoga._races.rules.race import MAX_TIME_LIMIT_S
from saratoga._tournaments.rules.tournament import Correction, Round, Tournament, Void
from saratoga_engine import phrase

MAX_VOIDS = 40
MAX_CORRECTIONS = 200
_TIME_TO_EXTEND_MS = 1000  # Any nearer the end, and some heats might finish before they are told.
_DOUBLE_TAP_MS = 5000


def add_time(tournament: Tournament, number: int, added_s: int, now: int) -> None:
    """Puts off the time limit and the countdown that a first win begins, by as much each."""
    round_ = _numbered(tournament, number)
    if (more_s := added_s - round_.added_s) <= 0:
        return
    if round_.over or round_.ends_at <= now + _TIME_TO_EXTEND_MS:
        raise NotRunning("That round has ended, so no time can be added to it.")
    if round_.time_limit_s + more_s > MAX_TIME_LIMIT_S:
        raise BadMessage(
            phrase("A round can last at most {limit} minutes.", limit=MAX_TIME_LIMIT_S // 60)
        )
    round_.added_s, round_.extending = added_s, True
    round_.time_limit_s += more_s
    round_.ends_at += more_s * 1000
    if round_.grace_s is not None:
        round_.grace_s += more_s


def void(tournament: Tournament, number: int, reason: str, now: int) -> None:
    """A round that is being played is dealt again. One that was scored counts for nothing."""
    round_ = _numbered(tournament, number)
    if round_.scored:
        if tournament.is_knockout:
            raise Forbidden("A knockout's round cannot be voided once its cut has been made.")
        restore(tournament, number)
    elif _was_just_stopped(tournament, round_, now):
        return
    elif round_.over or tournament.over:
        raise NotRunning("That round was not scored, so there is nothing to void.")
    else:
        round_.voided, round_.ends_at = True, min(round_.ends_at, now)
    if len(tournament.voids) >= MAX_VOIDS:
        raise Forbidden(
            phrase("A tournament can have at most {limit} voided rounds.", limit=MAX_VOIDS)
        )
    tournament.voids.append(Void(number, reason, now, replayed=not round_.scored))


def restore(tournament: Tournament, number: int) -> None:
    if _numbered(tournament, number).voided:
        raise Forbidden("That round was stopped before its end, so it cannot count again.")
    tournament.voids = [each for each in tournament.voids if each.round != number or each.replayed]


def correct(tournament: Tournament, correction: Correction) -> None:
    if not _numbered(tournament, correction.round).scored:
        raise NotRunning("Points can be corrected once the round has been scored.")
    if tournament.is_void(correction.round):
        raise Forbidden("That round is void. Let it count again first.")
    uncorrect(tournament, correction.round, correction.player)
    if len(tournament.corrections) >= MAX_CORRECTIONS:
        raise Forbidden(
            phrase("A tournament can have at most {limit} corrections.", limit=MAX_CORRECTIONS)
        )
    tournament.corrections.append(correction)


def uncorrect(tournament: Tournament, number: int, player_id: str) -> None:
    tournament.corrections = [
        each for each in tournament.corrections if (each.round, each.player) != (number, player_id)
    ]


def _numbered(tournament: Tournament, number: int) -> Round:
    for round_ in tournament.rounds:
        if round_.id == number and round_.dealt:
            return round_
    raise NotFound("That round has not been dealt.")


def _was_just_stopped(tournament: Tournament, round_: Round, now: int) -> bool:
    """With no break between rounds, a second tap would find the replay already dealt."""
    stops = (each for each in tournament.voids if each.round == round_.id and each.replayed)
    return round_.voided or any(now < each.at + _DOUBLE_TAP_MS for each in stops)
