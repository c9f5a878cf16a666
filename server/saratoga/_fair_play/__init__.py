"""Checks each ranked result for a copied line or a machine's play, off the move path."""
