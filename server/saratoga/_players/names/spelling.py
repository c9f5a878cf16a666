"""A name as a reader sees it: what each sign may stand for, and where words begin and end."""

import re
import unicodedata
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from disarm import normalize_confusables

_LEET = {
    **dict(zip("0235789$+¢€£§", "ozestbgstcels", strict=True)),
    "1": "il",
    "!": "i",
    "¡": "i",
    "|": "il",
    "4": "au",
    "@": "au",
    "6": "gb",
    "#": "h",
}
# Letters that pass for another, beyond those that Unicode lists.
_ALSO = {"I": "l", "l": "i", "v": "u", "ß": "b", "σ": "o", "и": "n", "ц": "u", "я": "r", "ш": "w"}
_CYRILLIC_TWINS = dict(zip("abcehkmoptxy", "авсенкмортху", strict=True))
# Letters with a stroke or a hook, small capitals, and those that flags are written with.
_LATIN_BY_NAME = re.compile(r"(?:LATIN|REGIONAL) .*LETTER (?:\w+ )*?([A-Z])(?: WITH .*)?")
_ACCENTED_SCRIPTS_END = "\u0530"  # Latin, Greek and Cyrillic. Beyond, marks are part of spelling.
_FIRST_SYMBOL = "\u2000"


class Sign(NamedTuple):
    typed: str  # In small letters.
    plain: str  # Without accents, too.
    latin: str  # The letter that it looks most like, or else `plain`.
    readings: str
    letter: bool
    capital: bool

    @property
    def gap(self) -> bool:
        """Whether a reader's eye skips it."""
        return not (self.letter or self.plain.isdigit())


@lru_cache(4096)
def _signs(character: str) -> tuple[Sign, ...]:
    kind = unicodedata.category(character)
    if kind == "Cf" or (kind[0] == "M" and not _ACCENTED_SCRIPTS_END < character < _FIRST_SYMBOL):
        return ()
    usual = unicodedata.normalize("NFKC", character)
    if len(usual) > 1:
        # A letter in brackets, or a digit with a full stop, is read without them.
        return tuple(sign for part in usual.strip("().") for sign in _signs(part))
    typed = usual.lower()[0]
    plain = unicodedata.normalize("NFD", typed)[0] if _takes_accents(typed) else typed
    if named := _LATIN_BY_NAME.fullmatch(unicodedata.name(plain, "")):
        plain = named[1].lower()
    if plain.isascii():
        alike = [plain] if plain.isalpha() else []
    else:
        folded = (normalize_confusables(form).lower() for form in (character, typed, plain))
        alike = [form for form in folded if re.fullmatch("[a-z]", form)]
    readings = [typed, plain, *alike, _LEET.get(plain, ""), _CYRILLIC_TWINS.get(plain, "")]
    readings += [_ALSO.get(form, "") for form in (usual, plain, *alike)]
    letter = plain.isalpha() or kind[0] == "M"
    latin = alike[0] if alike else plain
    return (Sign(typed, plain, latin, "".join({*"".join(readings)}), letter, usual.isupper()),)


def _takes_accents(letter: str) -> bool:
    return letter < _ACCENTED_SCRIPTS_END or "\u1e00" <= letter < _FIRST_SYMBOL


def signs_of(text: str) -> list[Sign]:
    return [sign for character in unicodedata.normalize("NFC", text) for sign in _signs(character)]


def run_together(text: str, *, accents: bool = False) -> str:
    """The form in which a word or a phrase is listed."""
    return "".join(s.typed if accents else s.plain for s in signs_of(text) if not s.gap)


class Spelling:
    def __init__(self, text: str) -> None:
        self.signs = signs = signs_of(text)
        # A letter for each sign, so that a regular expression can find the words: A and a for
        # letters, 1 for digits, $ for the symbols that stand for letters, and a space for the rest.
        self._shape = shape = "".join(map(_shape_of, signs))
        self.breaks = {0, len(signs)}  # Before these positions, a word may begin or end.
        for word in re.finditer(r"\S+", shape):
            self.breaks |= set(word.span())
            self.breaks |= {word.start() + cut.end() for cut in _CUTS.finditer(word[0])}
        self._spelt_out = [found.span() for found in _SPELT_OUT.finditer(shape)]
        for start, end in self._spelt_out:
            self.breaks -= set(range(start + 1, end))

    def is_spelt_out(self, start: int, end: int) -> bool:
        """Whether this is within a word that is written l i k e  t h i s."""
        return any(first <= start and end <= last for first, last in self._spelt_out)

    def words(self) -> list[tuple[str, int, int]]:
        """Each in plain letters, with its start and its end."""
        spans = pairwise(sorted(self.breaks))
        found = [("".join(s.plain for s in self.signs[a:b] if not s.gap), a, b) for a, b in spans]
        return [word for word in found if word[0]]

    def letters_outside(self, spans: list[tuple[int, int]]) -> int:
        inside = {index for span in spans for index in range(*span)}
        return sum(sign.letter for index, sign in enumerate(self.signs) if index not in inside)


# Within a run of signs: after the digits or symbols that lead it, before those that end it,
# around a number, and where a capital begins a word, as in "BigName" and "BIGname".
_CUTS = re.compile(
    r"^\$+(?=[^$])|^[1$]+(?=[Aa])|(?<=[Aa])(?=[1$]+$)|(?<=[^$])(?=\$+$)"
    r"|(?<=[Aa]{2})(?=1{2,}[Aa]{3})|(?<=[Aa]{3})1{2,}(?=[Aa]{2})"
    r"|(?<=[Aa]a)(?=A[a1$]{2}|A{3})|(?<=[a1$]{2}a)(?=A)|(?<=A{3})(?=a{2}|Aa{2})"
)
_SPELT_OUT = re.compile(r"(?<![Aa1])[Aa1$](?:[ $]+[Aa1$](?![Aa1])){2,}")


def _shape_of(sign: Sign) -> str:
    if sign.letter:
        return "A" if sign.capital else "a"
    return "1" if not sign.gap else "$" if sign.plain in _LEET or sign.latin != sign.plain else " "
