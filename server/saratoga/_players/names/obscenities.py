"""Slurs and obscenities. Most count only as whole words, which is what lets real names pass."""

import json
import re
from collections.abc import Iterable, Iterator
from importlib.metadata import distribution
from pathlib import Path

from pyobscenity.english_preset import english_dataset

from saratoga._players.names import words
from saratoga._players.names.lexicon import Exceptions, Lexicon, Match
from saratoga._players.names.spelling import Spelling, run_together

# The Turkish and Esperanto lists are left out, as much of them is everyday words and names.
_OTHER_LANGUAGES = """arabic chinese czech danish dutch finnish french german hindi hungarian
    italian japanese korean norwegian persian polish portuguese russian spanish swedish thai"""
_FIRST_IDEOGRAPH = "\u3400"  # From here on, Chinese and Korean: a sign is a whole syllable.
_OPERATORS_STEM = 5  # An operator's word of this many letters counts inside other words too.


def published(language: str) -> list[str]:
    """Read as a file, because importing that package loads much that is not wanted."""
    name = f"glin_profanity/data/dictionaries/{language}.json"
    path = Path(str(distribution("glin-profanity").locate_file(name)))
    return list(json.loads(path.read_bytes())["words"])


def _weight(word: str) -> int:
    """About how many letters it would take in English."""
    return sum(3 if c >= _FIRST_IDEOGRAPH else 1 for c in word) + (not word.isascii())


class Obscenities:
    def __init__(self, operators: Iterable[str]) -> None:
        harmless, added = set(words.HARMLESS.split()), set(map(run_together, operators))
        listed = published("english")
        listed += [phrase.metadata["originalWord"] for phrase in english_dataset.containers]
        english = {run_together(w) for w in listed if re.fullmatch("[a-z -]{3,}", w)} - harmless
        single = english.intersection(listed)
        stems = {word for word in single if len(word) >= words.LONG_ENOUGH}
        self._stems = Lexicon(stems | {*words.STEMS.split()}, masked=True)
        self._words = Lexicon(english | self._stems.words | added | {*words.ALSO_RUDE.split()})
        self._added = added
        self._added_stems = Lexicon(word for word in added if _weight(word) >= _OPERATORS_STEM)
        self._signs = [word for word in listed if not run_together(word)]

        abroad = [word for each in _OTHER_LANGUAGES.split() for word in published(each)]
        forms = {run_together(word, accents=True): word for word in abroad}
        kept = {w for w in forms.keys() - harmless - english if len(w) > 1 and _weight(w) > 3}
        self._foreign = Lexicon(kept | {word.replace("ß", "ss") for word in kept})
        self._phrases = {word for word in kept if not forms[word].isalpha()}

        self._innocent_parts = Lexicon(words.INNOCENT_PARTS.split())
        self._innocent_names = Exceptions(words.INNOCENT_NAMES.split())
        self._companions = Lexicon(words.COMPANIONS.split())
        self._before = Lexicon(words.ONLY_BEFORE.split())
        self._after = Lexicon(words.ONLY_AFTER.split())
        self._namesakes = set(words.NAMESAKES.split())

    def find(self, name: Spelling) -> Iterator[Match]:
        yield from self._added_stems.also_within_words(name)
        innocent = self._innocent_names.find(name)
        for match in (*self._english(name), *self._stems_in(name), *self._foreign_in(name)):
            numeral = all(sign.plain.isdigit() for sign in name.signs[match.start : match.end])
            if match.word in self._added or not (numeral or any(m.covers(match) for m in innocent)):
                yield match
        for index, sign in enumerate(name.signs):
            if sign.typed in self._signs:
                yield Match(sign.typed, index, index + 1, split=False)

    def _stems_in(self, name: Spelling) -> Iterator[Match]:
        if found := list(self._stems.also_within_words(name)):
            parts = [m for m in self._innocent_parts.also_within_words(name) if m.is_plain(name)]
            yield from (match for match in found if not any(p.covers(match) for p in parts))

    def _english(self, name: Spelling) -> Iterator[Match]:
        """Whole words, and those that are run together with each other or with companions."""
        if not (found := list(self._words.find(name))):
            return
        companions = list(self._companions.find(name))
        joined = [m for m in found + companions if not m.split or name.is_spelt_out(m.start, m.end)]
        starts = _reach(name, [*joined, *self._before.find(name)], forwards=True)
        ends = _reach(name, [*joined, *self._after.find(name)], forwards=False)
        in_bad_company = any(companion.is_whole(name) for companion in companions)
        for match in found:
            stands_alone = match.start in starts and match.end in ends
            if stands_alone and (in_bad_company or not self._is_namesake(name, match)):
                yield match

    def _is_namesake(self, name: Spelling, match: Match) -> bool:
        return (
            match.word in self._namesakes
            and match.word not in self._added
            and name.signs[match.start].capital
            and match.is_whole(name)
            and match.is_plain(name)
            and not match.split
            and name.letters_outside([(match.start, match.end)]) > 0
        )

    def _foreign_in(self, name: Spelling) -> Iterator[Match]:
        """These are so many, and so like names elsewhere, that a disguise must be a clear one."""
        for match in self._foreign.whole_words(name):
            typed = "".join(sign.typed for sign in match.signs(name))
            stretched = len(typed) > len(match.word)
            gaps_fit = match.word in self._phrases or name.is_spelt_out(match.start, match.end)
            if (
                (gaps_fit or not match.split)
                and (not stretched or re.search(r"(.)\1\1", typed))
                # Or any short word in Cyrillic might be one in Latin letters, and the reverse.
                and not set(match.word).isdisjoint(typed)
            ):
                yield match


def _reach(name: Spelling, joined: list[Match], *, forwards: bool) -> set[int]:
    """The positions from which only these matches lie between it and a break."""
    reached = set(name.breaks)
    steps = [(m.start, m.end) if forwards else (m.end, m.start) for m in joined]
    steps += [(n, n + 1) if forwards else (n + 1, n) for n, s in enumerate(name.signs) if s.gap]
    for here, there in sorted(steps, reverse=not forwards):
        if here in reached:
            reached.add(there)
    return reached
