"""Practice, friends, bots, ghosts and rematches: open to all, and played on trust."""

from saratoga._races.rules.policies.base import RacePolicy


class Casual(RacePolicy):
    kind = "casual"
    open_lobby = True
