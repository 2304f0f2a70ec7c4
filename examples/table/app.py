"""The routes."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles

import spadeslib as sp

from .hall import Hall
from .requests import RefusedError, parsed
from .settings import Settings
from .sockets import is_same_origin, table_socket
from .tables import UNPLAYED_MODES

_STATIC = Path(__file__).parent / "static"
_PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
}


def create_app(settings: Settings) -> Starlette:
    """The whole game as an ASGI application."""

    @asynccontextmanager
    async def lifespan(_app: Starlette) -> AsyncIterator[dict[str, Hall]]:
        hall = Hall(settings)
        tidying = asyncio.create_task(hall.keep_tidy())
        yield {"hall": hall}
        tidying.cancel()
        hall.close()

    routes = [
        Route("/", _page),
        Route("/t/{id}", _page),
        Route("/api/lobby", _lobby),
        Route("/api/tables", _open_table, methods=["POST"]),
        WebSocketRoute("/ws/{id}", table_socket),
        Mount("/static", StaticFiles(directory=_STATIC)),
    ]
    trusted = Middleware(TrustedHostMiddleware, allowed_hosts=list(settings.hosts))
    return Starlette(routes=routes, middleware=[trusted], lifespan=lifespan)


async def _page(_request: Request) -> Response:
    return FileResponse(_STATIC / "index.html", headers=_PAGE_HEADERS)


async def _lobby(request: Request) -> Response:
    modes = [mode for mode in sp.OPTIONS["mode"].choices if mode not in UNPLAYED_MODES]
    return JSONResponse(
        {
            "tables": request.state.hall.lobby(),
            "presets": {
                name: rules.mode for name, rules in sp.PRESETS.items() if rules.mode in modes
            },
            "modes": modes,
        }
    )


async def _open_table(request: Request) -> Response:
    hall: Hall = request.state.hall
    if not is_same_origin(request):
        return JSONResponse({"message": "Tables are opened from this site only."}, 403)
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > hall.settings.message_bytes:
            return JSONResponse({"message": "The request is too long."}, 413)
    try:
        return JSONResponse(hall.open_table(parsed(body)), 201)
    except (RefusedError, sp.SpadesError) as error:
        return JSONResponse({"message": str(error)}, 400)
