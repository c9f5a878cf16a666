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
OPERATIONS = (TOP / "docs/operations.md").read_text()


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [TOP / "README.md", *TOP.glob("docs/*.md")], ids=lambda p: p.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


async def test_every_flag_and_metric_is_described(serve):
    flags = set(re.findall(r"--[a-z][a-z-]+[a-z]\b", run_saratoga("serve", "--help").stdout))
    async with aiohttp.request("GET", f"{serve().url}/metrics") as reply:
        metrics = set(re.findall(r"# TYPE (saratoga_\w+)(?<!_created) ", await reply.text()))
    assert flags and metrics
    assert [name for name in flags | metrics if f"`{name}" not in OPERATIONS] == ["--help"]


async def test_the_example_bot_races(serve):
    [example] = re.findall(r"```python\n(.*?)```", (TOP / "docs/bots.md").read_text(), re.DOTALL)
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
