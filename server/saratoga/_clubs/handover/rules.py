"""A membership that passes from one player to another. The structs are the stored format."""

import secrets
from hashlib import sha256

from msgspec import Struct
from msgspec.structs import replace

from saratoga._clubs.rules.club import Member, Roster
from saratoga._platform.errors import BadMessage, Forbidden, NotFound
from saratoga._platform.ids import is_id, new_id
from saratoga._platform.typed import plain
from saratoga_engine import phrase

CODE_LIFE_MS = 600_000
NO_SUCH_CODE = phrase(
    "This code has been used, has run out or was withdrawn. Ask an organiser for another."
)


class Handover(Struct):
    """The roster has changed, and the results have yet to follow."""

    giver: str
    taker: str


class MoveCode(Struct, omit_defaults=True):
    digest: str
    maker: str
    number: int  # The membership's, so that leaving and joining again does not revive the code.
    expires_at: int  # Restoring a backup gives a key its time again.
    used_by: str | None = None


def new_code(member_id: str) -> str:
    return member_id + new_id() + new_id()


def digest_of(code: str) -> str:
    return sha256(code.encode(errors="replace")).hexdigest()


def parse_code(typed: str) -> tuple[str, str]:
    """The member whose code it claims to be, and its digest."""
    code = plain(typed).strip().lower()
    if not is_id(member_id := code[: len(code) // 3]):
        raise NotFound(NO_SUCH_CODE)
    return member_id, digest_of(code)


def matching(code: MoveCode | None, digest: str, now: int) -> MoveCode:
    if code is None or now >= code.expires_at or not secrets.compare_digest(code.digest, digest):
        raise NotFound(NO_SUCH_CODE)
    return code


def check_usable(code: MoveCode, member: Member | None, maker: Member | None) -> None:
    same = member is not None and member.number == code.number and not member.banned
    if code.used_by or not same or maker is None or maker.banned or not maker.organiser:
        raise NotFound(NO_SUCH_CODE)


def check_scanner(roster: Roster, member_id: str, scanner: str) -> None:
    if scanner == member_id:
        raise Forbidden("This device already has this membership. Scan the code with the new one.")
    if scanner in roster and roster[scanner].organiser:
        raise Forbidden(
            "You are an organiser, so this device cannot take a membership with a code. The code"
            " still works: let the member scan it."
        )


def check_pair(roster: Roster, giver: str, taker: str) -> None:
    if giver == taker:
        raise BadMessage("Choose two different members.")
    if giver not in roster or taker not in roster:
        raise NotFound("One of the two is no longer a member. They may have been merged already.")


def senior_first(roster: Roster, giver: str, taker: str) -> list[str]:
    """Those of the two who are members."""
    return sorted({giver, taker} & roster.keys(), key=lambda id_: roster[id_].number)


def pass_on(roster: Roster, giver: str, taker: str) -> None:
    """The taker gets the longer standing of the two, and organises if either did."""
    both = [roster[id_] for id_ in senior_first(roster, giver, taker)]
    roster[taker] = replace(both[0], organiser=any(member.organiser for member in both))
    del roster[giver]
