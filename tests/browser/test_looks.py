"""Large print, felts and backs, the words in the bars, and the table in a right-to-left page."""

import re

import pytest
from playwright.sync_api import expect

from saratoga_engine import GAMES
from tests.browser.table import find_opening, stored
from tests.browser.test_hands import column_move
from tests.browser.visitor import DESKTOP, PHONE

LANGUAGES = ["en", "de", "es", "fr", "pt", "ja", "ar"]
FAMILIES = sorted({re.sub(r"-\d$|^\w+-(?=canister)", "", game): game for game in GAMES}.values())
SETTLED = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
# The least height of a rank in sight, and the cards whose rank or suit is covered or cut off.
_INDICES = """board => {
    const cards = [...board.querySelectorAll(".card:not(.gone)")];
    const frame = board.getBoundingClientRect();
    const heights = [], hidden = [];
    for (const card of cards.filter((each) => each.dataset.card && !each.matches(".buried"))) {
        const [rank, sign] = [".rank", ".sign"].map((part) =>
            card.querySelector(part).getBoundingClientRect());
        const over = cards.filter((other) => +other.style.zIndex > +card.style.zIndex);
        const meets = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
            && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
        const covered = (part) => over.some((other) => meets(part, other.getBoundingClientRect()));
        if (over.some((other) => other.style.transform === card.style.transform)) continue;
        heights.push(rank.height);
        if (covered(rank) || covered(sign) || card.getBoundingClientRect().bottom > frame.bottom)
            hidden.push(card.dataset.card);
    }
    return [Math.min(...heights), hidden];
}"""
_PLACES = """board => {
    const origin = board.getBoundingClientRect();
    return [...board.querySelectorAll(".card, .slot, .pile, .rank, .sign")].map((node) => {
        const { x, y, width } = node.getBoundingClientRect();
        return width ? [x - origin.x, y - origin.y, width].map(Math.round) : null;
    });
}"""
_COLOURS = """names => names.map((name) => {
    const probe = document.querySelector(".felt").appendChild(document.createElement("i"));
    probe.style.color = `var(--${name})`;
    return getComputedStyle(probe).color.match(/\\d+/g).map(Number);
})"""
# The words in a bar that are off its first row, on two lines, or wider than their button.
_CRAMPED = """buttons => buttons.filter((button) => {
    const label = [...button.querySelectorAll("span")].find((span) => span.offsetWidth);
    const range = new Range();
    range.selectNodeContents(label);
    const [words, box] = [range.getBoundingClientRect(), button.getBoundingClientRect()];
    const lines = words.height / parseFloat(getComputedStyle(label).fontSize);
    return Math.abs(box.top - buttons[0].getBoundingClientRect().top) > 4 || lines > 2.3
        || words.width > box.width - 2 || box.left < 0 || box.right > innerWidth;
}).map((button) => button.innerText)"""


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate(SETTLED)


def open_settings(player):
    player.page.locator("#masthead nav > :last-child").click()


@pytest.mark.parametrize("game", FAMILIES)
def test_large_print_shows_every_rank_and_suit_whole(visit, game):
    player = visit(PHONE)
    player.table.prefer(largePrint=True)
    table = player.practise(game, 7)
    if player.page.locator('[data-slot="stock"]').count():
        table.by_keyboard(["S"])
        table.wait_until_saved()
    for width, height, least in (360, 640, 17), (780, 360, 17), (1366, 768, 30):
        resize(player.page, width, height)
        smallest, hidden = player.page.locator(".board").evaluate(_INDICES)
        assert (hidden, smallest >= least) == ([], True), (width, smallest)


def test_the_chosen_looks_are_there_before_the_script_is(visit):
    player = visit(PHONE)
    player.table.prefer(largePrint=True, felt="blue")
    player.page.route("**/js/main*.js", lambda route: route.fulfill(content_type="text/javascript"))
    page = player.open("/").page
    expect(page.locator("html")).to_have_css("font-size", "20px")
    expect(page.locator("#masthead")).to_have_css("background-color", "rgb(22, 48, 76)")


