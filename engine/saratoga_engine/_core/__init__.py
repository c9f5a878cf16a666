"""What every game is made of: cards, deals, notation, and a table with piles."""
