"""Fits the hint's weights by self-play. It runs from a checkout, and is not in the wheel."""
