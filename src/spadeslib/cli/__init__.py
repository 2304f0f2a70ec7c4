"""The ``spadeslib`` command. It is built on the public interface alone."""

import io
import sys

from ..extras import MissingExtraError, needs

BAD_INPUT = 2


def main() -> None:
    """Run the command line."""
    # Python gives None for a stream that the shell has closed.
    sys.stdin, sys.stderr = sys.stdin or io.StringIO(), sys.stderr or io.StringIO()
    if not sys.stdout:
        print("Error: standard output is closed", file=sys.stderr)
        sys.exit(BAD_INPUT)
    try:
        with needs("cli", "the spadeslib command"):
            from .commands import app
    except MissingExtraError as error:
        print(error, file=sys.stderr)
        sys.exit(BAD_INPUT)
    app(prog_name="spadeslib")
