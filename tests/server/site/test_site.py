"""Pages, headers, caching and metrics."""

import re
import shutil
from pathlib import Path

import pytest
from prometheus_client.parser import text_string_to_metric_families

import saratoga_web
from tests.support.people import GAME

PACKAGE = Path(saratoga_web.__file__).parent


@pytest.mark.parametrize(
    ("path", "status"), [("/", 200), ("/r/any", 200), ("/lost", 404), ("/api/races", 200)]
)
async def test_security_headers(http, path, status):
    reply = await http.get(path)
    policy = reply.headers["Content-Security-Policy"]
    assert reply.status == status
    assert "default-src 'self'" in policy and "unsafe" not in policy
    assert reply.headers["X-Content-Type-Options"] == "nosniff"
    assert reply.headers["Referrer-Policy"] == "no-referrer"


async def test_static_files_are_compressed_and_cached_but_pages_are_checked(http):
    page = await http.get("/")
    assert page.headers["Cache-Control"] == "no-cache"
    assert (await http.get("/", headers={"If-None-Match": page.headers["ETag"]})).status == 304
    script = re.search(r'src="(/static/\w+/js/main.js)"', await page.text())[1]
    plain = await (await http.get(script, headers={"Accept-Encoding": "identity"})).read()
    for accepted, used in ("gzip, deflate", "gzip"), ("gzip, deflate, br, zstd", "br"):
        reply = await http.get(script, headers={"Accept-Encoding": accepted})
        assert (reply.content_type, reply.headers["Content-Encoding"]) == ("text/javascript", used)
        assert await reply.read() == plain and reply.content_length < len(plain) / 2
    assert "immutable" in reply.headers["Cache-Control"]
    assert (await http.get("/static/older/js/main.js")).headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize(
    ("path", "name"),
    [("/", "main"), ("/c/x/daily", "main"), ("/c/x/members", "events"), ("/admin", "admin")],
)
async def test_a_page_gets_the_one_script_that_has_it(http, path, name):
    page = await (await http.get(path)).text()
    assert re.findall(r'/js/([\w-]+)\.js"', page) == ["first-paint", "recover", name]
    script = await (await http.get(f"/static/any/js/{name}.js")).text()
    assert "import(" not in script
    assert ("/api/admin/" in script) == (name == "admin")


async def test_the_script_is_whole_and_maps_back_to_its_sources(http):
    script = await (await http.get("/static/any/js/main.js")).text()
    assert "Players (" in script and "import(" not in script and "@param" not in script
    source_map = await http.get(f"/static/any/js/{script.split('=')[-1].strip()}")
    found = await source_map.json(content_type=None)
    source = found["sourcesContent"][found["sources"].index("static/js/lib/dom.js")]
    assert source == (PACKAGE / "static/js/lib/dom.js").read_text()


@pytest.fixture
def edited(tmp_path_factory):
    """Bundles a copy of the site, in which `old` has become `new` in one file."""

    def bundle(name, old, new):
        copy = shutil.copytree(PACKAGE, tmp_path_factory.mktemp("site") / "copy")
        path = copy / "static" / name
        path.write_text(path.read_text().replace(old, new))
        return saratoga_web.bundle(copy)

    return bundle


def test_static_addresses_depend_on_the_content_and_nothing_else(edited):
    version = edited("js/ui/page.js", "", "").version
    assert edited("js/ui/page.js", "", "").version == version
    script = edited("js/ui/page.js", "Not in this deck", "Lost")
    styles = edited("css/home.css", ".hero", ".villain")
    assert b"Not in this deck" not in script.files["js/main.js"]
    assert b".villain" in styles.files["css/main.css"]
    assert len({version, script.version, styles.version}) == 3


def test_a_page_is_listed_only_in_the_routes(edited):
    pages = edited("js/routes/events.js", '"/clubs"', '"/guilds"').pages
    assert set(pages) ^ set(saratoga_web.bundle().pages) == {"/clubs", "/guilds"}


