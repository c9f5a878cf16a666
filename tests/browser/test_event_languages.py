"""Tournaments and clubs in other scripts."""

from playwright.sync_api import expect

from tests.browser.club_tour import Club
from tests.browser.visitor import PHONE

# Where each line of a picture begins and ends, of its 400 px.
DRAWN = """
    window.drawn = [];
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
        const box = this.measureText(text);
        drawn.push([text, x - box.actualBoundingBoxLeft, x + box.actualBoundingBoxRight]);
        fillText.call(this, text, x, y);
    };
"""


def picture_of_season(visit, club, language):
    visitor = visit(PHONE, player=club.founder)
    visitor.context.add_init_script(DRAWN)
    page = visitor.open(f"{club.page}/season?lang={language}").page
    page.locator(".table-actions button").nth(1).click()
    expect(page.locator(".table-preview img")).to_be_visible()
    drawn = page.evaluate("drawn")
    assert all(0 < left < right < 400 for _, left, right in drawn)
    return drawn


def test_an_arabic_picture_runs_from_right_to_left(site, visit):
    club = Club(site, site.new_player("Ada"), "نادي الخميس")
    club.play(club.founder)
    (_, _, title_end), *_, place, name, points = picture_of_season(visit, club, "ar")
    assert "Ada" in name[0]
    assert points[2] < name[1] < name[2] < place[1]
    assert title_end > 370


def test_a_japanese_picture_begins_no_line_with_punctuation(site, visit):
    name = "木曜の会" + "あ、" * 20
    club = Club(site, site.new_player("Ada"), name)
    club.play(club.founder)
    lines = [text for text, *_ in picture_of_season(visit, club, "ja")[:3]]
    assert "".join(lines) == name
    assert [line[0] for line in lines] == ["木", "あ", "あ"]


def test_an_invite_carries_its_senders_language_and_its_qr_code_does_not(site, visit):
    club = Club(site, site.new_player("Ada"))
    page = visit(player=club.founder).open(f"{club.page}?lang=de").page
    link = f"{site.url}{club.page}?invite={club.invite}&via=de"
    expect(page.locator(".link-field input")).to_have_value(link)
    assert "via" not in page.locator("img.qr").get_attribute("src")


def test_points_are_read_in_any_digits(site, visit):
    ada, ben = map(site.new_player, ("Ada", "Ben"))
    club = Club(site, ada)
    club.evening(ada, club.join(ben))
    [cup] = site.call("GET", f"{club.api}/tournaments", player=ada)["past"]
    organiser = visit(player=ada).open(f"/t/{cup['id']}")
    field = organiser.page.get_by_label
    forms = {"١٢": 12, "۱۳": 13, " １４ ": 14, "15,0": 15, "١٦٫٠": 16, "1,000": 1000}
    for typed, points in forms.items():
        organiser.press("Manage Ben", "Correct points")
        field("Reason").fill("Lag")
        for unclear in ("12,5", "1.000") if points == 12 else ():
            field("Points for that round").fill(unclear)
            organiser.press("Save")
            organiser.sees("as a number such as 12")
        field("Points for that round").fill(typed)
        organiser.press("Save")
        organiser.sees(f"{points:,} points in round 1")
