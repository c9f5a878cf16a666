import pytest

from tests.server.tournaments.arena.helpers import Arena
from tests.support.processes import PATIENCE_S


@pytest.fixture(autouse=True)
def patient_door(monkeypatch):
    """So that a busy machine leaves no heat without its bots."""
    monkeypatch.setattr("saratoga._tournaments.arena.door._LINE_WAIT_S", PATIENCE_S)
    monkeypatch.setattr("saratoga._tournaments.arena.door._PATIENCE_S", PATIENCE_S)


@pytest.fixture
async def arena(serve):
    return await Arena.on(serve)


@pytest.fixture
async def site(arena):
    return arena.site
