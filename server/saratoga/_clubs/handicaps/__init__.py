"""Handicaps, worked out from a club's past rounds. Nothing is stored for them."""
