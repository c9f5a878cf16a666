import warnings

import pytest

from tests.browser.chromium import MISSING, find_chromium, launch
from tests.browser.rig import CONTACT, running_site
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
    visitors = []

    def arrive(device=DESKTOP, *, url=None, **options):
        visitors.append(Visitor(browser, url or site.url, device, **options))
        return visitors[-1]

    yield arrive
    assert [complaint for visitor in visitors for complaint in visitor.leave()] == []
