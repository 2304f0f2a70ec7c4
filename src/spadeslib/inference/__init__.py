"""What a view implies about the hidden cards, and games that fit it."""
