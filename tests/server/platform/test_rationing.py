"""What costs the server seconds is rationed, by player and by address."""

import pytest

from saratoga._history.routes import DOWNLOADS_OF_A_NETWORK
from saratoga._platform import limits
from saratoga._platform.errors import RateLimited
from saratoga._platform.limits import Limits, SearchBill
from saratoga._players.routes.names import RENAMES, RENAMES_OF_A_NETWORK
from tests.server.history.test_history import DEALS, practise
from tests.support.people import eventually, refused


@pytest.fixture
def frozen(monkeypatch):
    """Otherwise a slow machine refills an allowance as fast as it is spent."""
    start = limits.Allowance.__init__
    monkeypatch.setattr(
        limits.Allowance, "__init__", lambda self, rate: start(self, rate._replace(per_second=1e-9))
    )


def rename(person, name):
    return person.request("PATCH", "/api/me", {"name": name})


async def test_renames_are_rationed_for_each_player(strict_site):
    strict_site.clock.freeze("2030-06-15T12:00:00")
    ada, ben = await strict_site.people("Ada", "Ben")
    for number in range(RENAMES.burst):
        await rename(ada, f"Ada {number}")
    assert (await refused(rename(ada, "One more"))).code == "rate_limited"
    assert (await rename(ben, "Benedict"))["name"] == "Benedict"


async def test_renames_are_rationed_for_each_address(strict_site):
    strict_site.clock.freeze("2030-06-15T12:00:00")
    (ada,) = await strict_site.people("Ada")
    for _ in range(RENAMES_OF_A_NETWORK.burst):
        await strict_site.platform.quotas.spend(RENAMES_OF_A_NETWORK, "127.0.0.1")
    assert "your network" in str(await refused(rename(ada, "Grace")))


@pytest.mark.usefixtures("frozen")
async def test_a_class_can_download_but_new_accounts_buy_no_more(strict_site):
    for person in await strict_site.people(*["Pupil"] * DOWNLOADS_OF_A_NETWORK.burst):
        await person.get("/api/me/games")
    (late,) = await strict_site.people("Late")
    assert "your network" in str(await refused(late.get("/api/me/games")))


@pytest.mark.usefixtures("frozen")
def test_a_long_search_is_charged_its_whole_time():
    counted = Limits(enforced=True)
    first, second = (SearchBill(counted, "address", player) for player in ("ada", "ben"))
    first.open()
    first.close(limits.SEARCHES.burst)
    with pytest.raises(RateLimited):
        first.open()
    second.open()
    second.close(limits.SEARCHES_OF_A_NETWORK.burst)
    with pytest.raises(RateLimited, match="your network"):
        SearchBill(counted, "address", None).open()


@pytest.mark.usefixtures("frozen")
async def test_only_a_new_review_is_charged(site, strict_site, ada):
    first, second = [await practise(site, ada, deal, 100) for deal in DEALS[:2]]
    reader, rate = ada.via(strict_site.url), limits.SEARCHES_OF_A_NETWORK
    strict_site.platform.limits.spend(rate, "127.0.0.1", rate.burst - 3)

    async def review(race_id):
        return "line" in await reader.get(f"/api/races/{race_id}/review/{ada.id}")

    await eventually(lambda: review(first))
    assert (await refused(review(second))).code == "rate_limited"
    assert all([await review(first) for _ in range(30)])
