"""The routes."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, HTMLResponse, JSONResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles

import spadeslib as sp

from .hall import Hall
from .menu import menu
from .requests import RefusedError, parsed
from .settings import Settings
from .sockets import is_same_origin, table_socket
from .store import Store

_STATIC = Path(__file__).parent / "static"
# A browser asks again each time, so that an upgrade cannot mix old files with new.
_NO_CACHE = {"Cache-Control": "no-cache"}
_PAGE_HEADERS = _NO_CACHE | {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
}


class _Files(StaticFiles):
    async def get_response(self, path: str, scope: Any) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(_NO_CACHE)
        return response


def create_app(settings: Settings, store: Store) -> Starlette:
    """The whole game as an ASGI application."""
    # Windows can register other types for these, and a browser then refuses the files.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")

    @asynccontextmanager
    async def lifespan(_app: Starlette) -> AsyncIterator[dict[str, Hall]]:
        hall = Hall(settings, store)
        tidying = asyncio.create_task(hall.keep_tidy())
        yield {"hall": hall}
        tidying.cancel()
        hall.close()

    routes = [
        Route("/", _page),
        Route("/t/{id}", _page),
        Route("/api/lobby", _lobby),
        Route("/api/tables", _open_table, methods=["POST"]),
        Route("/api/tables/{id}/rules", _rules),
        WebSocketRoute("/ws/{id}", table_socket),
        Mount("/static", _Files(directory=_STATIC)),
    ]
    trusted = Middleware(TrustedHostMiddleware, allowed_hosts=list(settings.hosts))
    return Starlette(routes=routes, middleware=[trusted], lifespan=lifespan)


async def _page(_request: Request) -> Response:
    return FileResponse(_STATIC / "index.html", headers=_PAGE_HEADERS)


async def _rules(request: Request) -> Response:
    if (room := request.state.hall.rooms.get(request.path_params["id"])) is None:
        return Response(status_code=404)
    return HTMLResponse(MarkdownIt().render(room.table.game.rules.describe()), headers=_NO_CACHE)


async def _lobby(request: Request) -> Response:
    hall: Hall = request.state.hall
    pairs = (pair.partition(":") for pair in request.headers.get("x-seats", "").split())
    tokens = {table_id: token for table_id, _, token in pairs}
    # A browser forgets its token for these, so a table that cannot be read is not among them.
    expired = [table_id for table_id in tokens if not hall.store.has(table_id)]
    lists = {"tables": hall.lobby(), "yours": hall.games_of(tokens), "expired": expired}
    return JSONResponse(lists | menu(hall.settings.level), headers={"Cache-Control": "no-store"})


async def _open_table(request: Request) -> Response:
    hall: Hall = request.state.hall
    if not is_same_origin(request, hall):
        return JSONResponse({"message": "Tables are opened from this site only."}, 403)
    body = b""
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > hall.settings.message_bytes:
                return JSONResponse({"message": "The request is too long."}, 413)
        return JSONResponse(hall.open_table(parsed(body)), 201)
    except (RefusedError, sp.SpadesError, ClientDisconnect) as error:
        return JSONResponse({"message": str(error)}, 400)
