"""Rewords a page where it stands, so that one walk by English words covers every language."""

import json
import re
import shutil
import tempfile
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import polib

import saratoga_web
from saratoga_web import ENGLISH, LANGUAGES, PSEUDO, edition

_WEB = Path(saratoga_web.__file__).parent
_MISFITS = Path(__file__).with_name("misfits.js").read_text()
_HOOKS = {
    "formatter(LOCALE, RIGHT_TO_LEFT)": "globalThis.saratogaFormat ?? formatter(LOCALE, false)",
    "(_context, message, values = {}) => format(message, values": (
        "(_context, message, values = {}) => format(message, values, _context"
    ),
}
# The fields of a request that hold what a person types.
_TYPED_FIELDS = ("name", "notice", "reason", "text", "teams")
# The site's name, addresses, tags, time zones' codes, and the shape of a recovery code.
_SAME_EVERYWHERE = re.compile(r"Saratoga|https?://\S+|/t/\w+|#\w+|UTC|· [A-Z][a-z]+/.+|XXXX")


@cache
def _overheard_scripts():
    """The pseudo-language's scripts, built to format their messages through wording.js."""
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copytree(_WEB, Path(folder, "web"))
        words = copy / "static/js/lib/words.js"
        source = words.read_text()
        for old, new in _HOOKS.items():
            assert source.count(old) == 1, f"words.js no longer has {old}"
            source = source.replace(old, new)
        words.write_text(source)
        return edition(PSEUDO, copy).scripts


def _serve_script(route):
    script = _overheard_scripts()["js/" + route.request.url.rsplit("/", 1)[1]]
    route.fulfill(body=script, content_type="text/javascript; charset=utf-8")


@cache
def _translations(language):
    if language == ENGLISH:
        return {}
    entries = polib.pofile(_WEB / f"locales/{language.tag}.po").translated_entries()
    # The page looks up what the server sends without a context.
    sent = {f"\x04{each.msgid}": each.msgstr for each in entries if each.msgctxt == "server"}
    return sent | {f"{each.msgctxt or ''}\x04{each.msgid}": each.msgstr for each in entries}


def misfits(page):
    return page.evaluate(f"() => {{ {_MISFITS}; return misfits() }}")


class Wording:
    """Puts a visitor's pages in the pseudo-language, and notes what is typed on the site."""

    def __init__(self, site, visitor, typed=()):
        self._visitor = visitor
        self._typed = set(typed)
        formatter = (_WEB / "static/js/lib/message-format.js").read_text().replace("export ", "")
        own = Path(__file__).with_name("wording.js").read_text()
        locale = json.dumps(PSEUDO.locale)
        visitor.context.add_init_script(f"{{ const LOCALE = {locale}; {formatter} {own} }}")
        _overheard_scripts()
        visitor.context.route(f"**/js/*.{PSEUDO.tag}.js", _serve_script)
        visitor.context.add_cookies([{"name": "lang", "value": PSEUDO.tag, "url": visitor.url}])
        visitor.context.on("request", lambda request: self._note(request.post_data_json))
        call = site.call

        def overheard(method, path, body=None, player=None):
            self._note(body)
            return call(method, path, body, player)

        site.call = overheard

    def _note(self, body):
        for value in filter(None, map((body or {}).get, _TYPED_FIELDS)):
            for text in value if isinstance(value, list) else [value]:
                self._typed.add(re.sub("[\u200b\u00ad]", "", text))

    def left_out(self):
        """Text that is from no message, nor from `Intl`, nor typed, with where it is."""
        longest_first = sorted(self._typed, key=len, reverse=True)
        found = set()
        for text, where, untranslatable in self._visitor.page.evaluate("wording.unaccounted()"):
            rest = text
            for typed in longest_first:
                rest = re.sub(rf"(?<!\w){re.escape(typed)}(?!\w)", "", rest)
            rest = _SAME_EVERYWHERE.sub("", rest)
            is_code = untranslatable and rest.isupper()
            if re.search(r"[^\W\d_]{2}", rest) and not is_code:
                found.add(f"“{' '.join(rest.split())}” in {where}")
        return found

    def _worded(self, languages):
        used = self._visitor.page.evaluate("wording.messages()")
        return [
            {
                "tag": language.tag,
                "locale": language.locale,
                "rightToLeft": language.right_to_left,
                "translations": {key: _translations(language).get(key) for key in used},
            }
            for language in languages
        ]

    @contextmanager
    def shown_in(self, language):
        page = self._visitor.page
        page.evaluate("([language]) => wording.show(language)", self._worded([language]))
        yield
        page.evaluate("wording.restore()")

    def misfits(self):
        """What does not fit, in each language, and in each with large print."""
        # In one go, so that the page draws nothing meanwhile.
        script = f"""(languages) => {{
            {_MISFITS}
            const root = document.documentElement;
            return [false, true].flatMap((large) => languages.flatMap((language) => {{
                root.classList.toggle("large-print", large);
                wording.show(language);
                const found = misfits();
                wording.restore();
                root.classList.remove("large-print");
                const name = language.tag + (large ? ", large print" : "");
                return found.map((each) => name + ": " + each);
            }}));
        }}"""
        return set(self._visitor.page.evaluate(script, self._worded(LANGUAGES)))
