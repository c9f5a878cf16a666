"""What clients are told about levels."""

from msgspec import Struct


class Level(Struct):
    level: int
    races: int


class Levels(Struct):
    levels: dict[str, Level]  # For each game in which the player has finished a ladder race.
