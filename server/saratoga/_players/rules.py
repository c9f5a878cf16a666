"""Who a player is, and what a name may be: any script, nothing invisible."""

import unicodedata
from typing import Literal, NamedTuple

import regex

from saratoga._platform.days import DAY_MS
from saratoga._platform.errors import BadMessage, Forbidden
from saratoga_engine import phrase


class Player(NamedTuple):
    id: str
    name: str
    tag: str
    bot: bool = False
    established: bool = False  # It has finished real games on three different days.
    moderator: bool = False
    name_locked: bool = False  # By a moderator.
    no_challenges: bool = False
    unseen: bool = False  # Others are not told when it is here.


Trait = Literal["established", "moderator", "name-locked", "no-challenges", "unseen"]


def check_may_be_ranked(player: Player) -> None:
    if player.bot:
        raise Forbidden("Bots play only in unranked races.")


IDLE_ACCOUNT_MS = 365 * DAY_MS

MAX_NAME_LENGTH = 32
_MAX_CODE_POINTS = 10  # In a character: the longest emoji take ten.

_JOINABLE = r"[[\p{L}\p{M}\p{So}\p{Sk}\p{Extended_Pictographic}]--[\p{Latin}\p{DI}]]"
# The invisible characters that spelling or emoji depend on, in the only places where they do.
_NEEDED = rf"""
      \U0001F3F4 [\U000E0061-\U000E007A]{{5}} \U000E007F          # flags such as Scotland's
    | (?<= \p{{Extended_Pictographic}} ) [\uFE0E\uFE0F]           # emoji or text style
    | (?<= [0-9\#*] ) \uFE0F (?= \u20E3 )                         # keycaps
    | (?<= \p{{Han}} | \p{{Mongolian}}(?<=\p{{L}}) ) \p{{VS}}     # glyph variants
    | (?<= {_JOINABLE} \uFE0F? ) [\u200C\u200D] (?= {_JOINABLE} ) # Persian, Indic, emoji families
"""
_INVISIBLE = regex.compile(
    rf"({_NEEDED}) | [\p{{C}}\p{{DI}}\u2800\U0001D159]", regex.VERBOSE | regex.V1
)
# Marks with nothing to sit on, and towers of them that would spill over other people's rows.
_STRAY_MARKS = regex.compile(r"(?<=^| )[\p{M}\u200C\u200D]+|(?<=\p{M}{4})\p{M}+")
_INCIDENTAL = regex.compile(r"[\p{P}\s\u0300-\u036F]")
_SPACE, _CHARACTER = regex.compile(r"\s"), regex.compile(r"\X")


def visible_line(typed: str) -> str:
    visible = _INVISIBLE.sub(lambda found: found[1] or "", _SPACE.sub(" ", typed))
    composed = _STRAY_MARKS.sub("", unicodedata.normalize("NFC", visible))
    return " ".join(composed.split())


def is_longer(text: str, limit: int) -> bool:
    """In characters as a reader counts them."""
    return len(text) > limit * _MAX_CODE_POINTS or len(_CHARACTER.findall(text)) > limit


def clean_name(typed: str, limit: int = MAX_NAME_LENGTH) -> str:
    if not (name := visible_line(typed)):
        raise BadMessage("A name needs at least one visible character.")
    if is_longer(name, limit):
        raise BadMessage(phrase("A name can have at most {limit} characters.", limit=limit))
    # Removing one character can leave the joiner beside it with nothing to join.
    return name if name == typed else clean_name(name, limit)


def folded(name: str) -> str:
    """Alike for the ways in which one person types their name: case, accents, spaces and dots."""
    return _INCIDENTAL.sub("", unicodedata.normalize("NFKD", visible_line(name)).casefold()) or name


DELETED_NAME = "Deleted player"


class AccountState(NamedTuple):
    exists: bool
    banned: bool
    revision: str | None  # Differs after every act of moderation.

    @property
    def good(self) -> bool:
        return self.exists and not self.banned


class AccountChanged(NamedTuple):
    """On the bus, after a ban, its lifting or a deletion. It is repeated after a crash.

    Each feature makes its tables agree, and erases what it keeps of a deleted account.
    """

    player_id: str
    account: AccountState


class Blocked(NamedTuple):
    """On the bus, once a block is stored, and again whenever it is asked for again."""

    player_id: str
    other: str  # The one who is blocked.


class Unblocked(NamedTuple):
    """On the bus, likewise."""

    player_id: str
    other: str


class PreferencesChanged(NamedTuple):
    """On the bus, once `no_challenges` or `unseen` has been set, to any value."""

    player: Player


class Renamed(NamedTuple):
    """On the bus, for whatever shows names live. A cache checks `Players.names_stamp` instead."""

    player_id: str
