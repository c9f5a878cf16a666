"""Guests who have come to a club's tournament, and ask to join the club."""
