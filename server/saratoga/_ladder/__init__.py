"""Each player's level at a game, and the opponent that suits it when nobody is online."""
