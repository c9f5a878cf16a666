"""The optimistic transaction that `commit.lua` runs."""

from saratoga._platform.redis.cluster import hash_tag

# Where a command's keys end, if it has more than one. None is at its last argument.
_KEYS_END = dict.fromkeys(("DEL", "UNLINK", "EXISTS")) | dict.fromkeys(
    ("RENAME", "RENAMENX", "COPY", "SMOVE", "LMOVE"), 3
)


class Transaction:
    """Writes that happen together, and only if what was read beforehand still holds.

    All its keys and channels must share a hash tag.
    """

    __slots__ = ("announcements", "reads", "replies", "writes")

    def __init__(self) -> None:
        self.reads: list[list[str]] = []
        self.replies: list[str] = []  # What each read must give.
        self.writes: list[list[str]] = []
        self.announcements: list[list[str]] = []

    def expect(self, reply: str | int | None, *read: str | int) -> None:
        self.reads.append(list(map(str, read)))
        self.replies.append("" if reply is None else str(reply))

    def add(self, *write: str | int | float) -> None:
        # As text, because Lua would round a deal number.
        self.writes.append(list(map(str, write)))

    def add_first(self, *write: str | int | float) -> None:
        self.writes.insert(0, list(map(str, write)))

    def announce(self, channel: str, message: str) -> None:
        """Published last, so that a write refused for want of memory is never announced."""
        self.announcements.append(["SPUBLISH", channel, message])

    def keys(self) -> list[str]:
        """Raises ValueError if they span slots, even on a Redis that would not mind."""
        found: set[str] = set()
        for command in self.reads + self.writes + self.announcements:
            if command[0] in _KEYS_END:
                found.update(command[1 : _KEYS_END[command[0]]])
            else:
                found.add(command[1])
        if len(set(map(hash_tag, found))) > 1:
            raise ValueError(f"A transaction spans slots: {sorted(found)}")
        return list(found)
