"""All the tables: opening, finding and clearing them away."""

import asyncio
import math
import sqlite3
import time
from contextlib import suppress

from .menu import LEVELS
from .requests import LONGEST_NAME, Message, RefusedError, field, words
from .rooms import Room
from .scenes import listing
from .settings import Settings
from .store import Store
from .tables import new_table, new_token


class Hall:
    """It starts with the tables that the database holds."""

    def __init__(self, settings: Settings, store: Store) -> None:
        self.settings, self.store = settings, store
        self.rooms = {
            table.id: Room(table, touched, self.store, settings)
            for table, touched in self.store.tables()
        }

    def open_table(self, order: Message) -> Message:
        """Make a table with its creator at seat 0, and return its id and that seat's token."""
        if len(self.rooms) >= self.settings.tables:
            raise RefusedError("Every table is taken. Please try again later.")
        is_practice = field(order, "practice", bool, False)
        level = field(order, "level", str, self.settings.level)
        if level not in (self.settings.level, *LEVELS):
            raise RefusedError("There are no such robots.")
        table = new_table(
            field(order, "preset", str, "standard"),
            field(order, "mode", str) if "mode" in order else None,
            is_practice=is_practice,
            is_public=field(order, "public", bool, False) and not is_practice,
            is_quick=field(order, "quick", bool, False),
            shows_cards=field(order, "see_cards", bool, False),
            level=None if level == self.settings.level else level,
        )
        token = new_token()
        table = table.after_sitting(0, words(order, "name", LONGEST_NAME), token)
        if is_practice:
            table = table.after_dealing(0)
        self.store.save(table)
        self.rooms[table.id] = Room(table, time.time(), self.store, self.settings)
        return {"id": table.id, "token": token}

    def lobby(self) -> list[Message]:
        """The public tables that are neither deserted nor over, newest first."""
        tables = (room.table for room in reversed(self.rooms.values()) if not room.is_deserted)
        return [listing(t) for t in tables if t.is_public and not t.game.is_over]

    def games_of(self, tokens: dict[str, str]) -> list[Message]:
        """The tables at which these tokens, by table id, hold a seat; the last played first."""
        return [
            listing(room.table) | {"touched": room.touched}
            for room in sorted(self.rooms.values(), key=lambda room: -room.touched)
            if room.table.id in tokens and room.table.seat_of(tokens[room.table.id]) is not None
        ]

    async def keep_tidy(self) -> None:
        """Remove the tables at which nothing has happened for too long, while the server ran."""
        seconds = min(self.settings.idle_seconds / 4, 60)
        while True:
            await asyncio.sleep(seconds)
            with suppress(sqlite3.Error):  # As on a full disk. The next tick tries again.
                long_ago = self.store.tick(math.ceil(self.settings.idle_seconds / seconds))
                for room in [room for room in self.rooms.values() if room.touched < long_ago]:
                    self.store.remove(room.table)
                    self.rooms.pop(room.table.id).close()

    def close(self) -> None:
        """Stop every room, and close the database."""
        for room in self.rooms.values():
            room.close()
        self.store.close()
