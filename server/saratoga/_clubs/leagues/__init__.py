"""Leagues, which add up a club's tournaments between two days."""
