"""From format 3 to format 4, which adds standing and the moderators' queue."""

from saratoga._storage.migration import format_2, format_3_queue, format_3_standing

KEYS, BAIT = format_2.KEYS, format_2.BAIT
PASSES = [*format_3_standing.PASSES, *format_3_queue.PASSES]
