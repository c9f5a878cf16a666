"""Canfield: a reserve of thirteen, four columns, and ranks that go round."""
