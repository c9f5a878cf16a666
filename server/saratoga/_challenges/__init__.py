"""Challenges from one player to another, and the people whom one might challenge."""
