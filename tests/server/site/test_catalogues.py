"""The catalogues are complete, and the check of them can fail."""

import json
import shutil
import subprocess
import sys

import polib
import pytest

from saratoga_web import LANGUAGES
from saratoga_web._languages import ENGLISH, TEMPLATE, catalogue_path
from saratoga_web.catalogues.files import PACKAGE, faults, merged, template
from saratoga_web.catalogues.sources import ROOT, Message, in_python, in_script
from saratoga_web.catalogues.syntax import arguments

GERMAN, ARABIC = (next(each for each in LANGUAGES if each.tag == tag) for tag in ("de", "ar"))
CARDS = "{count, plural, one {# card} other {# cards}} for <link>{name}</link>"


def test_every_message_is_translated_into_every_language():
    command = [sys.executable, "-m", "saratoga_web.catalogues", "check"]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout[:5000] + run.stderr


@pytest.mark.parametrize(
    ("language", "text", "fault"),
    [
        (GERMAN, "", "not translated"),
        (GERMAN, "{count} Karten für <link>dich</link>", "placeholders must be"),
        (GERMAN, "{count} Karten für {name}", "placeholders must be"),
        (GERMAN, CARDS.replace("# ", ""), "does not show ['count']"),
        (GERMAN, "{count Karten", "Expected"),
        (GERMAN, "{count} l'{name} <link>x</link>", "apostrophe"),
        (ARABIC, CARDS, "lacks the forms ['few', 'many', 'two', 'zero']"),
    ],
)
def test_a_faulty_translation_is_named(language, text, fault):
    pot = template([Message("a.js", 1, CARDS)])
    catalogue = merged(polib.POFile(), pot, language)
    catalogue[0].msgstr = text
    [found] = faults(catalogue, pot, language)
    assert fault in found and CARDS in found


def test_an_update_keeps_a_translators_work_and_a_fuzzy_message_counts_as_missing():
    pot = template([Message("a.js", 1, "Undo"), Message("a.js", 2, "Hint")])
    old = merged(polib.POFile(), pot, GERMAN)
    old[0].msgstr, old[0].tcomment = "Zurück", "Kurz."
    old[1].msgstr, old[1].flags = "Tipp", ["fuzzy"]
    new = merged(old, pot, GERMAN)
    assert [(e.msgstr, e.tcomment) for e in new] == [("Zurück", "Kurz."), ("Tipp", "")]
    assert list(faults(new, pot, GERMAN)) == ["de.po: “Hint”: it is not translated"]


@pytest.mark.parametrize(
    ("find", "source", "fault"),
    [
        (in_script, "t(`Hello ${name}`)", "one literal"),
        (in_script, 't("Hello " + name)', "one literal"),
        (in_script, 't("Hello {name}", { who })', "is given ['who']"),
        (in_python, 'raise Forbidden(f"At most {LIMIT}.")', "is a phrase()"),
        (in_python, 'phrase("At most {limit}.")', "is given []"),
    ],
)
def test_a_message_that_cannot_be_translated_is_named(find, source, fault):
    [message] = find("file", source)
    assert fault in message.fault


_COMPARE = """
import { readFileSync } from "node:fs";
import { IntlMessageFormat } from "intl-messageformat";
import { formatter } from "./web/saratoga_web/static/js/lib/message-format.js";
const wrong = [];
for (const [locale, cases] of JSON.parse(readFileSync(0, "utf8"))) {
  const format = formatter(locale, false);
  for (const [message, kinds] of cases) {
    const theirs = new IntlMessageFormat(message, locale);
    for (const count of [0, 1, 2, 3, 11, 22, 100, 1024]) {
      const sample = { tag: (parts) => `[${parts.join("")}]`, plural: count, text: "{Ann} #1" };
      const values = Object.fromEntries(kinds.map(([name, kind]) => [name, sample[kind] ?? kind]));
      const ours = format(message, values).join("");
      if (ours !== [theirs.format(values)].flat().join("")) wrong.push([message, ours]);
    }
  }
}
console.log(JSON.stringify(wrong));
"""


def _kinds(message):
    """What to fill each placeholder with. A select gets its first choice."""
    kinds = {}
    for each in arguments(message):
        kind = {"selectordinal": "plural", None: "text"}.get(each.get("type"), each.get("type"))
        if kinds.get(each["name"], "text") == "text":
            kinds[each["name"]] = next(iter(each["options"])) if kind == "select" else kind
    return list(kinds.items())


def test_the_page_fills_every_message_as_formatjs_does():
    if not (shutil.which("node") and (ROOT / "node_modules/intl-messageformat").exists()):
        pytest.skip("`npm install` brings FormatJS")
    cases = []
    for language in LANGUAGES:
        path = PACKAGE / (TEMPLATE if language == ENGLISH else catalogue_path(language))
        texts = [entry.msgstr or entry.msgid for entry in polib.pofile(str(path))]
        cases.append((language.locale, [(text, _kinds(text)) for text in texts]))
    command = ["node", "--input-type=module", "--eval", _COMPARE]
    run = subprocess.run(command, input=json.dumps(cases), cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert json.loads(run.stdout) == [] and len(cases[0][1]) > 1000
