"""A deploy under an open page. Two servers share a Redis, and each bundles a different site."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

import saratoga_web
from tests.browser.arena_tour import arena_site
from tests.browser.pocket import CACHES, Line, wait_until_kept
from tests.browser.rig import FLAGS
from tests.browser.tournaments import Cup
from tests.support.processes import ServerProcess

# Which release each of the three kinds of file came from.
RUNNING = """[window.mark ?? "old", window.earlyMark ?? "old",
    getComputedStyle(document.body).getPropertyValue("--mark") || "old"]"""
OLD, NEW = ["old"] * 3, ["new"] * 3


@pytest.fixture(scope="module")
def next_release(tmp_path_factory):
    """The environment in which a server bundles another site."""
    folder = tmp_path_factory.mktemp("release")
    static = shutil.copytree(Path(saratoga_web.__file__).parent, folder / "saratoga_web") / "static"
    for name, more in {
        "js/start.js": 'window.mark = "new";',
        "js/first-paint.js": 'window.earlyMark = "new";',
        "css/base.css": "body { --mark: new }",
        "service-worker.js": "// Another worker.",
    }.items():
        (static / name).write_text((static / name).read_text("utf-8") + more, "utf-8")
    return {"PYTHONPATH": str(folder)}


@pytest.fixture(scope="module")
def upgraded(shared_site, next_release):
    with ServerProcess(shared_site.redis.url, *FLAGS, "--no-limits", env=next_release) as server:
        yield server


@pytest.fixture
def player(line, upgraded, visit, site):
    visitor = visit(url=line.url, player=site.new_player("Ada"), service_workers="allow")
    visitor.tolerate("WebSocket connection|net::ERR_")  # A deploy cuts what is under way.
    return visitor


def deploy(line, *servers):
    line.targets = [server.port for server in servers]
    line.mend()


def running(visitor):
    return visitor.page.evaluate(RUNNING)


def test_a_game_outlasts_a_deploy_and_the_next_follows_it_and_a_rollback(
    player, site, line, upgraded
):
    table = player.practise("klondike-1", 144)
    table.by_keyboard(["AH-F"])
    wait_until_kept(player)
    deploy(line, upgraded)
    table.by_keyboard(["5D-2"])
    player.until(lambda: player.stored_moves(site) == ["AH-F", "5D-2"])
    assert running(player) == OLD
    for server, release in (upgraded, NEW), (site.server, OLD):
        deploy(line, server)
        player.practise("klondike-1", 145)
        assert running(player) == release
        wait_until_kept(player)
        line.fail("cut")
        player.open("/how/canister").sees("How to play")
        assert running(player) == release


def test_an_offline_game_goes_on_under_the_next_release(player, line, upgraded):
    wait_until_kept(player.open("/how/canister"))
    line.fail("cut")
    table = player.practise("klondike-1", 144)
    table.by_keyboard(["AH-F"])
    kept = player.page.evaluate(CACHES).keys()
    deploy(line, upgraded)
    other = player.context.new_page()
    other.goto("/how/canister")
    player.until(lambda: not kept & player.page.evaluate(CACHES).keys(), "the old cache to go")
    other.close()
    line.fail("cut")
    table.by_keyboard(["5D-2"])
    table.shows("klondike-1", 144, ["AH-F", "5D-2"])
    assert running(player) == OLD
    player.page.reload()
    table.wait_for_deal()
    table.shows("klondike-1", 144, ["AH-F", "5D-2"])
    assert running(player) == NEW


@pytest.mark.parametrize("trouble", ["cut off", "answered by the old release"])
def test_half_an_update_leaves_the_old_release_whole(player, site, line, upgraded, trouble):
    wait_until_kept(player.open("/how/canister"))
    before = player.page.evaluate(CACHES)
    deploy(line, upgraded)
    spoilt = []

    def spoil(route):
        if trouble == "cut off":
            route.abort()
        else:
            route.fulfill(response=route.fetch(url=route.request.url.replace(line.url, site.url)))
        spoilt.append(route)

    # Only the worker asks for this script, since the page has another.
    player.context.route("**/js/main.js", spoil)
    player.open("/link").until(lambda: spoilt, "the worker's request")
    player.page.evaluate("navigator.locks.request('keep', () => {})")
    assert player.page.evaluate(CACHES) == before
    player.context.unroute("**/js/main.js")
    line.fail("cut")
    player.open("/how/canister").sees("How to play")
    assert running(player) == OLD
    deploy(line, upgraded)
    wait_until_kept(player.open("/link"))
    assert player.page.evaluate(CACHES) != before


def test_in_a_rolling_upgrade_a_file_of_the_other_release_is_asked_for_again(
    player, site, line, upgraded
):
    wait_until_kept(player.open("/how/canister"))
    deploy(line, upgraded)
    stale = []

    def answer_as_the_old(route):
        if stale.count(url := route.request.url) == 2:
            return route.continue_()
        stale.append(url)
        return route.fulfill(response=route.fetch(url=url.replace(line.url, site.url)))

    player.context.route("**/main.{css,js}", answer_as_the_old)
    player.open("/how/canister").sees("How to play")
    assert (len(stale), running(player)) == (4, NEW)


def test_a_tournaments_next_round_is_played_on_the_new_release(player, site, line, upgraded):
    host = site.new_player("Host")
    cup = Cup.of(site, host, host, player.open("/how/canister").player, rounds=2)
    player.open(f"/t/{cup.id}").sees("2 players")
    cup.do("start")
    player.table.wait_for_deal()
    deploy(line, upgraded)
    player.table.by_keyboard(["S"])
    player.table.wait_until_saved()
    assert running(player) == OLD
    cup.do("end-round")
    player.sees("Round 2 in")
    cup.do("start")
    expect(player.page.locator("body")).to_have_css("--mark", "new")
    player.table.wait_for_deal()
    assert running(player) == NEW


def test_the_arenas_next_round_is_played_on_the_new_release(visit, next_release):
    with (
        arena_site(8) as site,
        ServerProcess(None, *site.server.flags, env=next_release) as upgraded,
        Line(site.server.port) as line,
    ):
        player = visit(url=line.url)
        player.tolerate("WebSocket connection|net::ERR_")
        player.open("/arena").table.wait_for_deal()
        player.table.by_keyboard(["S"])
        assert running(player) == OLD
        deploy(line, upgraded)
        expect(player.page.locator("body")).to_have_css("--mark", "new")
        player.table.wait_for_deal()
        player.page.close()
