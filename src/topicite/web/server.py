"""Listening on a port."""

import errno
import secrets
import socket
import threading

import uvicorn

from topicite.errors import InputError
from topicite.web.app import create_app
from topicite.web.guard import is_loopback
from topicite.web.workspace import Workspace

DEFAULT_PORT = 8765
_PORTS_TRIED = 20


class Server:
    """Takes its port at once, so that `url` can be opened while `run` is starting."""

    def __init__(self, workspace: Workspace, host: str, port: int | None, token: str | None = None) -> None:
        self._workspace = workspace
        self._socket = _listen(host, port)
        address, port = self._socket.getsockname()[:2]
        self.token = token or (None if is_loopback(address) else secrets.token_urlsafe(24))
        name = socket.gethostname() if address in ("0.0.0.0", "::") else address
        self.url = f"http://{f'[{name}]' if ':' in name else name}:{port}/"
        config = uvicorn.Config(
            create_app(workspace, self.token),
            log_level="warning",
            lifespan="off",
            ws="none",
            timeout_graceful_shutdown=2,
        )
        self._uvicorn = uvicorn.Server(config)

    def run(self) -> None:
        threading.Thread(target=self._workspace.warm_up, daemon=True).start()
        try:
            self._uvicorn.run([self._socket])
        finally:
            if self._workspace.build:
                self._workspace.build.stop()

    def stop(self) -> None:
        self._uvicorn.should_exit = True


def _listen(host: str, port: int | None) -> socket.socket:
    """The usual port if it is free, as a browser keeps the user's work by port."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    *earlier, last = range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TRIED) if port is None else [port]
    for number in (*earlier, last):
        try:
            listener = socket.create_server((host, number), family=family)
            break
        except OSError as error:
            if error.errno != errno.EADDRINUSE or number == last:
                raise InputError(
                    f"Cannot listen on {host}:{number} ({error.strerror}). Change --host or --port."
                ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each small answer waits 40 ms
    return listener
