"""The search behind ``SearchBot`` and ``advise``: guess the hidden cards, and play the hand out."""
