"""Results that are held for review, and the rulings on them."""
