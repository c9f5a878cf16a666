"""What the solver and the hint share: compact positions, a search over them, and its lines."""
