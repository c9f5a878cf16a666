import warnings

import pytest

from tests.browser.chromium import MISSING, find_chromium, launch
from tests.browser.rig import CONTACT, clocked_site, running_site
from tests.browser.visitor import DESKTOP, Visitor


# A worker may run an asyncio file next, which cannot start while Playwright's loop is running.
@pytest.fixture(scope="module")
def browser():
    if find_chromium() is None:
        warnings.warn(MISSING, stacklevel=1)
        pytest.skip(MISSING)
    with launch() as chromium:
        yield chromium


@pytest.fixture(scope="module")
def site():
    """Shared within a file, so its tests of leaderboards or queues each pick their own game."""
    with running_site("--no-limits", "--contact", CONTACT) as running:
        yield running


@pytest.fixture
def visit(browser, site):
    """Makes visitors, and fails the test if any of their pages logged an error."""
    yield from _visitors(browser, site)


@pytest.fixture
def timed_site():
    """A site of the test's own, with a `clock` that starts on a Saturday noon and can be moved."""
    with clocked_site("2030-06-15T12:00:00", "--no-limits") as running:
        yield running


@pytest.fixture
def timed_visit(browser, timed_site):
    """`visit`, for `timed_site`."""
    yield from _visitors(browser, timed_site)


def _visitors(browser, site):
    visitors = []

    def arrive(device=DESKTOP, *, url=None, **options):
        visitors.append(Visitor(browser, url or site.url, device, **options))
        return visitors[-1]

    yield arrive
    assert [complaint for visitor in visitors for complaint in visitor.leave()] == []
