"""What every layer needs and that has nothing to do with Spades: checks, JSON and extras."""
