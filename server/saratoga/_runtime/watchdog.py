"""Keeps one Redis running for exactly as long as standard input stays open.

Run as a script by `embedded_redis.py`. A pipe closes even when its owner is killed outright, which
is what stops Redis from outliving the server.
"""

import select
import subprocess
import sys


def main(lock_fd: int, command: list[str]) -> int:
    quick_deaths = 0
    while quick_deaths < 5:
        # Redis shares the lock on the data folder, so no second one can open the same files.
        redis = subprocess.Popen(command, stdin=subprocess.DEVNULL, pass_fds=[lock_fd])
        checks = 0
        while redis.poll() is None:
            if select.select([sys.stdin], [], [], 0.25)[0]:
                redis.terminate()
                try:
                    redis.wait(3)
                except subprocess.TimeoutExpired:
                    redis.kill()
                return 0
            checks += 1
        quick_deaths = quick_deaths + 1 if checks < 2 else 0
    return 1


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), sys.argv[2:]))
