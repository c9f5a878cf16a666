"""Simulated players and cheats, on which the check for copied wins is measured."""
