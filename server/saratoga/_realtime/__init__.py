"""WebSockets: players, spectators and the way of a move."""
