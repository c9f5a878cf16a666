"""Lets a feature tell those that are built on it of a change, without knowing them."""

from collections import defaultdict
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

Message = TypeVar("Message")


class Bus:
    """It reaches this process only, and stores nothing: a sender that is cut off must repeat."""

    def __init__(self) -> None:
        self._listeners = defaultdict[type, list[Callable[[Any], Awaitable[object]]]](list)

    def on(self, kind: type[Message], listener: Callable[[Message], Awaitable[object]]) -> None:
        self._listeners[kind].append(listener)

    async def publish(self, message: object) -> None:
        """Awaits each listener in the order of set-up. What one raises reaches the sender."""
        for listener in self._listeners[type(message)]:
            await listener(message)
