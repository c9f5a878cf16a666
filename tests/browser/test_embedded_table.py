"""One table after another inside a page, as a tournament needs."""

from playwright.sync_api import expect

from tests.support.peek import stored_moves

_SIT = """async ([race, player]) => {
    const root = document.querySelector("script[type=module]").src;
    const load = (path) => import(new URL(path, root));
    const { takeSeat } = await load("play/take-seat.js");
    if (!window.container) {
        window.container = document.createElement("div");
        container.style.height = "100%";
        (await load("ui/page.js")).mount("table", "Heats", container);
        window.finished = [];
    }
    window.seat?.dispose();
    const onFinished = ({ id }, { status }) => finished.push([id, status]);
    window.seat = takeSeat(race, player, { container, onFinished });
}"""


def test_a_table_gives_way_to_the_next_and_says_when_its_game_ends(visit, site):
    account = site.new_player("Entrant")
    first, second = (
        site.new_race(account, game, deal=144, seats=1) for game in ("canfield-1", "klondike-1")
    )
    player = visit(player=account).open("/how/freecell")
    page, table = player.page, player.table
    player.sees("The rules")
    for race in first, second:
        page.evaluate(_SIT, [site.race(race), account])
        table.wait_for_deal()
        table.by_keyboard(["S"])
        table.wait_until_saved()
    expect(page.locator(".table")).to_have_count(1)
    player.until(lambda: not site.race(first)["players"][0]["connected"])
    player.press("I’m stuck", "Resign")
    assert player.until(lambda: page.evaluate("finished")) == [[second, "resigned"]]
    for race in first, second:
        assert stored_moves(site.redis.url, race, account["id"]) == ["S"]
