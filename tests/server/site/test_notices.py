"""/about, /privacy and /terms."""

import pytest

from saratoga._platform.errors import OperatorError
from saratoga._platform.settings import Settings
from saratoga._site.notices import Notices


async def pages_of(serve, aiohttp_client, **settings):
    http = await aiohttp_client((await serve(**settings)).server)
    return {
        name: await (await http.get(f"/{name}")).text() for name in ("about", "privacy", "terms")
    }


async def test_they_need_no_script_and_follow_the_settings(serve, aiohttp_client):
    contact = 'https://example.org/a_(b)?c="d"'
    pages = await pages_of(serve, aiohttp_client, retention_days=47, contact=contact)
    assert "47 days" in pages["privacy"]
    for name, page in pages.items():
        assert f"<h1>{name.title()}" in page and "{{" not in page
        assert '<a href="https://example.org/a_(b)?c=%22d%22">the site’s operator</a>' in page


async def test_an_operator_replaces_any_of_them(serve, aiohttp_client, tmp_path):
    text = "# Règles\r\n\r\nKept for {{retention_days}} days. {{title}}\r\n"
    (tmp_path / "Terms.MD").write_bytes(text.encode("utf-8-sig"))
    pages = await pages_of(serve, aiohttp_client, pages_dir=tmp_path)
    assert "<h1>Règles</h1>\n<p>Kept for 30 days. {{title}}</p>" in pages["terms"]
    assert "<h1>Privacy</h1>" in pages["privacy"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        (None, b"", "No such file or directory"),
        ("terms.txt", b"Be kind.", "has no about.md, privacy.md or terms.md"),
        ("terms.md", "Règles".encode("utf-16"), r"save .*terms.md as UTF-8"),
    ],
)
def test_a_folder_that_cannot_be_used_is_refused(tmp_path, name, content, cause):
    folder = tmp_path / "pages"
    if name:
        folder.mkdir()
        (folder / name).write_bytes(content)
    with pytest.raises(OperatorError, match=cause):
        Notices(Settings("", pages_dir=folder))
