"""Start the server: ``python -m examples.table``."""

import argparse
from pathlib import Path

import uvicorn

from spadeslib.bots import HeuristicBot, SearchBot

from .app import create_app
from .settings import Settings

LOOPBACK = ("127.0.0.1", "localhost")


def main() -> None:
    """Read the arguments, and serve until interrupted."""
    parser = argparse.ArgumentParser(prog="python -m examples.table", description="Play Spades.")
    parser.add_argument("--host", default=LOOPBACK[0], help="the address to listen on")
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--database", type=Path, default=Path("tables.sqlite3"))
    parser.add_argument("--robots", choices=("heuristic", "search"), default="heuristic")
    parser.add_argument("--pause", type=float, default=1.0, help="seconds a slow robot takes")
    given = parser.parse_args()
    if given.database.is_dir() or not given.database.parent.is_dir():
        parser.error(f"--database needs a file in a folder that exists, not {given.database}")

    settings = Settings(
        database=given.database,
        robot=SearchBot() if given.robots == "search" else HeuristicBot(),
        pause=given.pause,
        # Otherwise a web page could reach a private server by pointing its own name at loopback.
        hosts=LOOPBACK if given.host in LOOPBACK else ("*",),
    )
    uvicorn.run(
        create_app(settings),
        host=given.host,
        port=given.port,
        ws_max_size=settings.message_bytes,
        access_log=False,
    )


if __name__ == "__main__":
    main()
