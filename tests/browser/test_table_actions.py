"""Printing a table, and sharing it to a chat."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from saratoga._bench.big_club import build_club
from saratoga._platform.redis import open_database
from tests.browser.chromium import INSECURE_HOST
from tests.browser.club_tour import Club
from tests.browser.visitor import PHONE

PLAYERS = 205  # More than the server gives at once.
PNG = b"\x89PNG"
NO_PRINTER = "window.print = () => { window.printed = true }"
# Headless Chromium has no share sheet. Safari's opens only within the tap itself.
SHARE_SHEET = """
    navigator.canShare = () => true;
    navigator.share = async ({ text, files }) => {
        window.shared = [window.event?.type, text ?? files[0].type];
    };
"""


@pytest.fixture
def evening(site):
    """The organiser, and the page of a finished tournament with a void and a correction."""

    async def build():
        async with open_database(site.redis.url) as database:
            return await build_club(database, members=PLAYERS, evenings=1, playing=PLAYERS)

    with ThreadPoolExecutor() as thread:  # Playwright's loop is running in this one.
        club = thread.submit(asyncio.run, build()).result()
    first, [cup] = club.members[0], club.evenings
    organiser = {"id": first.id, "name": first.name, "tag": first.tag, "token": club.tokens[0]}
    rounds = f"/api/tournaments/{cup}/rounds"
    site.call("PUT", f"{rounds}/2/void", {"reason": "Fire alarm"}, organiser)
    site.call("PUT", f"{rounds}/3/points/{first.id}", {"points": 999, "reason": "Lag"}, organiser)
    return organiser, f"/t/{cup}"


def test_a_table_is_printed_whole_and_alone(visit, evening):
    organiser, path = evening
    visitor = visit(player=organiser, color_scheme="dark")
    visitor.context.add_init_script(NO_PRINTER)
    page = visitor.open(path).page
    paper = page.locator(".table-paper")
    visitor.control("Print").wait_for()

    page.pdf()  # As from the browser's menu, which cannot wait for more rows.
    expect(paper).to_contain_text(f"These are rows 1 to 32 of {PLAYERS}.")

    for ask in (lambda: visitor.press("Print"), lambda: page.keyboard.press("Control+p")):
        page.evaluate("window.printed = false")
        ask()
        page.wait_for_function("() => window.printed")
        page.pdf()
        assert len(set(paper.locator("tbody .whose").all_text_contents())) == PLAYERS
    expect(paper).to_be_hidden()

    page.emulate_media(media="print")
    assert page.locator("body > :visible").all_inner_texts() == [paper.inner_text()]
    expect(paper).to_have_css("color", "rgb(0, 0, 0)")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(paper.locator("thead")).to_contain_text(re.compile("The Big Club.*Evening 1.*As of"))
    expect(paper).to_contain_text("Round 2 is void: Fire alarm")
    expect(paper).to_contain_text(re.compile(r"Round 3, Member 1: corrected from \d+ to 999. Lag"))


def test_a_long_table_shares_its_top_within_the_tap(visit, evening):
    organiser, path = evening
    visitor = visit(PHONE, player=organiser)
    visitor.context.add_init_script(SHARE_SHEET)
    visitor.open(path).press("Share", "Share picture")
    assert visitor.page.evaluate("window.shared") == ["click", "image/png"]
    visitor.press("Share text")
    event, text = visitor.page.evaluate("window.shared")
    heading, rows, notes = (block.splitlines() for block in text.split("\n\n"))
    assert (event, heading[0], len(rows)) == ("click", "The Big Club", 30)
    assert heading[2].startswith("As of")
    assert re.fullmatch(r"1st · Member 1 · [\d,]+ points", rows[0])
    assert notes[:2] == [f"… and {PLAYERS - 30} more", "Round 2 is void: Fire alarm"]


def test_over_plain_http_a_table_is_copied_or_saved(visit, site):
    ada = site.new_player("Ada")
    club = Club(site, ada, "Café 会")
    club.play(ada)
    visitor = visit(PHONE, player=ada, url=site.url.replace("127.0.0.1", INSECURE_HOST))
    page = visitor.open(f"{club.page}/season").page
    with page.expect_download() as sheet:
        visitor.press("Download CSV")
    name = sheet.value.suggested_filename
    assert re.fullmatch(r"Café 会, season of \w+ \d{4}, \d{4}-\d\d-\d\d\.csv", name)

    visitor.press("Share", "Copy text")
    expect(visitor.control("Share")).to_have_count(0)
    lines = r"Café 会\nDaily-deal season, \w+ \d{4}\nProvisional, as of .*\n\n1st · Ada · 1 point"
    assert re.fullmatch(lines, visitor.pasted())
    with page.expect_download() as picture:
        visitor.press("Save picture")
    assert picture.value.path().read_bytes().startswith(PNG)
