"""What a notice is, and which ones an inbox keeps. `Notice` is the stored format."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, Protocol, TypeVar

from msgspec import Struct

MAX_OF_A_KIND = 20
MAX_FROM_A_SENDER = 5  # Of one kind.
_MAX_REMEMBERED = 50


class _About(Struct, kw_only=True, omit_defaults=True):
    player: str | None = None
    race: str | None = None
    tournament: str | None = None
    club: str | None = None
    game: str | None = None
    outcome: str | None = None
    until: int | None = None  # When it stops being true.
    generated_names: bool = False


class Notify(_About):
    """On the bus, to put a notice in an inbox. A second with the same `key` changes nothing.

    It replaces an earlier notice about the same race.
    """

    recipient: str
    kind: str
    key: str


class Retract(NamedTuple):
    """On the bus, when a notice is no longer true. A late `Notify` does not bring it back."""

    recipient: str
    key: str


class Notice(_About):
    id: str
    kind: str
    at: int

    def holds_at(self, now: int) -> bool:
        return self.until is None or now < self.until

    @property
    def subject(self) -> tuple[str | None, ...]:
        return (self.race,) if self.race else (self.kind, self.player, self.tournament, self.club)


class Inbox(Struct, omit_defaults=True):
    notices: list[Notice] = []  # Newest first.
    gone: list[str] = []  # The ids of the latest to be taken out, so that none is put back.
    read_until: int = 0

    def add(self, notice: Notice) -> None:
        if notice.id in self.gone or any(old.id == notice.id for old in self.notices):
            return
        now, before = notice.at, self.notices
        # Even within one millisecond, it is the newest and it is unread.
        notice.at = max(now, self.read_until + 1, *(old.at + 1 for old in before))
        rest = [old for old in before if old.subject != notice.subject and old.holds_at(now)]
        self.notices = bounded([notice, *rest])
        self.remove(old.id for old in before if old not in self.notices)

    def remove(self, ids: Iterable[str]) -> None:
        self.gone = [*self.gone, *(id_ for id_ in ids if id_ not in self.gone)][-_MAX_REMEMBERED:]
        self.notices = [notice for notice in self.notices if notice.id not in self.gone]

    def mark_read(self, now: int) -> None:
        self.read_until = max(now, self.read_until, *(notice.at for notice in self.notices))


class _Sent(Protocol):
    kind: str
    player: str | None
    club: str | None


Sent = TypeVar("Sent", bound=_Sent)


def bounded(newest_first: list[Sent]) -> list[Sent]:
    """In each kind, every sender's newest is kept before anybody's second."""
    sent, taken = Counter[tuple[str, str | None]](), Counter[str]()
    turns, kept = [], set()
    for index, notice in enumerate(newest_first):
        sender = notice.player or notice.club
        sent[notice.kind, sender] += 1
        if sender is None or sent[notice.kind, sender] <= MAX_FROM_A_SENDER:
            turns.append((sent[notice.kind, sender], index, notice.kind))
    for _, index, kind in sorted(turns):
        taken[kind] += 1
        if taken[kind] <= MAX_OF_A_KIND:
            kept.add(index)
    return [newest_first[index] for index in sorted(kept)]
