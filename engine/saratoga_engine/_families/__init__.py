"""One package for each family of games, with its table, search and hint."""
