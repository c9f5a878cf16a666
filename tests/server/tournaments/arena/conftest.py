import pytest

from tests.server.tournaments.arena.helpers import Arena


@pytest.fixture
async def arena(serve):
    return await Arena.on(serve)


@pytest.fixture
async def site(arena):
    return arena.site
