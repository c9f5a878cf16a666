"""Finds listed words in a name, however they are spaced, stretched or spelt."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from saratoga._players.names.spelling import Sign, Spelling

_MASKS = "*"  # As in "w**d".
_LONGEST_RUN = 3  # No word begins further into a run of one sign, which keeps a search linear.


class Match(NamedTuple):
    word: str
    start: int
    end: int
    split: bool  # There is a gap within it.

    def signs(self, name: Spelling) -> list[Sign]:
        return [sign for sign in name.signs[self.start : self.end] if not sign.gap]

    def is_plain(self, name: Spelling) -> bool:
        """Whether it is spelt as it is listed, but for case, accents and gaps."""
        return "".join(sign.plain for sign in self.signs(name)) == self.word

    def is_all_alike(self, name: Spelling) -> bool:
        """Whether no letter of it is the listed one, as in a word of another script."""
        return all(sign.letter and sign.plain not in self.word for sign in self.signs(name))

    def is_whole(self, name: Spelling) -> bool:
        return self.start in name.breaks and self.end in name.breaks

    def covers(self, other: "Match") -> bool:
        return self.start <= other.start and other.end <= self.end


class Lexicon:
    """The words come run together. With `masked`, an asterisk may hide any inner letter."""

    def __init__(self, words: Iterable[str], *, masked: bool = False) -> None:
        self.words = frozenset(words)
        self._beginnings = {word[:n] for word in self.words for n in range(1, len(word) + 1)}
        self._hidden = "".join({*"".join(self.words)}) if masked else ""

    def find(self, name: Spelling) -> Iterator[Match]:
        """Every match, overlapping ones too."""
        begun: set[tuple[str, int, bool]] = set()
        last, run = "", 0  # The latest sign that may be a letter, and how often it has repeated.
        for index, sign in enumerate(name.signs):
            if not sign.gap or len(sign.readings) > 1:
                last, run = sign.plain, (run + 1) * (sign.plain == last)
            if run < _LONGEST_RUN or index in name.breaks:
                begun.add(("", index, False))
            longer = ((w + letter, at, s) for w, at, s in begun for letter in sign.readings)
            read = {state for state in longer if state[0] in self._beginnings}
            if run:
                read |= {(w, at, s) for w, at, s in begun if w and w[-1] in sign.readings}
            yield from (Match(w, at, index + 1, split) for w, at, split in read if w in self.words)
            if sign.gap:
                read |= {(w, at, True) for w, at, _ in begun if w}
            if sign.plain in _MASKS:
                hidden = ((w + c, at, s) for w, at, s in begun if w for c in self._hidden)
                read |= {state for state in hidden if state[0] in self._beginnings}
            begun = read

    def whole_words(self, name: Spelling) -> list[Match]:
        return [match for match in self.find(name) if match.is_whole(name)]

    def also_within_words(self, name: Spelling) -> Iterator[Match]:
        """Leaves out what only straddles two words, as "bat" does in "Bob Atkins", and what is
        only a likeness within a word of another script.
        """
        for match in self.find(name):
            unbroken = not match.split or name.is_spelt_out(match.start, match.end)
            if match.is_whole(name) or (unbroken and not match.is_all_alike(name)):
                yield match


class Exceptions:
    """Whole words and phrases, undisguised. Allowing "therapist" does not allow it in two words."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._phrases = {tuple(word for word, *_ in Spelling(each).words()) for each in phrases}
        self._lengths = set(map(len, self._phrases))

    def find(self, name: Spelling) -> list[Match]:
        words = name.words()
        runs = (words[n : n + size] for size in self._lengths for n in range(len(words)))
        return [
            Match("", run[0][1], run[-1][2], split=len(run) > 1)
            for run in runs
            if tuple(word for word, *_ in run) in self._phrases
        ]
