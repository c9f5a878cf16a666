"""Which name is shown: a generated one, the one that a club has given, or the account's own."""

from collections.abc import Mapping
from copy import copy
from typing import NamedTuple, Protocol, TypeVar, cast

from saratoga._players.names.generated import generated_name
from saratoga._players.rules import Player


class _Row(Protocol):
    player: str
    name: str
    tag: str


Person = TypeVar("Person", bound=Player | _Row | None)


def id_of(person: Player | _Row) -> str:
    return person.id if isinstance(person, Player) else person.player


class ShownNames(NamedTuple):
    generated: bool
    given: Mapping[str, str]

    def name(self, player_id: str, own: str, tag: str) -> str:
        if not tag:  # A deleted account goes on saying that it is one.
            return own
        return generated_name(player_id) if self.generated else self.given.get(player_id, own)

    def of(self, person: Person) -> Person:
        """A copy if its name differs, since a row may be cached."""
        if person is None:
            return person
        if (name := self.name(id_of(person), person.name, person.tag)) == person.name:
            return person
        if isinstance(person, Player):
            return cast(Person, person._replace(name=name))
        shown = copy(person)
        shown.name = name
        return shown
