"""What every page is built on: redrawing, dialogs and avatars."""

import pytest
from playwright.sync_api import expect

from saratoga._races.rules.policies import POLICIES
from saratoga._races.rules.seating import AWAY_MS

# As Chrome's translator does: each text is swapped for a pair of elements, now and on any change.
TRANSLATE = """() => {
    const translate = () => {
        const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
        const texts = [];
        while (walker.nextNode()) texts.push(walker.currentNode);
        for (const text of texts) {
            const parent = text.parentElement;
            if (!parent.translate || parent.closest("font, option")) continue;
            const outer = document.createElement("font");
            outer.appendChild(document.createElement("font")).textContent = `${text.data}¿`;
            text.replaceWith(outer);
        }
    };
    translate();
    new MutationObserver(translate).observe(document.body, { childList: true, subtree: true });
}"""


def test_a_press_survives_a_redraw_of_a_translated_page_and_names_stay(visit, site):
    host = site.new_player("Rose")
    race = site.new_race(host, "canister", seats=4)
    visitor = visit(player=host).open(f"/r/{race}")
    visitor.sees("Players (1 of 4)")
    visitor.page.evaluate(TRANSLATE)
    visitor.control("I’m ready¿").hover()
    visitor.page.mouse.down()
    with site.seated(race, site.new_player("Baker"), ready=False):
        visitor.sees("Players (2 of 4)¿")
        visitor.control("I’m ready¿").hover()
        visitor.page.mouse.up()
        visitor.until(lambda: site.race(race)["players"][0]["ready"])
        expect(visitor.page.locator(".seats bdi")).to_have_text(["Rose", "Baker"])


def test_a_redraw_keeps_moves_and_updates_elements(visit):
    found = (
        visit()
        .open("/")
        .run_module(
            "lib/dom.js",
            """({ h, update }) => {
            const list = document.body.appendChild(h("ul"));
            const pressed = [];
            const draw = (round, ids) => update(list, ids.map((id) => h(
                "li", { "data-key": id, title: round }, `${id}${round}`,
                h("button", { onclick: () => pressed.push(id + round) }, "!"),
            )));
            draw(1, ["a", "b", "c"]);
            const button = list.querySelectorAll("button")[2];
            button.focus();
            draw(2, ["c", "d", "a"]);
            button.click();
            const focused = document.activeElement === button;
            return [list.textContent, list.firstChild.title, pressed, focused];
        }""",
        )
    )
    assert found == ["c2!d2!a2!", "2", ["c2"], True]


@pytest.mark.animated
def test_a_double_click_leaves_its_dialog_open(visit):
    page = visit().open("/").page
    page.get_by_role("button", name="Settings").dblclick()
    assert page.locator("dialog[open]").count() == 1
    page.mouse.click(5, 5)
    expect(page.locator("dialog")).to_have_count(0)


def test_twelve_people_together_have_twelve_colours(visit):
    colours = (
        visit()
        .open("/")
        .run_module(
            "ui/avatar.js",
            """({ avatar }) => {
            const people = [..."abcdefghijkl"].map((id) => ({ id, name: "Same" }));
            const faces = people.map((person) => document.body.appendChild(avatar(person, people)));
            return faces.map((face) => getComputedStyle(face).backgroundColor);
        }""",
        )
    )
    assert len(set(colours)) == 12


def test_the_page_and_the_server_agree_on_how_long_a_player_may_be_away(visit):
    read = """({ AWAY_S, policyOf }) => [AWAY_S, policyOf({ kind: "match" }).forfeitAfterS]"""
    away_s, forfeit_s = visit().open("/").run_module("lib/race-kinds.js", read)
    assert (away_s * 1000, forfeit_s * 1000) == (AWAY_MS, POLICIES["match"].forfeit_after_ms)
