"""The data in tests/data."""

import json
from pathlib import Path

_DATA = Path(__file__).parent.parent / "data"

DEALS = json.loads((_DATA / "deals.json").read_text())
POSITIONS = json.loads((_DATA / "positions.json").read_text())
SURVEYS = {entry["game"]: entry for entry in json.loads((_DATA / "solvitaire.json").read_text())}
CLASSICS = {entry["game"]: entry for entry in json.loads((_DATA / "classics.json").read_text())}
OTHERS = {entry["game"]: entry for entry in json.loads((_DATA / "games.json").read_text())}
SURVEYS |= CLASSICS | OTHERS
BRITISH_WINS = [int(deal) for deal in (_DATA / "british-canister.txt").read_text().split()]
