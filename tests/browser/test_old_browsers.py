"""Older browsers, and those that recolour or translate the page."""

import re

import pytest
from playwright.sync_api import expect

import saratoga_web
from tests.browser.table import stored

# What Safari 16.0 or Chromium 103, which is inside OBS 30, lacks and cannot do without.
TOO_NEW = {
    "css": [
        r"&",
        r"\{[^{}@]*;[^{}]*\{",
        r"@media[^{]*[<>]",
        r"light-dark\(|color-mix\(|oklch\(|@starting-style|@scope|:popover-open|subgrid",
    ],
    "js": [
        r"\.(toSorted|toReversed|toSpliced|with|union|intersection|difference)\(",
        r"\(\?<[=!]",
        r"Popover\(|\.groupBy\(|withResolvers|AbortSignal\.any|fromAsync|URL\.(parse|canParse)",
        r"\.(keys|values|entries)\(\)\s*\.(map|filter|find|some|every|toArray|reduce|forEach)\(",
        r"\bstatic \{|checkVisibility|requestIdleCallback",
    ],
}
# Translators wrap each text in elements of their own, and do it again after every change.
_TRANSLATE = """() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts.filter((each) => each.parentElement.translate && each.data.trim())) {
        const font = document.createElement("font");
        font.textContent = `«${text.data}»`;
        text.replaceWith(font);
    }
}"""


@pytest.mark.parametrize("kind", TOO_NEW)
def test_the_site_uses_nothing_too_new_for_ios_16_or_obs_30(kind):
    sources = {
        name: re.sub(r"/\*.*?\*/", "", content.decode(), flags=re.DOTALL)
        for name, content in saratoga_web.bundle().files.items()
        if name.endswith(f".{kind}")
    }
    assert len(sources) > 5 and f"{kind}/main.{kind}" in sources
    found = {
        name: match[0]
        for name, text in sources.items()
        for pattern in TOO_NEW[kind]
        if (match := re.search(pattern, text))
    }
    assert found == {}


def test_anything_older_gets_a_notice(visit):
    visitor = visit()
    visitor.tolerate("timeout")
    visitor.page.add_init_script("delete AbortSignal.timeout")
    visitor.open("/how/freecell")
    expect(visitor.page.get_by_text("This browser is too old")).to_be_visible()
    expect(visitor.page.locator("main")).to_be_hidden()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_cards_keep_their_colours_and_edges_under_forced_colours(visit, scheme):
    player = visit(forced_colors="active", color_scheme=scheme)
    player.practise("klondike-1", 144)
    card = player.page.locator('[data-card="6S"]')
    expect(card.locator(".face")).to_have_css("color", "rgb(27, 32, 40)")
    expect(card).to_have_css("background-color", re.compile(r"rgb\(2[45]\d, 2[35]\d, 2[25]\d\)"))
    expect(card).to_have_css("box-shadow", "rgb(0, 0, 0) 0px 0px 0px 1px")
    expect(player.page.locator('[data-card="7H"] .face')).to_have_css("color", "rgb(200, 30, 43)")


def test_under_translation_a_press_survives_a_redraw_and_the_cards_are_left_alone(visit, site):
    player = visit()
    page, table = player.page, player.practise("canfield-1", 46603)
    table.by_keyboard(["S"])
    player.control("Undo").hover()
    page.evaluate(_TRANSLATE)
    page.mouse.down()
    table.by_keyboard(["S"])
    table.wait_until_saved()
    page.mouse.up()
    assert stored(site, player) == ["S", "S", "U"]
    expect(page.locator(".tools")).to_contain_text("«Undo»")
    expect(page.locator(".board font")).to_have_count(0)
    expect(page.locator(".counts")).to_contain_text("9 «base»")
