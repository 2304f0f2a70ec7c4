"""The vocabulary: cards, bids and actions; and ``Rules``, with its options and presets."""
