"""The hint's learned weights: one file for each game in `weights/`, from `saratoga_trainer`."""

import tomllib
from importlib.resources import files
from typing import Any


def shipped_weights(game: str) -> dict[str, Any]:
    listing = files("saratoga_engine") / "weights" / f"{game}.toml"
    return tomllib.loads(listing.read_text(encoding="ascii"))
