"""How much better than chance is sensible play? Two hundred games, from both sides of the table."""

import spadeslib as sp

print(sp.simulate("standard", ["heuristic", "random"], games=200, seed=1, rotate=True))
