"""What do the target, and the way of counting a failed nil, do to a game?

The better side is HeuristicBot. The other is the same bot without nil, so that skill differs in
just the part of the game that is in question.

Run it with a number of games and a file for the plot; by default 2,000 and target_and_nils.png.
"""

import sys
from random import Random

from matplotlib.figure import Figure

import spadeslib as sp
