"""The main pages as each language really loads them, and proof that the walk's checks can fail."""

import re

import pytest
from playwright.sync_api import expect

from saratoga_web import ENGLISH, LANGUAGES, bundle
from tests.browser.tournaments import GAME, Cup
from tests.browser.visitor import PHONE
from tests.browser.wording import Wording, misfits

TRANSLATED = [language for language in LANGUAGES if language != ENGLISH]
# They are placed by their length, so only a real load shows where they go.
_CROWDED_PILE_NAMES = """[...document.querySelectorAll(".pile-picture > text")]
    .filter((name, _, all) => {
        const [own, edge] = [name, name.parentNode].map((each) => each.getBoundingClientRect());
        const others = all.filter((each) => each !== name).map((e) => e.getBoundingClientRect());
        return own.left < edge.left || own.right > edge.right ||
            others.some(({ top, left }) => top === own.top && left > own.left && left < own.right);
    }).map((name) => name.textContent)"""
_SIDED = re.compile(
    r"\b(left|right)\s*:|(text-align|clear):\s*(left|right)"
    r"|\b(margin|padding|inset):( [^\s;]+) ([^\s;]+)( [^\s;]+) (?!\6;)[^\s;]+;"
)


def sided_rules(css):
    """The selectors that treat left and right differently, whichever way the text runs."""
    css = re.sub(r"/\*.*?\*/", "", css, flags=re.DOTALL)
    while (shorter := re.sub(r"\([^()]*\)(?=[^{}]*;)", "", css)) != css:
        css = shorter
    rules = re.findall(r"([^{}]+)\{([^{}]*)\}", css)
    return {selector.strip() for selector, body in rules if _SIDED.search(body)}


def test_styles_have_a_start_and_an_end_rather_than_a_left_and_a_right():
    assert sided_rules("a { margin-left: 0; } b { inset: 0 calc(1px + 1em) 0 0; }") == {"a", "b"}
    assert sided_rules("a { margin-inline-start: 0; padding: 0 1em 2em 1em; }") == set()
    # Cards lie the same way in every language.
    sheets = {name for name in bundle().files if name.endswith(".css")} - {"css/cards.css"}
    found = {name: sided_rules(bundle().files[name].decode()) for name in sheets - {"css/main.css"}}
    assert {name: selectors for name, selectors in found.items() if selectors} == {}


@pytest.mark.parametrize("language", TRANSLATED, ids=lambda language: language.tag)
def test_the_main_pages_load_and_fit_a_phone(visit, site, language):
    me, rival = map(site.new_player, ["Ann", "Ben"])
    site.win(won := site.new_race(me, GAME, seats=1), me)
    cup = Cup.of(site, me, me, rival)
    visitor = visit(PHONE, player=me, locale=language.tag)
    pages = {
        "/": ".arena-way .badge",
        "/how/klondike-1": ".pile-picture",
        "/how/spider-2": ".pile-picture",
        f"/play/{GAME}": ".play-area.active",
        f"/r/{won}": ".results .main-step",
        "/host": ".presets label",
        f"/t/{cup.id}": ".roster .who",
    }
    for path, last_drawn in pages.items():
        visitor.open(path).page.locator(last_drawn).first.wait_for()
        root = visitor.page.locator("html")
        expect(root).to_have_attribute("lang", language.tag)
        expect(root).to_have_css("direction", "rtl" if language.right_to_left else "ltr")
        assert misfits(visitor.page) + visitor.page.evaluate(_CROWDED_PILE_NAMES) == [], path


@pytest.mark.parametrize("language", ["de", "ar"])
def test_a_reworded_page_reads_as_the_one_that_is_really_loaded(visit, site, language):
    me = site.new_player("Ann")
    cup = Cup.of(site, site.new_player("Ben"), me)
    real, reworded = visit(PHONE, player=me, locale=language), visit(PHONE, player=me)
    wording = Wording(site, reworded)
    for visitor in real, reworded:
        visitor.open(f"/t/{cup.id}").page.locator(".roster .who").first.wait_for()
    [chosen] = [each for each in LANGUAGES if each.tag == language]

    with wording.shown_in(chosen):
        loaded, shown = (each.page.locator("main").inner_text() for each in (real, reworded))
    assert shown.split() == loaded.split()
    assert "Invite" not in loaded


def test_text_that_was_left_out_would_be_found(visit, site):
    wording = Wording(site, visitor := visit(PHONE), ["Ann Lee"])
    visitor.open(f"/how/{GAME}").control("Learn it in a minute").wait_for()
    assert wording.left_out() == set()
    visitor.page.evaluate("""() => {
        const t = (message, values) => saratogaFormat(`⟦${message}⟧`, values).join("");
        const add = (innerText, more) =>
            document.body.append(Object.assign(document.createElement("p"), { innerText }, more));
        add("Plain", { title: "Tip", ariaLabel: "Label" });
        add(`${t("Well done", {})}, glued`);
        add(t("{name} has {what}", { name: "Ann Lee", what: "a value" }));
        add("Easy bot", { translate: false });
        add(new Date(0).toLocaleDateString("en-US", { month: "long" }));
        document.title += " title";
        document.createElement("canvas").getContext("2d").fillText("Drawn", 0, 0);
    }""")
    found = {word for each in wording.left_out() for word in re.findall(r"\w+", each.split("”")[0])}
    assert found == {
        *("Plain", "Tip", "Label", "glued", "a", "value"),
        *("Easy", "bot", "January", "title", "Drawn"),
    }


@pytest.mark.parametrize(
    ("style", "finding"),
    [
        ("width: 400px", "scrolls sideways"),
        ("width: 2em", "Learn"),
        ("width: 5em; white-space: nowrap; overflow: hidden; text-overflow: ellipsis", "Learn"),
        ("width: 7em; height: 1em; min-height: 0", "Learn"),
    ],
)
def test_text_that_does_not_fit_would_be_found(visit, style, finding):
    visitor = visit(PHONE).open(f"/how/{GAME}")
    (button := visitor.control("Learn it in a minute")).wait_for()
    assert misfits(visitor.page) == []
    button.evaluate("(button, style) => { button.style = `flex: none; ${style}` }", style)
    assert finding in "".join(misfits(visitor.page))
