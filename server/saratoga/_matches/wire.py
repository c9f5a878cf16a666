"""What clients are told about ratings."""

from msgspec import Struct

from saratoga._players.wire import Row


class Rating(Struct):
    rating: int
    matches: int


class RatingEntry(Row):
    rating: int
    matches: int


class Ratings(Struct):
    game: str
    entries: list[RatingEntry]
    you: RatingEntry | None
