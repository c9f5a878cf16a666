"""The private Redis's append-only files: mending their ends, and ridding them of deleted names."""

import mmap
import os
import re
import socket
import time
from contextlib import suppress
from pathlib import Path

FOLDER = "appendonlydir"
_BLOCK = 1 << 16
# The commands by which a name or a network's mark goes. Renaming or deleting an account counts
# up its revision.
_ERASURE = re.compile(
    rb"\n(?:DEL|UNLINK|HINCRBY)\r\n\$\d+\r\nsaratoga:\{\d+\}:"
    rb"(?:player|club|tournament|marks|attempts-by):"
)
_LONGEST_ERASURE = 64
_LEAST_PAUSE_S = 3
_BYTES_A_SECOND = 2_000_000  # At most so much is rewritten on average, however many are deleted.


def trim_zeros(data_dir: Path) -> None:
    """After a power cut, a file can be longer than what was written to it.

    Redis refuses the zeros, but does drop half a command. A whole one never ends in a zero.
    """
    for path in (data_dir / FOLDER).glob("*.aof"):
        with path.open("r+b") as file:
            size = end = file.seek(0, os.SEEK_END)
            kept = b""
            while end and not kept:
                start = file.seek(max(0, end - _BLOCK))
                kept = file.read(end - start).rstrip(b"\0")
                end = start + len(kept)
            if end < size:
                file.truncate(end)


class Scrubber:
    """The files record every write, so a deleted name stays until Redis rewrites them.

    It goes by the files alone, and so also finds what expired, or was deleted before a crash.
    """

    def __init__(self, data_dir: Path, socket_path: str) -> None:
        self._folder = data_dir / FOLDER
        self._socket_path = socket_path
        self._clean_up_to: dict[Path, int] = {}
        self._not_before = 0.0
        self._tries = 0

    def attend(self) -> None:
        if time.monotonic() < self._not_before:
            return
        with suppress(OSError):
            if not self._holds_erasure():
                self._tries, self._not_before = 0, time.monotonic() + 1
                return
            size = sum(path.stat().st_size for path in self._folder.iterdir())
            self._rewrite()
            # Ever longer if it fails, as on a full disk.
            pause_s = max(_LEAST_PAUSE_S, size / _BYTES_A_SECOND) * 2 ** min(self._tries, 8)
            self._tries, self._not_before = self._tries + 1, time.monotonic() + pause_s

    def finish(self, within_s: float) -> None:
        """Before Redis is stopped. What takes longer is done after its next start."""
        give_up_at = time.monotonic() + within_s
        with suppress(OSError):
            while self._holds_erasure() and time.monotonic() < give_up_at:
                self._rewrite()
                time.sleep(0.2)

    def _holds_erasure(self) -> bool:
        searched, self._clean_up_to = self._clean_up_to, {}
        for path in self._folder.glob("*.incr.aof"):
            with suppress(FileNotFoundError), path.open("rb") as file:
                start, size = searched.get(path, 0), file.seek(0, os.SEEK_END)
                if size > start:
                    with mmap.mmap(file.fileno(), size, access=mmap.ACCESS_READ) as text:
                        if _ERASURE.search(text, max(0, start - _LONGEST_ERASURE)):
                            return True
                self._clean_up_to[path] = size
        return False

    def _rewrite(self) -> None:
        """Redis ignores this while a rewrite is running."""
        with socket.socket(socket.AF_UNIX) as redis:
            redis.settimeout(2)
            redis.connect(self._socket_path)
            redis.sendall(b"BGREWRITEAOF\r\n")
            redis.recv(1)
