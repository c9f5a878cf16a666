import warnings

import pytest

from tests.browser.chromium import FLAGS, MISSING, WHOLE, find_chromium, launch
from tests.browser.pocket import Line
from tests.browser.rig import CONTACT, clocked_site, running_site, stock_pools
from tests.browser.visitor import DESKTOP, Visitor

# No test reads pixels, and without a GPU they are a quarter of the browser's work. A transparent
# page is laid out, animated and clicked as usual.
UNPAINTED = """{
    window.unpainted = new CSSStyleSheet();
    unpainted.replaceSync("html { opacity: 0 }");
    document.adoptedStyleSheets = [unpainted];
}"""


# Not for the session: an asyncio test cannot start while Playwright's loop is running.
@pytest.fixture(scope="package")
def browser():
    if find_chromium() is None:
        warnings.warn(MISSING, stacklevel=1)
        pytest.skip(MISSING)
    with launch() as chromium:
        yield chromium


@pytest.fixture
def whole_browser(browser):
    """Chromium with what the headless shell lacks: it installs sites, and keeps pages for Back."""
    if (path := find_chromium(WHOLE)) is None:
        pytest.skip(MISSING)
    whole = browser.browser_type.launch(
        executable_path=path, args=FLAGS, ignore_default_args=["--disable-back-forward-cache"]
    )
    yield whole
    whole.close()


def _site():
    with running_site("--no-limits", "--contact", CONTACT) as running:
        yield running


shared_site = pytest.fixture(_site, scope="package", name="shared_site")
own_site = pytest.fixture(_site, scope="module", name="own_site")


@pytest.fixture
def site(request):
    """Shared between files. One that needs empty leaderboards, queues or lists, or that stops
    Redis, is marked `own_site`, and its tests of those each pick their own game.
    """
    is_own = request.node.get_closest_marker("own_site")
    running = request.getfixturevalue("own_site" if is_own else "shared_site")
    stock_pools(running.redis)
    return running


@pytest.fixture
def line(site):
    """A way to the site that can fail. Ask for it before `visit`, so that it closes last."""
    with Line(site.server.port) as line:
        yield line


@pytest.fixture
def visit(browser, site, request):
    """Makes visitors, and fails the test if any of their pages logged an error."""
    yield from _visitors(browser, site, request.node)


@pytest.fixture
def timed_site():
    """A site of the test's own, with a `clock` that starts on a Saturday noon and can be moved."""
    with clocked_site("2030-06-15T12:00:00", "--no-limits") as running:
        yield running


@pytest.fixture
def timed_visit(browser, timed_site, request):
    """`visit`, for `timed_site`."""
    yield from _visitors(browser, timed_site, request.node)


def _visitors(browser, site, test):
    # Animations make the browser work between moves too.
    motion = {} if test.get_closest_marker("animated") else {"reduced_motion": "reduce"}
    visitors = []

    def arrive(device=DESKTOP, *, url=None, browser=browser, **options):
        visitors.append(Visitor(browser, url or site.url, motion | device, **options))
        visitors[-1].context.add_init_script(UNPAINTED)
        return visitors[-1]

    yield arrive
    assert [complaint for visitor in visitors for complaint in visitor.leave()] == []
