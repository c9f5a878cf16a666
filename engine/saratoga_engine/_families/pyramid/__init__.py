"""Pyramid: cleared by pairs that add up to 13."""
