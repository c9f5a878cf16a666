"""The part of the migration from format 3 that concerns standing."""

from saratoga._storage.migration.format_2 import Step

PASSES: list[dict[str, Step]] = []
