"""Which language a page is in, and what is sent for it."""

import re
from xml.etree import ElementTree

import pytest

from saratoga_engine import GAMES
from saratoga_web import ENGLISH, LANGUAGES, edition
from tests.server.site.test_previews import card
from tests.support.people import GAME

BY_TAG = {language.tag: language for language in LANGUAGES}
OTHERS = [language for language in LANGUAGES if language != ENGLISH]


async def language_of(http, path="/", accept=""):
    page = await (await http.get(path, headers={"Accept-Language": accept})).text()
    return re.search(r'<html lang="([\w-]+)" dir="(\w+)">', page).groups()


@pytest.mark.parametrize(
    ("accept", "tag"),
    [
        ("", "en"),
        ("de-AT,de;q=0.9,en;q=0.8", "de"),
        ("en-US,en;q=0.9,de;q=0.8", "en"),
        ("nl, fr;q=0.5, es;q=0.7", "es"),
        ("PT-br", "pt"),
        ("de;q=0, *", "en"),
        ("de;q=nan,,;;", "de"),
    ],
)
async def test_a_page_is_in_the_browsers_language(http, accept, tag):
    assert await language_of(http, accept=accept) == (tag, "ltr")


async def test_a_chosen_language_is_remembered_on_every_page_but_the_console(http):
    assert await language_of(http, "/r/gone?lang=AR.", "de") == ("ar", "rtl")
    for path in "/", "/clubs", "/nowhere", "/about?lang=klingon":
        assert await language_of(http, path, "de") == ("ar", "rtl")
    assert await language_of(http, "/admin") == ("en", "ltr")
    assert await language_of(http, "/?lang=en", "de") == ("en", "ltr")
    assert await language_of(http, "/", "de") == ("en", "ltr")


async def test_a_shared_cache_is_told_what_a_page_depends_on(http):
    varies = ", ".join((await http.get("/")).headers.getall("Vary"))
    assert {"Accept-Language", "Cookie", "Accept-Encoding"} == set(varies.split(", "))


@pytest.mark.parametrize("language", OTHERS, ids=lambda language: language.tag)
async def test_a_visitor_is_sent_one_language(http, language):
    page = await (await http.get(f"/?lang={language.tag}")).text()
    script = await (await http.get(re.search(r'src="(\S+/main\S*\.js)"', page)[1])).text()
    script = re.sub(r"\\u([0-9A-Fa-f]{4})", lambda code: chr(int(code[1], 16)), script)
    english = "There is no page at this address. Part of the link may have been cut off."
    sent = [each for each in LANGUAGES if edition(each).words.message(english) in script]
    assert sent == [language]


async def test_a_rules_page_names_itself_in_every_language(http):
    sitemap = ElementTree.fromstring(await (await http.get("/sitemap.xml")).text())
    listed = {url.text for url in sitemap.findall(".//{*}loc")}
    page = (await card(http, f"/how/{GAME}"))["page"]
    others = dict(re.findall(r'<link rel="alternate" hreflang="([\w-]+)" href="(.*?)">', page))
    assert set(others) == {"x-default", *BY_TAG} and set(others.values()) <= listed
    rules = set()
    for tag in BY_TAG:
        seen = await card(http, f"/how/{GAME}?lang={tag}")
        assert (seen["og:url"], seen["robots"]) == (others[tag], "index")
        assert all(f'href="{url}"' in seen["page"] for url in others.values())
        rules.add(re.search(r"<h3>.*?</h3><p>(.*?)</p>", seen["page"])[1])
    assert len(rules) == len(LANGUAGES)
    assert len(listed) == (len(GAMES) + 1) * len(others)


async def test_a_preview_is_in_the_senders_language_and_its_page_in_the_readers(http, ada):
    path = f"/r/{await ada.create_race(GAME)}?via=fr"
    french = edition(BY_TAG["fr"])
    title = "{name} wants to race you at {game}"
    seen = await card(http, path)
    assert seen["og:title"] == french.words.say(title, name="Ada", game=french.games[GAME].title)
    assert "wants" not in seen["og:title"] and seen["og:url"].endswith(path)
    assert await language_of(http, path, "de") == ("de", "ltr")
    assert await language_of(http) == ("en", "ltr")


async def test_a_change_of_language_keeps_an_invite_as_text(http):
    page = await (await http.get("/c/abc?invite=bcd&x=%22%3E%3Cb%3E&lang=fr")).text()
    assert 'href="?invite=bcd&amp;x=%22%3E%3Cb%3E&amp;lang=ja"' in page


async def test_an_operators_page_is_never_replaced_by_a_translation(
    serve, aiohttp_client, tmp_path
):
    (tmp_path / "terms.md").write_text("Ask {{operator}}.")
    (tmp_path / "terms.de.md").write_text("Seid nett.")
    http = await aiohttp_client((await serve(pages_dir=tmp_path, retention_days=47)).server)
    assert "<p>Seid nett.</p>" in (await card(http, "/terms?lang=de"))["page"]
    assert "<p>Ask the site’s operator.</p>" in (await card(http, "/terms?lang=fr"))["page"]
    privacy = (await card(http, "/privacy?lang=de"))["page"]
    assert "47" in privacy and "{" not in privacy and "What the server stores" not in privacy


async def test_a_refusal_stays_in_english_with_what_a_page_needs_to_word_it(http):
    reply = await http.post("/api/players?lang=de", json={"name": "x" * 99})
    refusal = await reply.json()
    assert refusal["message"] == "A name can have at most 32 characters."
    assert refusal["values"] == {"limit": 32}
    assert refusal["key"].encode() in edition(BY_TAG["de"]).scripts["js/main.de.js"]
