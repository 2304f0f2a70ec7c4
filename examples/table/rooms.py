"""A table in use: its visitors, its robots, and each change stored before anyone is told."""

import asyncio
import json
import logging
import random
import time
from collections.abc import Sequence

import attrs

import spadeslib as sp
from spadeslib.bots import Bot

from .menu import LEVELS
from .requests import LONGEST_NAME, LONGEST_REMARK, Message, RefusedError, field, words
from .scenes import scene
from .settings import Settings
from .store import Store
from .tables import Table, new_token

# How many pauses a robot waits after an event, so that people can take it in.
_PAUSES = {"looked": 0, "card_drawn": 0, "card_passed": 0.3, "trick_won": 2.5, "hand_scored": 6}
_TURN = -1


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
        self._robots_wait_until = time.monotonic() + settings.pause
        # How long the table still waits: for each seat that has just left, and for the turn.
        self._clocks: dict[int, asyncio.TimerHandle] = {}
        for clock in (_TURN, *range(len(table.seats))):
            self._restart_clock(clock)

    @property
    def is_deserted(self) -> bool:
        """Whether no player is here, or has been lately."""
        return len(self._long_gone()) == sum(map(bool, self.table.seats))

    def enter(self, visitor: Visitor) -> None:
        """Let a visitor in. Someone whom a robot replaced gets their seat back."""
        table, seat = self.table, self.table.seat_of(visitor.token)
        if seat is None and table.is_practice:
            raise RefusedError("This is someone else's practice table.")
        alike = sum(table.seat_of(other.token) == seat for other in self.visitors)
        if alike >= self._settings.sockets_a_seat:
            raise RefusedError("Too many windows are open on this table.")
        if seat is not None and seat not in self._present() and seat == table.game.turn:
            self._restart_clock(_TURN)
        self.visitors.append(visitor)
        if seat is not None and table.person(seat).is_replaced:
            self._change(table.with_robot(seat, False))
        else:
            self._announce()

    def depart(self, visitor: Visitor) -> None:
        """Note that a socket has closed. The seat stays its owner's."""
        if visitor in self.visitors:
            self.visitors.remove(visitor)
            if (seat := self.table.seat_of(visitor.token)) is not None:
                self._restart_clock(seat)
            self._announce()

    def close(self) -> None:
        """Stop the robots, and send everyone away."""
        for pending in (self._robots, *self._clocks.values()):
            if pending:
                pending.cancel()
        for visitor in self.visitors:
            visitor.outbox.put_nowait(None)
        self.visitors.clear()

    async def serve(self, visitor: Visitor, message: Message) -> None:
        """Do what a visitor asks, or raise why not."""
        table, seat = self.table, self.table.seat_of(visitor.token)
        kind = field(message, "type", str)
        if visitor not in self.visitors:
            raise RefusedError("This table has closed.")
        if kind == "ping":
            visitor.tell({"type": "pong"})
        elif kind == "sit":
            self._sit(visitor, message)
        elif seat is None:
            raise RefusedError("Take a seat first.")
        elif kind in ("move", "why_not", "concede", "hint") and table.person(seat).is_waiting:
            raise RefusedError("A robot plays your seat until the next deal.")
        elif kind == "move":
            if field(message, "moves", int) == table.person(seat).moves:  # Else a double click.
                self._move(seat, field(message, "move", str))
        elif kind == "why_not":
            table.after_move(seat, field(message, "move", str))  # Only for its refusal.
        elif kind == "chat":
            text, least = words(message, "text", LONGEST_REMARK), table.person(seat).remarks
            if (number := field(message, "remarks", int, least)) >= least:
                self._change(table.after_remark(seat, text, number))
        elif kind == "start":
            if table.may_start(seat, self._overdue()) or table.game.is_over:
                self._change(table.after_dealing(seat))
            elif not table.has_started:  # Else a double click, or someone else was first.
                raise RefusedError("Only the host can start the game.")
        elif kind == "concede":
            self._change(table.after_conceding(seat, field(message, "on", bool, True)))
        elif kind == "leave":
            self._change(table.after_leaving(seat))
        elif kind == "replace":
            self._replace(field(message, "seat", int))
        elif kind == "see_cards":
            self._change(attrs.evolve(table, shows_cards=field(message, "on", bool)))
        elif kind == "hint" and table.is_practice:
            await self._hint(visitor, seat)
        else:
            raise RefusedError("This table takes no such message.")

    def _sit(self, visitor: Visitor, message: Message) -> None:
        seat, name = field(message, "seat", int), words(message, "name", LONGEST_NAME)
        if not self.table.may_sit(seat, visitor.token):
            raise RefusedError("That seat is not free.")
        token = visitor.token or new_token()  # A page brings its own, as an answer may be lost.
        table = self.table.after_sitting(seat, name, token)
        self._store.save(table)
        visitor.token = token
        visitor.tell({"type": "seated", "token": token})
        self._adopt(table)

    def _replace(self, seat: int) -> None:
        table, person = self.table, self.table.person(seat)
        if not table.may_replace(seat, self._overdue()):
            why = "is still here" if seat in self._present() else "keeps that seat for now"
            raise RefusedError(f"{person.name} {why}.")
        if table.has_started:
            self._change(table.with_robot(seat, True))
        else:
            self._change(table.after_leaving(seat, "Your seat was freed while you were away."))

    async def _hint(self, visitor: Visitor, seat: int) -> None:
        """Tell what a robot would do: one action, or every card of an exchange."""
        game = asked = self.table.game
        if game.turn != seat:
            raise RefusedError("It is not your turn.")
        actions = [await _choice(self._settings.robot, game, seat)]
        while game.phase == "exchanging":
            passed = len(sp.view(game, seat).passed) + 1
            if passed == game.rules.exchange_cards:
                break
            game = sp.apply(game, actions[-1])
            actions.append(await _choice(self._settings.robot, game, seat))
        if self.table.game is asked:
            visitor.tell({"type": "hint", "move": actions[0], "actions": actions})

    def _change(self, table: Table) -> None:
        self._store.save(table)
        self._adopt(table)

    def _move(self, seat: int, move: str) -> None:
        table = self.table.after_move(seat, move)
        self._store.add_move(table, seat, move)
        events = sp.events(self.table.game, table.game)
        pause = self._settings.pause / (3 if table.is_quick else 1)
        until = time.monotonic() + pause * max(_PAUSES.get(event.kind, 1.0) for event in events)
        self._robots_wait_until = max(self._robots_wait_until, until)
        self._adopt(table, events)

    def _adopt(self, table: Table, events: Sequence[sp.Event] = ()) -> None:
        turn = table.game.turn
        is_new_turn = table.game is not self.table.game
        if is_new_turn or (turn is not None and table.seats[turn] != self.table.seats[turn]):
            self._restart_clock(_TURN)
        self.table, self.touched = table, time.time()
        self._announce(events)

    def _restart_clock(self, clock: int) -> None:
        if clock in self._clocks:
            self._clocks[clock].cancel()
        wait = asyncio.get_running_loop().call_later
        self._clocks[clock] = wait(self._settings.patience_seconds, self._time_out, clock)

    def _time_out(self, clock: int) -> None:
        del self._clocks[clock]
        self._announce()

    def _present(self) -> list[int | None]:
        return [self.table.seat_of(visitor.token) for visitor in self.visitors]

    def _long_gone(self) -> set[int]:
        lately = {*self._present(), *self._clocks}
        return {seat for seat, person in enumerate(self.table.seats) if person} - lately

    def _overdue(self) -> set[int]:
        """The seats that the others have waited for long enough, be they away or idle."""
        turn = self.table.game.turn
        if turn is None or _TURN in self._clocks or self.table.is_robot(turn):
            return self._long_gone()
        return self._long_gone() | {turn}

    def _announce(self, events: Sequence[sp.Event] = ()) -> None:
        table, game = self.table, self.table.game
        present, overdue = self._present(), self._overdue()
        told = {
            "events": [event.to_dict() for event in events],
            "level": table.level or self._settings.level,
            "patience_seconds": self._settings.patience_seconds,
            "public_url": self._settings.public_url,
        }
        for visitor in self.visitors:
            visitor.tell(scene(table, visitor.token, present, overdue) | told)
        if table.shows_cards and game.phase == "bidding" and game.face_down[0] and not game.bids[0]:
            self._move(0, str(sp.LOOK))  # The learner has seen the cards, so cannot bid blind.
        if self._robot_on_turn() is not None and (self._robots is None or self._robots.done()):
            self._robots = asyncio.create_task(self._play_robots())

    def _robot_on_turn(self) -> int | None:
        """Robots wait while nobody is there to see them."""
        turn = self.table.game.turn
        return turn if turn is not None and self.visitors and self.table.is_robot(turn) else None

    async def _play_robots(self) -> None:
        while (seat := self._robot_on_turn()) is not None:
            game, robot = self.table.game, LEVELS.get(self.table.level or "", self._settings.robot)
            try:
                waiting = asyncio.sleep(self._robots_wait_until - time.monotonic())
                move, _ = await asyncio.gather(_choice(robot, game, seat), waiting)
                if self.table.game is game and self._robot_on_turn() == seat:
                    self._move(seat, move)
            except Exception:
                logging.getLogger(__name__).exception("A robot could not move, and will try again")
                await asyncio.sleep(self._settings.pause * 5)


async def _choice(robot: Bot, game: sp.Game, seat: int) -> str:
    return str(await asyncio.to_thread(robot, sp.view(game, seat), random.Random()))
