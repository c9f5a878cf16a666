"""The arena: one public table that never closes, made of a tournament's rounds and heats."""
