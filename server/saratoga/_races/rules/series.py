"""A run of rematches: the next round's lobby, and the points so far."""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from saratoga._races.rules import seating
from saratoga._races.rules.places import is_draw, places, round_points, shared_ranks
from saratoga._races.rules.race import MAX_SEATS, Race


class Score(Struct):
    points: int
    first: bool  # Alone in first place: a draw is no win.
    # Only for the server's bots, which have no account to look up.
    bot_name: tuple[str, str] | None = None
    ghost_of: str | None = None


class Round(Struct):
    number: int
    race: str
    game: str
    scores: dict[str, Score]
    club: str | None = None
    generated_names: bool = False


class Total(NamedTuple):
    rank: int
    player: str
    bot_name: tuple[str, str] | None
    ghost_of: str | None
    points: int
    wins: int
    rounds: list[int | None]


def score_round(race: Race) -> Round:
    drawn = is_draw(race)
    scores = {
        seat.id: Score(
            points, place == 1 and not drawn, seat.pace and (seat.name, seat.tag), seat.ghost_of
        )
        for seat, points, place in zip(race.seats, round_points(race), places(race), strict=True)
    }
    if race.interrupted:
        scores = {id_: replace(score, points=0, first=False) for id_, score in scores.items()}
    return Round(race.round, race.id, race.game, scores, race.club, race.generated_names)


def totals(rounds: list[Round]) -> list[Total]:
    """Best first."""
    rows = []
    for player_id in {player_id: None for played in rounds for player_id in played.scores}:
        by_round = [played.scores.get(player_id) for played in rounds]
        scores = [score for score in by_round if score is not None]
        points, wins = sum(s.points for s in scores), sum(s.first for s in scores)
        each = [None if score is None else score.points for score in by_round]
        rows.append(Total(0, player_id, scores[0].bot_name, scores[0].ghost_of, points, wins, each))
    ranks = shared_ranks([(-row.points, -row.wins) for row in rows])
    ranked = [row._replace(rank=rank) for row, rank in zip(rows, ranks, strict=True)]
    return sorted(ranked, key=lambda row: row.rank)


def carry_over(played: Race, following: Race, now: int) -> None:
    """Copies the terms, players and queue of `played` into its rematch, `following`.

    The player who asked for the rematch is already seated in it.
    """
    following.series, following.round = played.series or played.id, played.round + 1
    following.hints, following.public, following.club = played.hints, played.public, played.club
    following.inherits_generated_names = played.generated_names
    following.time_limit_s = None if played.day else played.time_limit_s
    following.grace_s, following.barred = played.grace_s, list(played.barred)
    following.public_series = played.public and (played.round == 1 or played.public_series)
    recorded = len(played.seats) - len(played.people)
    following.capacity = MAX_SEATS - recorded
    for seat in played.people + played.queue:
        # A deleted account has no tag.
        if seat.tag and not following.find_seat(seat.id):
            if len(following.seats) < following.capacity:
                seating.reserve_seat(following, seat, now)
            else:
                following.queue.append(seat)
    expected = len(following.seats) + recorded
    following.capacity = max(expected, played.lobby_capacity or played.capacity)
    # The rematch of a race with opponents never starts with only one player.
    following.quorum = max(expected, min(2, len(played.seats)))
    for host in (played.host, played.series_host):
        if following.find_seat(host):
            following.host = following.series_host = host
