"""A table in use: its visitors, its robots, and each change stored before anyone is told."""

import asyncio
import json
import logging
import random
import time
from collections.abc import Sequence

import attrs

import spadeslib as sp

from .requests import LONGEST_NAME, LONGEST_REMARK, Message, RefusedError, field, words
from .scenes import scene
from .settings import Settings
from .store import Store
from .tables import Table, new_token

# How many pauses a robot waits after an event, so that people can take it in.
_PAUSES = {"looked": 0.0, "card_passed": 0.3, "trick_won": 2.5, "hand_scored": 6.0}


class Visitor:
    """One socket. Its messages queue up, so that a slow reader holds nobody else up."""

    def __init__(self, token: str, most_unsent: int) -> None:
        self.token = token
        self.outbox: asyncio.Queue[str | None] = asyncio.Queue()
        self._most_unsent = most_unsent

    def tell(self, message: Message) -> None:
        """Queue a message or, if too many are waiting, the end of the connection."""
        if self.outbox.qsize() < self._most_unsent:
            self.outbox.put_nowait(json.dumps(message))
        elif self.outbox.qsize() == self._most_unsent:
            self.outbox.put_nowait(None)


class Room:
    """Changes run on the event loop with no ``await`` inside them, so they need no lock."""

    def __init__(self, table: Table, touched: float, store: Store, settings: Settings) -> None:
        self.table, self.touched = table, touched
        self.visitors: list[Visitor] = []
        self._store, self._settings = store, settings
        self._robots: asyncio.Task[None] | None = None
        self._pauses = 1.0

    def enter(self, visitor: Visitor) -> None:
        """Let a visitor in. Someone whom a robot replaced gets their seat back."""
        table, seat = self.table, self.table.seat_of(visitor.token)
        if seat is None and table.is_practice:
            raise RefusedError("This is someone else's practice table.")
        alike = sum(table.seat_of(other.token) == seat for other in self.visitors)
        if alike >= self._settings.sockets_a_seat:
            raise RefusedError("Too many windows are open on this table.")
        self.visitors.append(visitor)
        if seat is not None and table.person(seat).is_replaced:
            self._change(table.with_seat(seat, attrs.evolve(table.person(seat), is_replaced=False)))
        else:
            self._announce()

    def depart(self, visitor: Visitor) -> None:
        """Note that a socket has closed. The seat stays its owner's."""
        if visitor in self.visitors:
            self.visitors.remove(visitor)
            self._announce()

    def close(self) -> None:
        """Stop the robots, and send everyone away."""
        if self._robots:
            self._robots.cancel()
        for visitor in self.visitors:
            visitor.outbox.put_nowait(None)
        self.visitors.clear()

    async def serve(self, visitor: Visitor, message: Message) -> None:
        """Do what a visitor asks, or raise why not."""
        table, seat = self.table, self.table.seat_of(visitor.token)
        kind = field(message, "type", str)
        if visitor not in self.visitors:
            raise RefusedError("This table has closed.")
        if kind == "sit":
            self._sit(visitor, seat is not None, message)
        elif seat is None:
            raise RefusedError("Take a seat first.")
        elif kind == "move":
            if field(message, "moves", int) == table.person(seat).moves:  # Else a double click.
                self._move(seat, field(message, "move", str))
        elif kind == "chat":
            self._change(table.after_remark(seat, words(message, "text", LONGEST_REMARK)))
        elif kind == "start":
            self._change(table.after_starting(seat))
        elif kind == "leave":
            self._change(table.after_leaving(seat))
        elif kind == "replace":
            self._replace(field(message, "seat", int))
        elif kind == "see_cards":
            self._change(attrs.evolve(table, shows_cards=field(message, "on", bool)))
        elif kind == "hint" and table.is_practice:
            visitor.tell({"type": "hint", "move": await self._robots_choice(seat)})
        else:
            raise RefusedError("This table takes no such message.")

    def _sit(self, visitor: Visitor, is_seated: bool, message: Message) -> None:
        token = visitor.token if is_seated else new_token()
        name = words(message, "name", LONGEST_NAME)
        table = self.table.after_sitting(field(message, "seat", int), name, token)
        self._store.save(table)
        visitor.token = token
        visitor.tell({"type": "seated", "token": token})
        self._adopt(table)

    def _replace(self, seat: int) -> None:
        table, person = self.table, self.table.person(seat)
        if seat in self._present():
            raise RefusedError(f"{person.name} is still here.")
        replaced = table.with_seat(seat, attrs.evolve(person, is_replaced=True))
        self._change(replaced if table.has_started else table.after_leaving(seat))

    def _change(self, table: Table) -> None:
        self._store.save(table)
        self._adopt(table)

    def _move(self, seat: int, move: str) -> None:
        table = self.table.after_move(seat, move)
        self._store.add_move(table, seat, move)
        events = sp.events(self.table.game, table.game)
        self._pauses = max(_PAUSES.get(event.kind, 1.0) for event in events)
        self._adopt(table, events)

    def _adopt(self, table: Table, events: Sequence[sp.Event] = ()) -> None:
        self.table, self.touched = table, time.time()
        self._announce(events)

    def _present(self) -> list[int | None]:
        return [self.table.seat_of(visitor.token) for visitor in self.visitors]

    def _announce(self, events: Sequence[sp.Event] = ()) -> None:
        present, told = self._present(), {"events": [event.to_dict() for event in events]}
        for visitor, seat in zip(self.visitors, present, strict=True):
            visitor.tell(scene(self.table, seat, present) | told)
        if self._robot_on_turn() is not None and (self._robots is None or self._robots.done()):
            self._robots = asyncio.create_task(self._play_robots())

    def _robot_on_turn(self) -> int | None:
        """Robots wait while nobody is there to see them."""
        turn = self.table.game.turn
        return turn if turn is not None and self.visitors and self.table.is_robot(turn) else None

    async def _play_robots(self) -> None:
        pause = self._settings.pause / (3 if self.table.is_quick else 1)
        while (seat := self._robot_on_turn()) is not None:
            game = self.table.game
            try:
                waiting = asyncio.sleep(pause * self._pauses)
                move, _ = await asyncio.gather(self._robots_choice(seat), waiting)
                if self.table.game is game and self._robot_on_turn() == seat:
                    self._move(seat, move)
            except Exception:
                logging.getLogger(__name__).exception("A robot could not move, and will try again")
                await asyncio.sleep(self._settings.pause * 5)

    async def _robots_choice(self, seat: int) -> str:
        view = sp.view(self.table.game, seat)
        return str(await asyncio.to_thread(self._settings.robot, view, random.Random()))
