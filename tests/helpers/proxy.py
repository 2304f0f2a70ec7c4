"""A TLS proxy on loopback, in front of a port on loopback."""

import asyncio
import ssl
import subprocess
import threading
from contextlib import suppress


class Proxy:
    """Set ``target`` to the port behind it. Browsers resolve its host to loopback themselves."""

    def __init__(self, folder):
        key, certificate = folder / "key.pem", folder / "certificate.pem"
        request = "openssl req -x509 -nodes -newkey rsa:2048 -subj /CN=spades.localhost"
        command = [*request.split(), "-keyout", key, "-out", certificate]
        subprocess.run(command, check=True, capture_output=True)
        self.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.tls.load_cert_chain(certificate, key)
        self.target, self.writers = None, []

    def __enter__(self):
        ready = threading.Event()
        self.thread = threading.Thread(target=asyncio.run, args=[self.serve(ready)], daemon=True)
        self.thread.start()
        assert ready.wait(30)
        return self

    def __exit__(self, *_error):
        self.cut()
        self.loop.call_soon_threadsafe(self.stopped.set)
        self.thread.join()

    def cut(self):
        """Drop every connection, and each new one until ``target`` is set again."""
        self.target = None
        for writer in list(self.writers):
            self.loop.call_soon_threadsafe(writer.transport.abort)

    def stall(self, is_stalled=True):
        """Hold back all data, and close nothing."""
        self.loop.call_soon_threadsafe(self.flowing.clear if is_stalled else self.flowing.set)

    async def serve(self, ready):
        self.loop, self.stopped = asyncio.get_running_loop(), asyncio.Event()
        self.flowing = asyncio.Event()
        self.flowing.set()
        server = await asyncio.start_server(self.relay, "127.0.0.1", 0, ssl=self.tls)
        self.url = f"https://spades.localhost:{server.sockets[0].getsockname()[1]}"
        ready.set()
        await self.stopped.wait()
        server.close()

    async def relay(self, reader, writer):
        if self.target is None:
            writer.transport.abort()
            return
        back_reader, back_writer = await asyncio.open_connection("127.0.0.1", self.target)
        await asyncio.gather(self.copy(reader, back_writer), self.copy(back_reader, writer))

    async def copy(self, reader, writer):
        self.writers.append(writer)
        with suppress(OSError):
            while data := await reader.read(65536):
                await self.flowing.wait()
                writer.write(data)
        self.writers.remove(writer)
        writer.transport.abort()
