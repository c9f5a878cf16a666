"""Klondike: seven columns over face-down cards, and a stock."""
