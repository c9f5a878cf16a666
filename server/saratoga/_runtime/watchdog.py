"""Keeps one Redis running for exactly as long as standard input stays open.

Run as a script by `embedded_redis.py`. A pipe closes even when its owner is killed outright, which
is what stops Redis from outliving the server. The owner writes to it once Redis has first answered,
and before it ends in good order.
"""

import os
import select
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from saratoga._runtime.append_only import Scrubber, trim_zeros

ANSWERED, FAREWELL = b"!", b"."
_LAST_SCRUB_S = 5
_CHECK_S = 0.1
_FIRST_PAUSE_S, _LONGEST_PAUSE_S = 0.05, 2


def main(lock_fd: int, data_dir: Path, socket_path: str, command: list[str]) -> int:
    # Redis shares the lock on the data folder, so no second one can open the same files.
    def start() -> subprocess.Popen[bytes]:
        trim_zeros(data_dir)
        return subprocess.Popen(command, stdin=subprocess.DEVNULL, pass_fds=[lock_fd])

    redis, started_at = start(), time.monotonic()
    has_answered, pause_s = False, _FIRST_PAUSE_S
    scrubber = Scrubber(data_dir, socket_path)
    while True:
        if select.select([0], [], [], _CHECK_S)[0]:
            word = os.read(0, 1)
            if word == FAREWELL:
                scrubber.finish(_LAST_SCRUB_S)
            if word != ANSWERED:
                _stop(redis)
                return 0
            has_answered = True
        elif redis.poll() is None:
            if has_answered:
                scrubber.attend()
            if time.monotonic() > started_at + _LONGEST_PAUSE_S:
                pause_s = _FIRST_PAUSE_S
        elif not has_answered:
            return 1
        elif time.monotonic() > started_at + pause_s:
            # It never gives up, because a full disk or a lack of memory passes.
            started_at, pause_s = time.monotonic(), min(pause_s * 1.5, _LONGEST_PAUSE_S)
            with suppress(OSError):
                redis = start()


def _stop(redis: subprocess.Popen[bytes]) -> None:
    redis.terminate()
    try:
        redis.wait(3)
    except subprocess.TimeoutExpired:
        redis.kill()


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), Path(sys.argv[2]), sys.argv[3], sys.argv[4:]))
