"""The race: its rules, its deals, the way of a move, spectators and rematches."""
