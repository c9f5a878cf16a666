"""What clients are told about ratings."""

from msgspec import Struct

from saratoga._players.wire import Row


class Rating(Struct):
    rating: int
    matches: int
    provisional: bool


class RatingEntry(Row):
    established: bool
    rating: int
    matches: int
    provisional: bool


class Ratings(Struct):
    game: str
    entries: list[RatingEntry]
    you: RatingEntry | None
