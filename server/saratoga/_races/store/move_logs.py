"""Move logs: a line of text for each move while a race runs, and one packed string afterwards."""

from itertools import accumulate, zip_longest
from operator import sub

import msgspec

from saratoga._platform.redis.packing import deflate, inflate
from saratoga._races.rules.seat import Entry
from saratoga_engine import GAMES, goal_of

# Every count and percentage, written out once and not at each move.
_TEXT = list(map(str, range(1 + max(100, *map(goal_of, GAMES)))))
_FORMAT_1_GOAL = 52


def untimed_line(entry: Entry) -> str:
    """`append_moves.lua` puts the time in front."""
    return f"{entry.move} {_TEXT[entry.home]} {_TEXT[entry.reserve_count]} {_TEXT[entry.percent]}"


def format_line(entry: Entry) -> str:
    return f"{entry.ms} {untimed_line(entry)}"


def parse_line(line: str) -> Entry:
    # Format 1 had no percent, and a later release may add fields after it.
    fields = line.split(" ")
    home = int(fields[2])
    percent = int(fields[4]) if len(fields) > 4 else 100 * home // _FORMAT_1_GOAL
    return Entry(int(fields[0]), fields[1], home, int(fields[3]), percent)


def pack(lines: list[str]) -> str:
    """A field at a time, with times as pauses, because like values side by side deflate best."""
    texts, *others = zip_longest(*map(str.split, lines), fillvalue="")
    # msgspec reads and writes numbers several times as fast as `int` and `str`.
    times = msgspec.convert(texts, list[int], strict=False)
    pauses = msgspec.json.encode(list(map(sub, times, [0, *times]))).decode()
    return deflate("\n".join([pauses[1:-1].replace(",", " "), *map(" ".join, others)]))


def unpack(packed: str) -> list[str]:
    pauses, *others = (field.split(" ") for field in inflate(packed).split("\n"))
    times = map(str, accumulate(map(int, pauses)))
    return list(map(str.rstrip, map(" ".join, zip(times, *others, strict=True))))
