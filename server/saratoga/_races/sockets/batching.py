"""Commits together the changes that reach a race together, as when a whole table gets ready."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field

from saratoga._platform.errors import Refusal
from saratoga._races.rules.race import Race
from saratoga._races.service import Change
from saratoga._races.store.races import Edit

Update = Callable[[Change], Awaitable[Race]]


@dataclass(slots=True)
class _Batch:
    changes: list[Change] = field(default_factory=list)
    outcome: Race | None = None

    async def apply(self, edit: Edit) -> None:
        for change in self.changes:
            if (pending := change(edit)) is not None:
                await pending


class ChangeBatcher:
    """For changes that do no harm if they are repeated, or made after their caller has gone."""

    __slots__ = ("_open", "_turn")

    def __init__(self) -> None:
        self._open: _Batch | None = None
        self._turn = asyncio.Lock()

    async def submit(self, change: Change, update: Update) -> Race:
        batch = self._open = self._open or _Batch()
        batch.changes.append(change)
        await asyncio.sleep(0)  # For the other sockets that were read in this turn of the loop.
        async with self._turn:
            if batch is self._open:
                self._open = None
                if len(batch.changes) > 1:
                    with suppress(Refusal):  # Each is then tried alone, and gets its own answer.
                        batch.outcome = await update(batch.apply)
            return batch.outcome or await update(change)
