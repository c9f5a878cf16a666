"""The list of results that await a ruling."""

from saratoga._platform.redis.keys import PREFIX

HELD = PREFIX + "held"  # sorted set: race ids awaiting review, by when they were held
