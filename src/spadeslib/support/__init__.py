"""What every layer needs and that has nothing to do with Spades: checks, extras and statistics."""
