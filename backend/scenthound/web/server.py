"""The application on a socket."""

import errno
import socket
from contextlib import closing

import uvicorn

from scenthound.config import ServerConfig
from scenthound.errors import InputError
from scenthound.web.app import create_app
from scenthound.web.services import Services


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError(f"Port {port} is in use. Choose another with --port.") from None
        raise InputError(f"Could not listen on {host}, port {port}: {error.strerror}") from None
    # Accepted sockets inherit this; without it each small answer waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class Server:
    """Takes its database and port at once, so that its address is known before it runs."""

    def __init__(self, config: ServerConfig) -> None:
        self.services = Services(config)
        try:
            self.services.prepare_owner()
            self.app = create_app(self.services)
            self._listener = _listen(config.host, config.port)
        except BaseException:
            self.services.close()
            raise
        self.port: int = self._listener.getsockname()[1]
        self.url = config.address(self.port)
        self._uvicorn = uvicorn.Server(
            uvicorn.Config(
                self.app,
                # Below this level uvicorn logs addresses, and a sign-in link is one.
                log_level="warning",
                access_log=False,
                server_header=False,
                ws="websockets-sansio",
                ws_max_size=4096,
                ws_per_message_deflate=False,
                timeout_graceful_shutdown=3,
                # Longer than clients and proxies keep a connection, or a request races its close.
                timeout_keep_alive=75,
            )
        )

    def run(self) -> None:
        with closing(self.services), self._listener:
            self._uvicorn.run([self._listener])

    def stop(self) -> None:
        self._uvicorn.should_exit = True
