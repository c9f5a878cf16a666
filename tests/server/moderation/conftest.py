import pytest

from tests.server.moderation.helpers import Moderator


@pytest.fixture
async def mo(site):
    return await Moderator.of(site)
