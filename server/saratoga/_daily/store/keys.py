"""The keys of daily attempts and leaderboards."""

from saratoga._platform.redis.keys import bucket_of, in_bucket, owned_by


def result_index(race_id: str) -> str:
    """Hash: the race of a daily win, or of a result that was handed over, to `player board`."""
    return in_bucket(bucket_of(race_id), "result-index")


def daily_results(player_id: str) -> str:
    """Hash: see `results.py`."""
    return owned_by(player_id, "daily-results")


def attempt(player_id: str, board: str) -> str:
    """String: the race id of a daily attempt, until the day closes."""
    return owned_by(player_id, "attempt", board)


# A leaderboard's. Every score is 0, so that rows order by their text: see `leaderboards.py`.


def leaderboard(board: str, established: bool = False) -> str:
    """Sorted set: the wins, or a copy of those of established players."""
    return owned_by(board, "leaderboard", *["established"] * established)


def non_winners(board: str, established: bool = False) -> str:
    """Sorted set: the attempts that ended without a win, or those of established players."""
    return owned_by(board, "non-winners", *["established"] * established)


def second_attempts(board: str) -> str:
    """Sorted set: rows of either kind that are not shown, as their holder has an earlier one."""
    return owned_by(board, "second-attempts")


def board_stamp(board: str) -> str:
    """String: differs after every change, and expires soon."""
    return owned_by(board, "board-stamp")


def all_of(board: str) -> list[str]:
    tables = (table(board, only) for table in (leaderboard, non_winners) for only in (False, True))
    return [*tables, second_attempts(board), board_stamp(board)]
