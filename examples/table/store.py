"""Tables in SQLite: a snapshot of each, and the moves made since."""

import json
import logging
import sqlite3
import time
from collections.abc import Iterator
from pathlib import Path

import attrs

import spadeslib as sp

from .tables import Departure, Person, Table

_SCHEMA = """
    -- In WAL mode a commit outlives the process, however that ends.
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    PRAGMA foreign_keys = ON;
    PRAGMA user_version = 3;
    CREATE TABLE IF NOT EXISTS tables (
        id TEXT PRIMARY KEY, details TEXT NOT NULL, record TEXT NOT NULL, touched REAL NOT NULL
    );
    CREATE TABLE IF NOT EXISTS moves (
        number INTEGER PRIMARY KEY,
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        seat INTEGER NOT NULL, move TEXT NOT NULL, made REAL NOT NULL
    );
    CREATE INDEX IF NOT EXISTS moves_by_table ON moves (table_id);
"""


class Store:
    """Each method has committed when it returns."""

    def __init__(self, path: Path) -> None:
        path.touch(mode=0o600)  # It holds every hand.
        self._db = sqlite3.connect(path)
        self._db.executescript(_SCHEMA)

    def save(self, table: Table) -> None:
        """Store the whole table."""
        details = attrs.asdict(table, filter=lambda field, _: field.name != "game")
        row = (table.id, json.dumps(details), sp.dumps(table.game), time.time())
        with self._db:
            self._db.execute("DELETE FROM tables WHERE id = ?", (table.id,))
            self._db.execute("INSERT INTO tables VALUES (?, ?, ?, ?)", row)

    def add_move(self, table: Table, seat: int, move: str) -> None:
        """Store a move, at a cost that does not grow with the game."""
        with self._db:
            row = (table.id, seat, move, time.time())
            self._db.execute("INSERT INTO moves VALUES (NULL, ?, ?, ?, ?)", row)

    def remove(self, table: Table) -> None:
        """Forget a table."""
        with self._db:
            self._db.execute("DELETE FROM tables WHERE id = ?", (table.id,))

    def tables(self) -> Iterator[tuple[Table, float]]:
        """Each table, and when it last changed. One that cannot be read is logged and left."""
        for id_, details, record, touched in self._db.execute("SELECT * FROM tables").fetchall():
            query = "SELECT seat, move, made FROM moves WHERE table_id = ? ORDER BY number"
            try:
                table = _table(details, record)
                for seat, move, made in self._db.execute(query, (id_,)):
                    table, touched = table.after_move(seat, move), made
            except ValueError:
                logging.getLogger(__name__).exception("A stored table cannot be read")
            else:
                yield table, touched

    def close(self) -> None:
        """Let go of the file."""
        self._db.close()


def _table(details: str, record: str) -> Table:
    fields = json.loads(details)
    fields["seats"] = tuple(person and Person(**person) for person in fields["seats"])
    # Version 1 kept no departures, and version 2 neither a result nor who was unseated.
    fields |= {name: tuple(map(tuple, fields.get(name, ()))) for name in ("chat", "unseated")}
    fields["departures"] = tuple(Departure(**gone) for gone in fields.get("departures", ()))
    table = Table(game=sp.loads(record), **fields)
    return table.with_game(table.game)
