"""What a player has played, kept for as long as their account."""
