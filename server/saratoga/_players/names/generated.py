"""Names such as "Brisk Otter", shown where an organiser wants nothing that a player typed."""

import json
from hashlib import sha256
from importlib.resources import files

from saratoga._players.rules import Player

# Changing either list renames everybody who is shown under a generated name.
_WORDS = json.loads(files("saratoga_web").joinpath("static/js/lib/name-words.json").read_bytes())
MOODS: list[str] = _WORDS["moods"].split()
CREATURES: list[str] = _WORDS["creatures"].split()
BOTS: list[str] = _WORDS["bots"].split()


def generated_name(player_id: str) -> str:
    """The same everywhere, and nothing that the player can choose."""
    number = int.from_bytes(sha256(player_id.encode()).digest())
    rest, mood = divmod(number, len(MOODS))
    return f"{MOODS[mood]} {CREATURES[rest % len(CREATURES)]}"


def under_generated_name(player: Player) -> Player:
    """A deleted account, which has no tag, goes on saying that it is one."""
    return player._replace(name=generated_name(player.id)) if player.tag else player
