"""Routes that send and call off challenges, and say who could be challenged now."""

from typing import Annotated

from aiohttp import web

from saratoga._challenges.acquaintances import Acquaintances
from saratoga._challenges.service import Challenges
from saratoga._challenges.wire import HereNow, NewChallenge, Recording
from saratoga._platform.errors import NotFound
from saratoga._platform.http.parameters import Address
from saratoga._platform.http.requests import spend_shared
from saratoga._platform.http.routing import Body, Routes
from saratoga._platform.limits import Limits, Rate
from saratoga._platform.wire import Created
from saratoga._players.parameters import Caller
from saratoga._races.parameters import PathRace
from saratoga._races.rules.policies import Challenge
from saratoga._races.rules.race import Race

routes = Routes()
OF_A_NETWORK = Rate(200, 1 / 5, "challenges from your network")
LOOKS = Rate(30, 1 / 2, "requests for who is here")


def _challenge(race: PathRace) -> Race:
    if race.kind != Challenge.kind:
        raise NotFound("That race is not a challenge.")
    return race


PathChallenge = Annotated[Race, _challenge]


@routes("POST /api/challenges", status=201)
async def send_challenge(
    request: web.Request, challenges: Challenges, player: Caller, wish: Body[NewChallenge]
) -> Created:
    await spend_shared(request, OF_A_NETWORK)
    return Created(await challenges.send(player, wish))


@routes("DELETE /api/challenges/{id}")
async def call_off_challenge(challenges: Challenges, player: Caller, race: PathChallenge) -> None:
    await challenges.call_off(race.id, player.id)


@routes("GET /api/challenges/{id}/recording", cost=1)
async def get_recording(
    challenges: Challenges, address: Address, player: Caller, race: PathChallenge
) -> Recording:
    return await challenges.recording_for(race, player.id, address)


@routes("GET /api/me/here")
async def list_who_is_here(acquaintances: Acquaintances, limits: Limits, player: Caller) -> HereNow:
    limits.spend(LOOKS, player.id)
    return HereNow(await acquaintances.here(player.id))
