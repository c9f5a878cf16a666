"""What crawlers, chat apps and home screens get, with no script run."""

import re
from html import unescape
from xml.etree import ElementTree

import pytest

from saratoga_engine import GAMES
from saratoga_web import bundle
from tests.support.clubs import Club
from tests.support.peek import secret_deal
from tests.support.people import GAME


async def card(http, path):
    page = await (await http.get(path)).text()
    tags = re.findall(r'<meta (?:name|property)="([\w:]+)" content="([^"]*)">', page)
    return {name: unescape(value) for name, value in tags} | {"page": page}


async def test_the_sitemap_lists_real_pages_each_with_its_own_words_and_picture(http):
    origin = str(http.make_url("")).rstrip("/")
    assert f"Sitemap: {origin}/sitemap.xml" in await (await http.get("/robots.txt")).text()
    sitemap = ElementTree.fromstring(await (await http.get("/sitemap.xml")).text())
    paths = [url.text.removeprefix(origin) for url in sitemap.findall(".//{*}loc")]
    paths = [path for path in paths if "?lang=" not in path]
    assert set(paths) == {"/", *(f"/how/{game}" for game in GAMES)}
    cards = [await card(http, path) for path in paths]
    for field in "og:title", "description", "og:image":
        assert len({each[field] for each in cards}) == len(paths)
    for each in cards:
        assert each["robots"] == "index" and "<h1>" in each["page"]
        picture = await http.get(each["og:image"].removeprefix(origin))
        assert (picture.status, picture.content_type) == (200, "image/jpeg")


async def test_an_invite_names_its_host_as_text_and_is_not_indexed(http, ada):
    name = '"><b>{{content}}'
    await ada.request("PATCH", "/api/me", {"name": name})
    invite = await card(http, f"/r/{await ada.create_race(GAME)}")
    assert invite["og:title"] == f"{name} wants to race you at {bundle().english.games[GAME].title}"
    assert invite["robots"] == "noindex" and "<b>" not in invite["page"]


async def test_a_result_names_its_winner_and_a_challenge_its_time(site, http, ada):
    race = await ada.create_race(GAME, seats=1)
    assert (await card(http, f"/ghost/{race}/{ada.id}"))["og:title"] == "Saratoga"
    await site.win(race, ada)
    time = re.fullmatch(
        r"Ada won .+ in (\d:\d\d\.\d\d)", (await card(http, f"/r/{race}"))["og:title"]
    )
    assert f"Ada’s {time[1]}" in (await card(http, f"/ghost/{race}/{ada.id}"))["og:title"]


async def test_a_daily_keeps_its_number(redis_process, site, http, ada):
    race = await ada.ranked("daily")
    await site.win(race, ada)
    for path in f"/r/{race}", f"/replay/{race}", f"/ghost/{race}/{ada.id}":
        assert str(secret_deal(redis_process.url, race)) not in (await card(http, path))["page"]


async def test_a_clubs_race_says_nothing_of_itself(site, http, ada):
    club = await Club.of(ada)
    race = await ada.post(f"/api/clubs/{club.id}/daily")
    await site.win(race, ada)
    for path in f"/r/{race}", f"/watch/{race}", f"/ghost/{race}/{ada.id}":
        seen = await card(http, path)
        assert seen["og:title"] == "Saratoga" and seen["og:image"].endswith("/site.jpg")


@pytest.mark.parametrize("path", ["/r/gone", "/how/chess", "/me", "/nowhere"])
async def test_other_pages_get_the_sites_own_card(http, path):
    assert (await card(http, path))["og:title"] == "Saratoga"


async def test_cards_use_the_public_address(serve, aiohttp_client):
    http = await aiohttp_client((await serve(public_url="https://cards.example")).server)
    assert (await card(http, "/"))["og:image"].startswith("https://cards.example/static/")
