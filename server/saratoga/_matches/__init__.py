"""Quick matches between strangers, and ratings."""
