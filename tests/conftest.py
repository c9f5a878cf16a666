import time

import pytest

DAY_S, MARGIN_S = 86_400, 120


@pytest.fixture(autouse=True)
def clear_of_midnight():
    """Tests of real processes cannot set the clock, and "today" must not change under them."""
    left_s = DAY_S - time.time() % DAY_S
    if left_s < MARGIN_S:
        time.sleep(left_s + 1)
