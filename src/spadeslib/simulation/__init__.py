"""Running many games, and their statistics."""
