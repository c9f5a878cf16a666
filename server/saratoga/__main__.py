"""Lets `python -m saratoga` stand in for the `saratoga` command."""

import sys

from saratoga._cli import main

if __name__ == "__main__":
    sys.exit(main())
