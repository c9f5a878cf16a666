"""Judges a log: whether it repeats another line, knows hidden cards, or keeps a machine's time."""
