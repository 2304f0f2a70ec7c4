"""The ``spadeslib`` command. It is built on the public interface alone."""

import io
import sys

from ..support.extras import MissingExtraError, requires_extra

BAD_INPUT = 2
_LONGEST_ARGUMENT = 1_000


def main() -> None:
    """Run the command line."""
    # Python gives None for a stream that the shell has closed.
    sys.stdin, sys.stderr = sys.stdin or io.StringIO(), sys.stderr or io.StringIO()
    if not sys.stdout:
        print("Error: standard output is closed", file=sys.stderr)
        sys.exit(BAD_INPUT)
    # Errors repeat the argument at fault, and a long one may be a record, with its seed.
    if (length := max(map(len, sys.argv))) > _LONGEST_ARGUMENT:
        print(f"Error: an argument has {length:,} characters; give a file's path", file=sys.stderr)
        sys.exit(BAD_INPUT)
    try:
        with requires_extra("cli", "the spadeslib command"):
            from .app import app
    except MissingExtraError as error:
        print(error, file=sys.stderr)
        sys.exit(BAD_INPUT)
    app(prog_name="spadeslib")
