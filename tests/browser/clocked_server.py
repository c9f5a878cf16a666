"""The `saratoga` command, on a clock that a test can move."""

import sys
from functools import partial

from saratoga._cli import main
from saratoga._runtime import server
from tests.server.conftest import MOVABLE_CLOCK

if __name__ == "__main__":
    server.open_store = partial(server.open_store, clock=MOVABLE_CLOCK)
    sys.exit(main())
