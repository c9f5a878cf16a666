"""What must hold wherever a visitor goes."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from saratoga_web import ENGLISH, bundle
from tests.browser import tour
from tests.browser.rig import CONTACT, running_site
from tests.browser.visitor import DESKTOP, PHONE
from tests.browser.wording import Wording

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
NO_AXE = "NO ACCESSIBILITY CHECK WAS RUN: `npm install` brings axe-core"
# As long as a name can be, with nowhere to wrap. W is among the widest letters.
MARKUP = "<img/src=x/onerror=alert(1)><b>W"
OWN_MARKUP = "\"'></bdi><b>" + "W" * 20
NAMED_ON = {
    *["home", "invite", "lobby-guest", "lobby-host", "table-race", "results", "match-lost"],
    *["watch", "overlay", "replay", "ghost", "leaderboard", "ratings", "link"],
}
SCREENS = [(360, 640), (780, 360), (768, 1024), (1366, 768), (3840, 2160)]

# A walk makes over a hundred stops, on what may be a busy machine.
pytestmark = pytest.mark.timeout(1800)

_SERIOUS_FINDINGS = """async () => {
    await Promise.all(document.getAnimations()
        .filter((each) => each.effect.getTiming().iterations < Infinity)
        .map((each) => each.finish()));
    const lesser = axe._audit.rules.filter(({ impact }) => ["minor", "moderate"].includes(impact));
    const rules = Object.fromEntries(lesser.map(({ id }) => [id, { enabled: false }]));
    unpainted.disabled = true;  // axe passes over whatever is transparent.
    const { violations } = await axe.run({ rules, resultTypes: ["violations"], preload: false });
    unpainted.disabled = false;
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}"""
# Two frames, so that the cards have been laid out for the new size.
_OVERFLOWING = """async () => {
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    return [...document.querySelectorAll("html, body, dialog, .sheet, .board-grid, .stage-side")]
        .filter((box) => box.scrollWidth > box.clientWidth)
        .map((box) => box.className || box.tagName);
}"""


def walk(visit, device, names, *, reworded=False, **options):
    with running_site("--no-limits", "--contact", CONTACT) as site:
        me, rival = map(site.new_player, names)
        visitor = visit(device, url=site.url, player=me, **options)
        wording = Wording(site, visitor, names) if reworded else None
        for stop in tour.everywhere(site, visitor, rival):
            yield stop, visitor.page, wording
        visitor.page.close()


def serious_findings(stop, page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())
    return [f"{stop}: {finding}" for finding in page.evaluate(_SERIOUS_FINDINGS)]


@pytest.mark.animated
def test_on_a_dark_phone_pages_are_accessible_wholly_translated_and_fit_every_language(visit):
    findings = {}  # Each with the first stop that has it.
    stops = walk(visit, PHONE, ["Ann", "Ben"], reworded=True, color_scheme="dark")
    for stop, page, wording in stops:
        found = set()
        if AXE.exists():
            with wording.shown_in(ENGLISH):  # axe takes text in unseen brackets for icons.
                found |= set(serious_findings("axe", page))
        if "console" not in stop:  # It is in English alone.
            found |= wording.left_out() | wording.misfits()
        findings = dict.fromkeys(sorted(found), stop) | findings
    assert not findings, "\n".join(f"{stop}: {finding}" for finding, stop in findings.items())


def test_text_that_is_too_faint_would_be_found(visit, site):
    if not AXE.exists():
        pytest.skip(NO_AXE)
    wording = Wording(site, visitor := visit())
    page = visitor.open("/how/freecell").page
    page.get_by_role("link", name="Learn it in a minute").wait_for()
    page.locator("h1").evaluate("heading => { heading.style.opacity = 0.1 }")
    with wording.shown_in(ENGLISH):
        assert "color-contrast" in "".join(serious_findings("rules", page))


def test_on_a_desktop_pages_are_accessible_fit_keep_names_as_text_and_name_the_operator(visit):
    named_on, overflowing, paths, findings = set(), {}, set(), []
    for stop, page, _ in walk(visit, DESKTOP, [OWN_MARKUP, MARKUP]):
        if AXE.exists():
            findings += serious_findings(stop, page)
        paths.add(page.url.split("/")[3])
        assert page.locator("img:not(.qr, [src^='data:image/png']), b").count() == 0, stop
        if MARKUP in page.locator("main").text_content():
            named_on.add(stop)
        if not stop.startswith(("overlay", "screen-")):  # These are for a stream or a wall.
            expect(page.locator("#contact")).to_be_visible()
            expect(page.locator("#contact")).to_have_attribute("href", CONTACT)
        for width, height in SCREENS:
            page.set_viewport_size({"width": width, "height": height})
            if boxes := page.evaluate(_OVERFLOWING):
                overflowing[stop, width] = boxes
        page.set_viewport_size(DESKTOP["viewport"])
        page.evaluate(_OVERFLOWING)
    assert not findings, "\n".join(findings)
    assert overflowing == {}
    assert named_on >= NAMED_ON
    launchers = {"play", "daily", "match", "ladder"}  # They turn into a race's address at once.
    assert paths >= {route.split("/")[1] for route in bundle().pages} - launchers


def test_an_inline_script_is_blocked_and_would_fail_any_test(visit):
    visitor = visit().open("/")
    with visitor.page.expect_console_message():
        visitor.page.evaluate("""document.body.append(
            Object.assign(document.createElement("script"), { text: "window.ran = true" }))""")
    assert not visitor.page.evaluate("window.ran")
    [complaint] = visitor.leave()
    assert "Content Security Policy" in complaint
    visitor.tolerate("Content Security Policy")


def test_a_first_visit_and_a_first_game_transfer_under_160_kb(visit):
    visitor = visit()
    requests = []
    visitor.page.on("requestfinished", lambda request: requests.append(request))
    transferred = {}

    def weigh(reached):
        visitor.page.wait_for_load_state("networkidle")
        for request in requests:
            sizes = request.sizes()
            size = sizes["responseBodySize"] + sizes["responseHeadersSize"]
            transferred.setdefault(request.url, size)
        requests.clear()
        print(f"Up to {reached}: {sum(transferred.values())} bytes, {len(transferred)} responses")

    visitor.open("/").sees("Tournaments")
    weigh("the home page")
    visitor.press("Practice")
    visitor.table.wait_for_deal()
    weigh("a table")
    assert 20_000 < sum(transferred.values()) < 160_000
