"""FreeCell: the whole deck face up in eight columns, and four cells to park cards in."""
