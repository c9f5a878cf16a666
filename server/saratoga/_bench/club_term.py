"""A full club's routes and pages after 200 evenings, at which 30 or all of its members played."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from time import perf_counter
from typing import NamedTuple

import aiohttp

from saratoga._bench.big_club import BigClub, build_club
from saratoga._bench.browser import NO_BROWSER, find_chromium, open_browser, visit
from saratoga._bench.crowd import get, post
from saratoga._bench.measuring import Plan, Row, combine
from saratoga._bench.people import session_with
from saratoga._bench.rig import Rig, Target, cpu_seconds, open_rig
from saratoga._clubs.rules.club import MAX_MEMBERS

_EVENINGS, _A_ROOMFUL = 200, 30
_LEAGUE = {"name": "League", "first_day": "2000-01-01", "last_day": "2999-12-31", "best": 100}
_PROBE_EVERY_S = 0.005


class _Term(NamedTuple):
    rig: Rig
    server: Target
    http: aiohttp.ClientSession
    club: BigClub
    league: str  # Its path.


@asynccontextmanager
async def _term(plan: Plan, playing: int) -> AsyncIterator[_Term]:
    async with open_rig(plan.folder, "everysec") as rig:
        sizes = {"members": _members(plan), "evenings": plan.scaled(_EVENINGS), "playing": playing}
        club, server = await build_club(rig.database, **sizes), await rig.server()
        async with session_with(server) as http:
            leagues = f"/api/clubs/{club.id}/leagues"
            made = await post(http, leagues, _LEAGUE, club.tokens[0])
            yield _Term(rig, server, http, club, f"{leagues}/{made['id']}")


def _members(plan: Plan) -> int:
    return min(MAX_MEMBERS, plan.scaled(MAX_MEMBERS))


def _turnouts(plan: Plan) -> list[int]:
    return sorted({min(_A_ROOMFUL, _members(plan)), _members(plan)})


async def club_term(plan: Plan) -> AsyncIterator[Row]:
    """1,000 members and 200 evenings. `stall` is the longest that another request waited."""
    for playing in _turnouts(plan):
        async with _term(plan, playing) as term:
            async for name, rows in _requests(plan, term):
                yield {"request": name, "playing": playing, **combine(rows)}


async def _requests(plan: Plan, term: _Term) -> AsyncIterator[tuple[str, list[Row]]]:
    rig, server, http, club, league = term
    page, path, rounds = f"{league}?limit=50", f"/api/clubs/{club.id}", range(plan.rounds)
    yield "league, first ever", [await _ask(term, server, page)]
    restarts = []
    for _ in rounds:
        restarts.append(await _ask(term, fresh := await rig.server(), page))
        fresh.process.terminate()
    yield "league, after a restart", restarts
    for name, asked in {
        "league, warm": page,
        "league, all rows": league,
        "league as CSV": f"{league}?format=csv",
        "a member's results": f"{league}/players/{club.members[0].id}",
        "the club": path,
        "its tournaments": f"{path}/tournaments",
        "a member's clubs": "/api/clubs",
    }.items():
        yield name, [await _ask(term, server, asked) for _ in rounds]
    corrected, points = [], f"/api/tournaments/{club.evenings[0]}/rounds/1/points"
    for number in rounds:
        body, headers = {"points": number, "reason": "Bench"}, _as(club.tokens[0])
        await http.put(
            f"{points}/{club.members[0].id}", json=body, headers=headers, raise_for_status=True
        )
        corrected.append(await _ask(term, server, page))
    yield "league, after a correction", corrected
    await http.delete("/api/me", headers=_as(club.tokens[-1]), raise_for_status=True)
    yield "league, after a member's deletion", [await _ask(term, server, page)]


def _as(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"}


async def _ask(term: _Term, server: Target, path: str) -> Row:
    async def read() -> tuple[int, float]:
        async with http.get(path, headers=_as(term.club.tokens[0]), raise_for_status=True) as reply:
            return len(await reply.read()), perf_counter()

    async with session_with(server) as http, session_with(server) as other:
        for each in (http, other):
            await get(each, "/healthz")  # Opens the connection.
        processes = [server.process, *term.rig.redis]
        cpu_before, began, stall_s = cpu_seconds(*processes), perf_counter(), 0.0
        reading = asyncio.create_task(read())
        while not reading.done():
            asked_at = perf_counter()
            await get(other, "/healthz")
            stall_s = max(stall_s, perf_counter() - asked_at)
            await asyncio.wait([reading], timeout=_PROBE_EVERY_S)
        size, ended = reading.result()
        return {
            "ms": round(1000 * (ended - began), 1),
            "cpu_ms": round(1000 * (cpu_seconds(*processes) - cpu_before)),
            "stall_ms": round(1000 * stall_s, 1),
            "kb": round(size / 1000, 1),
        }


async def club_pages(plan: Plan) -> AsyncIterator[Row]:
    """The same club in Chromium on slow 4G, with the site cached, until each page's table shows."""
    if not (chromium := find_chromium()):
        yield NO_BROWSER
        return
    for playing in _turnouts(plan):
        async with _term(plan, playing) as term, open_browser(chromium) as browser:
            club, organiser = term.club, term.club.members[0]
            await get(term.http, term.league, club.tokens[0])
            player = {"id": organiser.id, "name": organiser.name, "tag": organiser.tag}
            player["token"], league = club.tokens[0], "table[aria-label=League]"
            for name, (path, selector) in {
                "home": ("/", ".next-up-club"),
                "the club": (f"/c/{club.id}", league),
                "league": (f"/c/{club.id}/leagues", league),
                "tournaments": (f"/c/{club.id}/tournaments", "[aria-label=Results]"),
                "members": (f"/c/{club.id}/members", ".roster"),
                "an evening": (f"/t/{club.evenings[-1]}", "[aria-label=Podium]"),
            }.items():
                url = term.server.url + path
                rows = [await visit(browser, url, selector, 2, player) for _ in range(plan.rounds)]
                yield {"page": name, "playing": playing, **combine(rows)}