def test_only_the_chosen_back_is_fetched(visit):
    player = visit()
    player.open("/")
    open_settings(player)
    player.page.get_by_role("radio", name="Stars").check()
    expect(player.page.locator("html")).to_have_attribute("data-back", "stars")
    player.practise("klondike-1", 7)
    fetched = """performance.getEntriesByType("resource")
        .flatMap(({ name }) => name.match(/backs\\/(\\w+)/)?.[1] ?? [])"""
    assert player.until(lambda: player.page.evaluate(fetched)) == ["stars"]


def contrast(*colours):
    def luminance(colour):
        shares = [part / 255 for part in colour]
        r, g, b = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05

    darker, lighter = sorted(map(luminance, colours))
    return lighter / darker


def test_words_can_be_read_on_every_felt(visit):
    player = visit().open("/")
    open_settings(player)
    felts = player.page.get_by_role("radiogroup", name="Felt").get_by_role("radio").all()
    seen = set()
    for theme in "light", "dark":
        player.page.get_by_label("Theme").select_option(theme)
        for felt in felts:
            felt.check()
            *inks, lit = player.page.evaluate(_COLOURS, ["ink", "muted", "accent", "felt-lit"])
            seen.add(tuple(lit))
            assert min(contrast(ink, lit) for ink in inks) >= 4.5, (theme, lit)
    assert len(seen) == 10


def test_a_language_is_chosen_at_the_same_address_and_needs_a_connection(visit):
    player = visit().open("/how/freecell?from=here#tips")
    player.tolerate("manifest.json")
    open_settings(player)
    chooser = player.page.locator("dialog").get_by_label("Language")
    names = ["English", "Deutsch", "Español", "Français", "Português", "日本語", "العربية"]
    expect(chooser.locator("option")).to_have_text(names)
    player.context.set_offline(True)
    chooser.select_option("de")
    player.sees("Changing the language needs a connection.")
    expect(chooser).to_have_value("en")
    player.context.set_offline(False)
    with player.page.expect_request(re.compile(r"/how/freecell\?from=here&lang=de$")):
        chooser.select_option("de")
    expect(player.page.locator("html")).to_have_attribute("lang", "de")
    expect(player.page).to_have_url(re.compile(r"/how/freecell\?from=here.*#tips$"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_words_under_the_icons_keep_to_one_row(visit, site, language):
    player = visit(PHONE, player=site.new_player("Reader"))
    bars = {"/about": ("#masthead nav > *", 6), "/play/klondike-1/7": (".tools .tool", 6)}
    for path, (bar, count) in bars.items():
        buttons = player.open(f"{path}?lang={language}").page.locator(bar)
        expect(buttons.nth(count - 1)).to_be_visible()
        for width, large in (320, False), (360, False), (360, True):
            player.page.evaluate(
                "large => document.documentElement.classList.toggle('large-print', large)", large
            )
            resize(player.page, width, 640)
            assert buttons.evaluate_all(_CRAMPED) == [], (width, large)
            if path == "/about" and not large:
                assert player.page.locator("#masthead").bounding_box()["height"] < 60
    for width, height in (667, 331), (1280, 560):
        resize(player.page, width, height)
        expect(buttons.last).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(("device", "hand"), [(DESKTOP, "auto"), (PHONE, "left")])
def test_the_table_lies_and_plays_in_arabic_as_in_english(visit, site, device, hand):
    deal, move = find_opening("klondike-3", column_move)
    seen = {}
    for language in "en", "ar":
        player = visit(device)
        player.table.prefer(hand=hand)
        table, page = player.open(f"/play/klondike-3/{deal}?lang={language}").table, player.page
        table.wait_for_deal()
        table.by_keyboard(["S"])
        table.drag(table.card(move[:2]), table.destination(move))
        assert stored(site, player) == ["S", move]
        page.locator('.pile[data-pile="3"]').focus()
        page.keyboard.press("ArrowRight")
        expect(page.locator('.pile[data-pile="4"]')).to_be_focused()
        title = page.locator(".table-head").bounding_box()
        assert (title["x"] > 0) == (language == "ar"), "the bars do turn round"
        seen[language] = page.locator(".board").evaluate(_PLACES)
    assert seen["ar"] == seen["en"]
