"""Races and their rules of conduct. Nothing here does I/O or reads a clock: time is passed in."""
