"""Generated names as a catalogue words them, by the rules that translators are given."""

from importlib.resources import files
from itertools import product

import polib

from saratoga._players.names.generated import CREATURES, MOODS

CATALOGUES = {
    path.name.removesuffix(".po"): path
    for path in (files("saratoga_web") / "locales").iterdir()
    if path.name.endswith(".po")
}


def name_words(language):
    """Its moods, its creatures and their pattern. Another test fails on a missing message."""
    catalogue = polib.pofile(CATALOGUES[language].read_text("utf-8-sig"))
    words = {entry.msgid: entry.msgstr or entry.msgid for entry in catalogue}
    english = " ".join(MOODS), " ".join(CREATURES), "{mood} {creature}"
    moods, creatures, pattern = (words.get(each, each) for each in english)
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
