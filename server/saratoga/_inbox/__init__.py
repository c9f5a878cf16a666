"""Each player's notices, the socket that pushes them to every page, and who is here."""
