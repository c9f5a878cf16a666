"""The bodies of requests about reviews."""

from typing import Annotated

from msgspec import Meta, Struct


class TryAgain(Struct):
    player: str
    move_count: Annotated[int, Meta(ge=0)]
