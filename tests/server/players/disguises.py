"""Ways in which people disguise a word. Each takes it in small letters, and a `random.Random`."""

import unicodedata

_LEET = {"a": "4@", "e": "3", "i": "1!", "o": "0", "s": "5$", "t": "7", "g": "9", "b": "8"}
_CYRILLIC = dict(zip("aceijkopsxyhtb", "асеіјкорѕхуһтЬ", strict=True))
_GREEK = dict(zip("abehikmnoptxyz", "ΑΒΕΗΙΚΜΝΟΡΤΧΥΖ", strict=True))
_ALPHABETS = "ａ𝐚𝗮𝓪𝖆𝚊ⓐⒶ🅐🄰🅰⒜🇦"


def _some(word, rng, change):
    """Changes about half of the letters that it can, and at least one."""
    able = [index for index, letter in enumerate(word) if change(letter)]
    chosen = {index for index in able if rng.random() < 0.5} or set(able[:1])
    return "".join(change(c) if index in chosen else c for index, c in enumerate(word))


def _from(table):
    return lambda word, rng: _some(word, rng, lambda c: c in table and rng.choice(table[c]))


def _in_alphabet(word, rng):
    shift = ord(rng.choice(_ALPHABETS)) - ord("a")
    return "".join(chr(ord(letter) + shift) for letter in word)


def _accented(word, rng):
    marked = _some(word, rng, lambda letter: letter + rng.choice("\u0301\u0308\u0323\u0336"))
    return unicodedata.normalize("NFC", marked)


def _stretched(word, rng):
    at = rng.randrange(len(word))
    return word[:at] + word[at] * rng.randint(1, 4) + word[at:]


def _broken(word, rng):
    at = rng.randrange(1, len(word))
    return word[:at] + rng.choice(" .-_") + word[at:]


DISGUISES = {
    "in any case": lambda word, rng: _some(word, rng, str.upper),
    "spaced or dotted out": lambda word, rng: rng.choice([*" .-_*/·", ". "]).join(word),
    "broken in two": _broken,
    "with a letter repeated": _stretched,
    "in leetspeak": _from(_LEET),
    "in Cyrillic": _from(_CYRILLIC),
    "in Greek": _from(_GREEK),
    "in a fancy alphabet": _in_alphabet,
    "with accents": _accented,
    "with invisible signs": lambda word, rng: rng.choice("\u200b\u200d\u00ad\u2060").join(word),
    "in a phrase": lambda word, rng: rng.choice(["Big {}", "{} lover", "I am {} 9"]).format(word),
    "as a handle": lambda word, rng: rng.choice(["xX{}Xx", "{}69", "_{}_", "Mr{}"]).format(word),
}
