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

_VERSION = 4
_SCHEMA = """
    -- The lock is held until the process ends, so that no second server can change these tables.
    PRAGMA locking_mode = EXCLUSIVE;
    -- In WAL mode a commit outlives the process, however that ends.
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    PRAGMA foreign_keys = ON;
    CREATE TABLE IF NOT EXISTS tables (
        id TEXT PRIMARY KEY, details TEXT NOT NULL, record TEXT NOT NULL, touched REAL NOT NULL
    );
    CREATE TABLE IF NOT EXISTS moves (
        number INTEGER PRIMARY KEY,
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        seat INTEGER NOT NULL, move TEXT NOT NULL, made REAL NOT NULL
    );
    CREATE INDEX IF NOT EXISTS moves_by_table ON moves (table_id);
    CREATE TABLE IF NOT EXISTS ticks (number INTEGER PRIMARY KEY, made REAL NOT NULL);
"""
_log = logging.getLogger(__name__)


class Store:
    """Each method has committed when it returns."""

    def __init__(self, path: Path) -> None:
        path.touch(mode=0o600)  # It holds every hand.
        self._db = sqlite3.connect(path, timeout=1)
        self._db.executescript(_SCHEMA)
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        if version > _VERSION:
            _log.warning("A later release wrote %s, so some of its tables may not open", path)
        self._db.execute(f"PRAGMA user_version = {max(version, _VERSION)}")

    def save(self, table: Table) -> None:
        """Store the whole table."""
        details = attrs.asdict(table, filter=lambda field, _: field.name != "game")
        row = (table.id, json.dumps(details), sp.dumps(table.game), time.time())
        with self._db:
            self._db.execute("DELETE FROM moves WHERE table_id = ?", (table.id,))
            self._db.execute(
                "INSERT INTO tables (id, details, record, touched) VALUES (?, ?, ?, ?) "
                "ON CONFLICT (id) DO UPDATE "
                "SET details = excluded.details, record = excluded.record, "
                "touched = excluded.touched",
                row,
            )

    def add_move(self, table: Table, seat: int, move: str) -> None:
        """Store a move, at a cost that does not grow with the game."""
        with self._db:
            query = "INSERT INTO moves (table_id, seat, move, made) VALUES (?, ?, ?, ?)"
            self._db.execute(query, (table.id, seat, move, time.time()))

    def remove(self, table: Table) -> None:
        """Forget a table."""
        with self._db:
            self._db.execute("DELETE FROM tables WHERE id = ?", (table.id,))

    def has(self, table_id: str) -> bool:
        """Whether a table is stored, even one that cannot be read."""
        return bool(self._db.execute("SELECT 1 FROM tables WHERE id = ?", (table_id,)).fetchone())

    def tick(self, ago: int) -> float:
        """Count a spell of running, and give the time at which it was so many fewer, or else 0."""
        with self._db:
            now = self._db.execute("INSERT INTO ticks (made) VALUES (?)", (time.time(),))
            then = ((now.lastrowid or 0) - ago,)
            self._db.execute("DELETE FROM ticks WHERE number < ?", then)
            found = self._db.execute("SELECT made FROM ticks WHERE number = ?", then).fetchone()
        return float(found[0]) if found else 0

    def tables(self) -> Iterator[tuple[Table, float]]:
        """Each table, and when it last changed. One that cannot be read is logged and left."""
        for (row,) in self._db.execute("SELECT rowid FROM tables ORDER BY rowid").fetchall():
            try:
                yield self._read(row)
            except Exception as error:  # Damage can raise anything.
                _log.error("Row %d of the tables cannot be read, and is left: %.200r", row, error)

    def _read(self, row: int) -> tuple[Table, float]:
        query = "SELECT id, details, record, touched FROM tables WHERE rowid = ?"
        *stored, touched = self._db.execute(query, (row,)).fetchone()
        table = _table(*stored)
        query = "SELECT seat, move, made FROM moves WHERE table_id = ? ORDER BY number"
        for seat, move, made in self._db.execute(query, (table.id,)):
            table, touched = table.after_move(seat, move), made
        return table, float(touched)

    def close(self) -> None:
        """Let go of the file."""
        self._db.close()


def _table(table_id: str, details: str, record: str) -> Table:
    fields = json.loads(details) | {"id": table_id}
    fields["seats"] = tuple(None if each is None else Person(**each) for each in fields["seats"])
    # Earlier versions lack some of these.
    fields["departures"] = tuple(Departure(**gone) for gone in fields.get("departures", ()))
    fields.setdefault("former", [(gone.token_hash, gone.name) for gone in fields["departures"]])
    fields |= {
        key: tuple(map(tuple, fields.get(key, ()))) for key in ("chat", "unseated", "former")
    }
    table = Table(game=sp.loads(record), **fields)
    return table.with_game(table.game)
