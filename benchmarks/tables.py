"""100 practice tables at once on loopback, for 30 seconds: how soon each move is answered."""

import asyncio
import json
import random
import statistics
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from timing import machine
from websockets.asyncio.client import connect

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from helpers.server import Server

TABLES, SECONDS = 100, 30


async def player(server, table, waits):
    """Moves within a third of a second, as the quick robots beside it do."""
    async with connect(server.address(table), proxy=None) as socket:
        await socket.send(json.dumps({"token": table["token"]}))
        while True:
            scene = json.loads(await socket.recv())
            while legal := scene["view"]["legal_actions"]:
                await asyncio.sleep(random.uniform(0.1, 0.33))
                moves, start = scene["moves"], time.perf_counter()
                await socket.send(json.dumps({"type": "move", "move": legal[0], "moves": moves}))
                while scene["moves"] == moves:
                    scene = json.loads(await socket.recv())
                waits.append(1000 * (time.perf_counter() - start))


async def main(server):
    tables, waits = [server.open_table(practice=True, quick=True) for _ in range(TABLES)], []
    with suppress(TimeoutError):
        await asyncio.wait_for(asyncio.gather(*(player(server, t, waits) for t in tables)), SECONDS)
    cuts = statistics.quantiles(waits, n=100)
    print(f"{len(waits):,} people's moves: median {cuts[49]:.1f} ms, 99% within {cuts[98]:.1f} ms")


if __name__ == "__main__":
    print(machine())
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), pause=1) as running:
        asyncio.run(main(running))
