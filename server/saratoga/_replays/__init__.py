"""Looking back over a race: replays, charts, reviews and ghosts."""
