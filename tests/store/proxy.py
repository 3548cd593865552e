"""A TCP proxy on loopback, before the tests' own PostgreSQL server, that can lose things."""

import select
import socket
import threading
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit

COMMIT = b"COMMIT\0"


class _Relay(BaseRequestHandler):
    def handle(self):
        proxy, client = self.server, self.request
        if proxy.is_down:
            return
        with suppress(OSError), socket.create_connection(proxy.target) as server:
            for end in (client, server):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while not proxy.is_down:
                for source in select.select([client, server], [], [], 0.05)[0]:
                    if not (data := source.recv(65536)):
                        return
                    if source is client and proxy.loss and proxy.trigger in data:
                        self._lose(data, server)
                        return
                    (server if source is client else client).sendall(data)

    def _lose(self, data, server):
        proxy = self.server
        loss, proxy.loss = proxy.loss, None
        if loss == "nothing, but late":
            self.request.shutdown(socket.SHUT_RDWR)
            # Long enough for the client to ask while the transaction is still open.
            threading.Event().wait(0.7)
        if loss != "the request":
            server.sendall(data)
            server.recv(65536)
        proxy.is_down = proxy.then_goes_down
        proxy.losses += 1


class Proxy(ThreadingTCPServer):
    def __init__(self, url):
        super().__init__(("127.0.0.1", 0), _Relay)
        parts = urlsplit(url)
        self.target = (parts.hostname, parts.port)
        self.is_down, self.loss, self.losses = False, None, 0
        threading.Thread(target=self.serve_forever, args=(0.01,)).start()

    def through(self, url):
        return url.replace(f":{self.target[1]}/", f":{self.server_address[1]}/")

    def lose(self, loss, *, of=COMMIT, then_go_down=False):
        """Cut the connection at the next such message: "the reply", "the request" or "nothing, but late"."""
        self.loss, self.trigger, self.then_goes_down = loss, of, then_go_down

    def server_close(self):
        self.is_down = True
        self.shutdown()
        super().server_close()
