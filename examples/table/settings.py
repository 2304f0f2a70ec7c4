"""The server's settings and limits."""

import attrs

from spadeslib.bots import Bot, HeuristicBot


@attrs.frozen(kw_only=True)
class Settings:
    """README.md in this folder states the limits for users."""

    robot: Bot = attrs.field(factory=HeuristicBot)
    level: str = "heuristic"
    """That robot's name."""
    hosts: tuple[str, ...] = ("*",)
    public_url: str | None = None
    """The origin at which a proxy serves the table."""
    pause: float = 1.0
    """The seconds that a slow robot waits before it moves. A quick one waits a third as long."""

    message_bytes: int = 2_000
    messages_a_second: float = 10
    message_burst: int = 30
    tables: int = 500
    sockets_a_seat: int = 10
    """Spectators count as one more seat, so they cannot crowd a player out."""
    idle_seconds: float = 6 * 3600
    patience_seconds: float = 60
    """How long the others must wait for someone before they may go on without them."""
    hello_seconds: float = 10
    unsent_messages: int = 200
