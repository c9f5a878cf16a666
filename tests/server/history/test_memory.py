"""What a game adds to Redis's memory for good. `saratoga bench --only memory` measures more."""

import pytest

from saratoga._bench.memory import MIXES, bytes_a_game


@pytest.mark.slow
@pytest.mark.parametrize("mix", ["practice", "matches", "heats of 8 regulars"])
async def test_a_game_adds_at_most_200_bytes(site, mix):
    by_kind = await bytes_a_game(site.database, site.url, MIXES[mix], 300)
    assert by_kind["past-games"] > 30 and by_kind["deals-met"] >= 20
    assert sum(by_kind.values()) <= 200, by_kind
