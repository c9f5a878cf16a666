"""All that players can say to each other. None of it gloats, hurries or pities."""

from typing import Literal

Reaction = Literal["hello", "good_luck", "well_played", "good_game", "thanks"]
