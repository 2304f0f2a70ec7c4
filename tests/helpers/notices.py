"""What a command may say on standard error when nothing is wrong."""

import re


def complaints(stderr):
    """Standard error without the notice of a first compilation, which may fall to any test."""
    return re.sub(r"Compiling the engine .*\n", "", stderr)
