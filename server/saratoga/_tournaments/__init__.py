"""Rounds of heats, for points or as a knockout."""
