"""Generated names as a catalogue words them, by the rules that translators are given."""

from importlib.resources import files
from itertools import product

import polib

from saratoga._players.names.generated import BOTS, CREATURES, MOODS

CATALOGUES = {
    path.name.removesuffix(".po"): path
    for path in (files("saratoga_web") / "locales").iterdir()
    if path.name.endswith(".po")
}


def _translated(language, *messages):
    """Another test fails on a missing message."""
    catalogue = polib.pofile(CATALOGUES[language].read_text("utf-8-sig"))
    words = {entry.msgid: entry.msgstr for entry in catalogue}
    return [words.get(each) or each for each in messages]


def bot_names(language):
    return _translated(language, " ".join(BOTS))[0].split(" ")


def name_words(language):
    english = " ".join(MOODS), " ".join(CREATURES), "{mood} {creature}"
    moods, creatures, pattern = _translated(language, *english)
    return moods.split(" "), creatures.split(" "), pattern


def translated_names(language):
    """By English name."""
    moods, creatures, pattern = name_words(language)
    pairs = product(zip(MOODS, moods, strict=True), zip(CREATURES, creatures, strict=True))
    names = {}
    for (english_mood, mood), (english_creature, creature) in pairs:
        noun, _, form = creature.partition(":")
        forms = mood.split("/")
        adjective = forms[int(form or 1) - 1] if len(forms) > 1 else mood
        name = pattern.format(mood=adjective, creature=noun).replace("_", " ")
        names[f"{english_mood} {english_creature}"] = name
    return names
