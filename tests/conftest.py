import os
import time
from pathlib import Path

import pytest

DAY_S, MARGIN_S = 86_400, 120
STARTUP = Path(__file__).parent / "support/startup"
# Slowest first, so that short tests fill the gaps at the end and no core is left idle.
SLOW_SUITES = ["system", "browser", "engine"]


def pytest_configure():
    os.environ["PYTHONPATH"] = os.pathsep.join(
        filter(None, [str(STARTUP), os.environ.get("PYTHONPATH")])
    )


def pytest_xdist_auto_num_workers():
    """A test spends about half of its time waiting for another process or for a timeout."""
    return 2 * os.cpu_count()


def pytest_collection_modifyitems(items):
    def turn(item):
        suite = item.path.parent.name
        return SLOW_SUITES.index(suite) if suite in SLOW_SUITES else len(SLOW_SUITES)

    items.sort(key=turn)


@pytest.fixture(autouse=True)
def clear_of_midnight():
    """Tests of real processes cannot set the clock, and "today" must not change under them."""
    left_s = DAY_S - time.time() % DAY_S
    if left_s < MARGIN_S:
        time.sleep(left_s + 1)
