"""Spider: two decks, sorted into runs from King to Ace."""
