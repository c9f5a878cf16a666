"""What a moderator can do, and the results that a ruling concerns. `Act` is the stored format."""

from contextlib import suppress
from typing import Literal

from msgspec import Struct, field

from saratoga._platform.errors import BadMessage, Forbidden, NotFound
from saratoga._players.rules import clean_name
from saratoga._races.rules.policies import policy_of
from saratoga._races.rules.race import Race
from saratoga._races.rules.seat import Seat
from saratoga_engine import phrase

Action = Literal[
    "reinstate",
    "strike",
    "dismiss",
    "waive",
    "rename",
    "allow-rename",
    "ban",
    "unban",
    "grant",
    "revoke",
    "cancel-tournament",
    "rename-tournament",
    "rename-club",
    "delete-club",
]
Ruling = Literal["counts", "held", "struck"]

OPERATOR = "operator"  # In place of a moderator's id, for `saratoga admin`.
MAX_TEXT_LENGTH = 500


class Words(Struct, omit_defaults=True):
    """The part of an act that is erased with the account that it is about."""

    reason: str = ""
    name: str = ""  # Of what it is about, at the time.
    new_name: str = ""


class Act(Struct, omit_defaults=True):
    by: str
    action: Action
    target: str
    words: Words = field(default_factory=Words)
    player: str | None = None  # The one whose result or account it is.
    seen: Ruling | None = None  # How the result stood when the moderator decided.
    about: str = ""  # That player, the subject of a queue's item, or else the target.
    id: str = ""
    at: int = 0


def clean_text(typed: str) -> str:
    """One line with nothing invisible, so that it is safe in a terminal too."""
    if len(typed) > MAX_TEXT_LENGTH:
        raise BadMessage(
            phrase("A reason can have at most {limit} characters.", limit=MAX_TEXT_LENGTH)
        )
    with suppress(BadMessage):  # For a text with nothing visible.
        return clean_name(typed, 3 * MAX_TEXT_LENGTH)  # Composing can make three signs of one.
    return ""


def ruling_of(seat: Seat) -> Ruling:
    return "counts" if not seat.held else "struck" if seat.rulings else "held"


def open_to_rulings(race: Race) -> list[Seat]:
    policy = policy_of(race)
    return [] if policy.rated and not race.over else policy.ranked_seats(race)


def seats_at_stake(race: Race, player_id: str | None) -> list[Seat]:
    """One seat, or both of a drawn match."""
    seats = [seat for seat in open_to_rulings(race) if player_id in (None, seat.id)]
    if not seats:
        raise NotFound("That race has no ranked result.")
    if len(seats) > 1 and not policy_of(race).rated:
        seats = [seat for seat in seats if seat.held]
        if len(seats) != 1:
            raise Forbidden("That race has several results. Name the player.")
    return seats