def test_a_script_that_does_not_build_is_named(edited):
    with pytest.raises(saratoga_web.BundleError, match=r"ui/page\.js:\d+"):
        edited("js/ui/page.js", "export function mount", "export fun mount")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("/r/abc/", "/r/abc"),
        ("/r/abc.", "/r/abc"),
        ("/watch/abc/).", "/watch/abc"),
        ("/daily/canister%E3%80%82", "/daily/canister"),
        ("/play/bucket/1,234!", "/play/bucket/1,234"),
        ("/leaderboard/bucket/?page=2", "/leaderboard/bucket?page=2"),
        ("/,", "/"),
        ("/R/ABC", "/r/abc"),
        ("/T/ABC/SCREEN.", "/t/abc/screen"),
        ("/C/ABC?INVITE=BCD.&utm=Mail", "/c/abc?invite=bcd&utm=Mail"),
        ("/REPLAY/ABC?PLAYER=BCD&MOVE=٧", "/replay/abc?player=bcd&move=7"),
        ("/DAİLY/KLONDİKE‑1", "/daily/klondike-1"),
        ("/r/ａｂ\u200ec", "/r/abc"),
        ("/leaderboard/bucket/۲۰۳۰-w۲۴", "/leaderboard/bucket/2030-W24"),
        ("/PLAY/BUCKET/10²", "/play/bucket/10%C2%B2"),
    ],
)
async def test_a_link_survives_the_sentence_around_it(http, typed, meant):
    reply = await http.get(typed, allow_redirects=False)
    assert (reply.status, reply.headers["Location"]) == (302, meant)


@pytest.mark.parametrize("path", ["/lost.", "/api/races/", "/r/abc/def/"])
async def test_only_pages_are_redirected_to(http, path):
    assert (await http.get(path, allow_redirects=False)).status == 404


@pytest.mark.parametrize("path", ["/leaderboard/bucket/2030-W24", "/learn/bucket?then=%2Fr%2Fabc"])
async def test_a_right_link_is_not_redirected(http, path):
    assert (await http.get(path, allow_redirects=False)).status == 200


async def test_a_program_may_give_an_invite_in_capitals(site, ada, ben):
    race_id, shouter = await ada.create_race(GAME), ben.via(site.url.upper())
    assert (await shouter.race(race_id.upper()))["id"] == race_id
    async with shouter.join(race_id.upper()) as seat:
        assert len(seat.race["players"]) == 2


async def test_the_contact_link_is_escaped(serve, aiohttp_client):
    http = await aiohttp_client((await serve(contact='https://example.org/?a="><b>')).server)
    assert 'href="https://example.org/?a=&quot;&gt;&lt;b&gt;"' in await (await http.get("/")).text()


async def test_invites_use_the_public_address_if_there_is_one(serve, ada):
    assert (await ada.get("/api/site"))["invite_origin"] is None
    public = ada.via((await serve(public_url="https://cards.example")).url)
    assert (await public.get("/api/site"))["invite_origin"] == "https://cards.example"


async def test_metrics_follow_play(site, http, ada):
    async def read():
        families = text_string_to_metric_families(await (await http.get("/metrics")).text())
        return {sample.name: sample.value for family in families for sample in family.samples}

    before = await read()
    async with site.racing(await ada.create_race(GAME, seats=1), ada) as [seat]:
        await seat.play("S", "S", "S")
        after = await read()
    change = {name: after[name] - before[name] for name in before}
    assert (change["saratoga_moves_total"], change["saratoga_sockets"]) == (3, 1)
    assert change["saratoga_ack_seconds_count"] >= 1 == after["saratoga_races"]
    assert after["saratoga_pool_depth"] > 0
    assert {"saratoga_loop_lag_seconds_count", "saratoga_redis_errors_total"} <= set(after)
