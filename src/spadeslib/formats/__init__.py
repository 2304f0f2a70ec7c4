"""Records, rule files and score sheets: lenient reading, canonical writing."""
