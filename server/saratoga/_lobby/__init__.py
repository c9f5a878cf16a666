"""The ways of opening a race."""
