"""Which node holds a key: always the same one, for a single Redis."""

from collections.abc import Callable

from saratoga._platform.redis.url import Address


class Topology:
    """The base for Sentinel and Cluster, which keep the answer up to date in the background."""

    def __init__(self, primary: Address | None) -> None:
        self._primary = primary
        self.problem: Exception = OSError("no primary is known")  # Why `owner` gives None.
        self.observers: list[Callable[[], object]] = []

    def slot(self, key: object) -> int:
        return 0

    def owner(self, slot: int) -> Address | None:
        return self._primary

    def primaries(self) -> list[Address]:
        return [self._primary] if self._primary else []

    def refresh_soon(self) -> None:
        """Something suggests that the answers are out of date."""

    def follow(self, redirection: str, sender: Address) -> tuple[int, Address] | None:
        """The slot and node that a MOVED or ASK error names, if they can be followed."""
        return None

    async def layout(self) -> object:
        """A value that is different after keys have moved between nodes."""
        return self._primary

    async def close(self) -> None:
        pass

    def _changed(self) -> None:
        for observer in self.observers:
            observer()
