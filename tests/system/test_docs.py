"""The manual keeps up with the product."""

import asyncio
import re
import sys
from pathlib import Path

import aiohttp
import pytest

from tests.support.people import DEAL, GAME, Person
from tests.support.processes import run_saratoga

TOP = Path(__file__).parents[2]
PAGES = [TOP / "README.md", TOP / "CHANGELOG.md", *sorted(TOP.glob("docs/*/*.md"))]
OPERATIONS = (TOP / "docs/operators/deploying.md").read_text()


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda p: p.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_readme_leads_to_every_page():
    readme = PAGES[0].read_text()
    assert [page for page in PAGES[1:] if f"]({page.relative_to(TOP)})" not in readme] == []


def test_files_that_the_manual_names_exist():
    folders = ("server", "engine", "web", "tests")
    files = {str(path) for folder in folders for path in (TOP / folder).rglob("*")}
    manual = "".join(page.read_text() for page in PAGES[2:])
    named = set(re.findall(r"[` ]([\w/]+/[\w/-]+\.(?:py|js|lua))\b", manual))
    assert named
    assert [name for name in named if not any(file.endswith(f"/{name}") for file in files)] == []


async def test_each_route_stands_once(serve):
    async with aiohttp.request("GET", f"{serve().url}/api/openapi.json") as reply:
        paths = (await reply.json())["paths"]
    served = [f"{method.upper()} {path}" for path, methods in paths.items() for method in methods]
    manual = "".join(page.read_text() for page in PAGES[2:])
    assert sorted(re.findall(r"`([A-Z]{3,} /[^`? ]*)", manual)) == sorted(served)


async def test_every_flag_and_metric_is_described(serve):
    flags = set(re.findall(r"--[a-z][a-z-]+[a-z]\b", run_saratoga("serve", "--help").stdout))
    async with aiohttp.request("GET", f"{serve().url}/metrics") as reply:
        metrics = set(re.findall(r"# TYPE (saratoga_\w+)(?<!_created) ", await reply.text()))
    assert flags and metrics
    assert [name for name in flags | metrics if f"`{name}" not in OPERATIONS] == ["--help"]


async def test_the_example_bot_races(serve):
    [example] = re.findall(
        r"```python\n(.*?)```", (TOP / "docs/programs/client.md").read_text(), re.DOTALL
    )
    server = serve()
    ada = await Person.at(server.url)
    race_id = await ada.create_race(GAME, deal=DEAL)
    invite = f"{server.url}/r/{race_id}"
    bot = await asyncio.create_subprocess_exec(sys.executable, "-c", example, invite, "0")
    async with ada.join(race_id) as seat:
        await seat.ready()
        await seat.resign()
        _, tortoise = (await seat.finished())["players"]
    assert await bot.wait() == 0
    assert tortoise["bot"] and tortoise["move_count"] > 10
