"""The ``spadeslib`` command. It is built on the public interface alone."""

import sys

from ..extras import MissingExtraError, needs

BAD_INPUT = 2


def main() -> None:
    """Run the command line."""
    try:
        with needs("cli", "the spadeslib command"):
            from .commands import app
    except MissingExtraError as error:
        print(error, file=sys.stderr)
        sys.exit(BAD_INPUT)
    app(prog_name="spadeslib")
