"""Lets deletions through a Redis that has reached its `maxmemory`.

A deletion writes a little first, such as a mark and a deadline, and a full Redis refuses that.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass
class _Permit:
    valid: bool = True


_permit = ContextVar[_Permit | None]("permit", default=None)


@contextmanager
def even_if_full() -> Iterator[None]:
    """Redis takes this task's writes, and those of the tasks that it starts, until this ends."""
    token = _permit.set(permit := _Permit())
    try:
        yield
    finally:
        permit.valid = False  # A task that outlives this has a copy of the context.
        _permit.reset(token)


def may_overfill() -> bool:
    permit = _permit.get()
    return permit is not None and permit.valid
