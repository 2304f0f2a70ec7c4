"""One WebSocket's life."""

import asyncio
import logging
import sqlite3
from contextlib import suppress
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from starlette.websockets import WebSocket, WebSocketDisconnect

import spadeslib as sp

from .hall import Hall
from .requests import Allowance, Message, RefusedError, field, parsed
from .rooms import Room, Visitor

# A browser reconnects after any close but this one.
TURNED_AWAY = 4000
_POLICY_VIOLATION = 1008


def is_same_origin(connection: HTTPConnection, hall: Hall) -> bool:
    """Whether the request is from this site's own pages. Only browsers send an origin."""
    origin = connection.headers.get("origin")
    if origin in (None, hall.settings.public_url):
        return True
    try:
        return urlsplit(origin).netloc == connection.headers.get("host")
    except ValueError:
        return False


async def table_socket(socket: WebSocket) -> None:
    """The first message holds the seat's token, if any, which keeps it out of URLs and logs."""
    hall: Hall = socket.state.hall
    if not is_same_origin(socket, hall):
        await socket.close(_POLICY_VIOLATION)
        return
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            hello = await asyncio.wait_for(_received(socket), hall.settings.hello_seconds)
            room = hall.rooms.get(socket.path_params["id"])
            if room is None:
                raise RefusedError("There is no such table. It may have expired.")
            visitor = Visitor(field(hello, "token", str, ""), hall.settings.unsent_messages)
            room.enter(visitor)
        except (RefusedError, TimeoutError) as error:
            is_refused = isinstance(error, RefusedError)
            await socket.close(TURNED_AWAY if is_refused else _POLICY_VIOLATION, str(error))
            return
        await _converse(socket, hall, room, visitor)


async def _converse(socket: WebSocket, hall: Hall, room: Room, visitor: Visitor) -> None:
    allowance = Allowance(hall.settings.messages_a_second, hall.settings.message_burst)
    sender = asyncio.create_task(_send_all(socket, visitor))
    try:
        while not sender.done():
            if not allowance.spend():
                sender.cancel()
                await socket.close(_POLICY_VIOLATION, "Too many messages.")
                return
            try:
                await room.serve(visitor, await _received(socket))
            except sp.IllegalActionError as error:
                text = sp.as_text(error, names=room.table.names)
                visitor.tell({"type": "refused", "message": text.partition("; they may play")[0]})
            except (RefusedError, sp.SpadesError) as error:
                visitor.tell({"type": "refused", "message": str(error)})
            except sqlite3.Error:
                logging.getLogger(__name__).exception("A change could not be stored")
                visitor.tell({"type": "refused", "message": "That could not be saved. Try again."})
    finally:
        sender.cancel()
        room.depart(visitor)


async def _received(socket: WebSocket) -> Message:
    frame = await socket.receive()
    if frame["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return parsed(frame.get("text"))


async def _send_all(socket: WebSocket, visitor: Visitor) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):
        while text := await visitor.outbox.get():
            await socket.send_text(text)
        await socket.close()
