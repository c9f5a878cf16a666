"""Races and games as the parameters of a route."""

from typing import Annotated

from aiohttp import web

from saratoga._platform.http.parameters import PathId, Token
from saratoga._platform.http.requests import spend_shared
from saratoga._platform.limits import Rate
from saratoga._players.parameters import Caller
from saratoga._players.rules import Player
from saratoga._races.access import Access
from saratoga._races.rules.race import Race, known_game
from saratoga._races.service import Races

NEW_RACES = Rate(400, 1, "new races from your network")


def _game(request: web.Request) -> str:
    return known_game(request.match_info["game"])


async def _race(races: Races, access: Access, race_id: PathId, token: Token) -> Race:
    race = await races.get(race_id)
    await access.check(race, token)
    return race


async def _opener(request: web.Request, player: Caller) -> Player:
    await spend_shared(request, NEW_RACES)
    return player


PathGame = Annotated[str, _game]
PathRace = Annotated[Race, _race]  # Refused unless the caller may know of it.
Opener = Annotated[Player, _opener]  # The caller, charged for opening a race.
