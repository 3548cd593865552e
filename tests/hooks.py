"""A stand-in for Discord."""

import email
import json
import os
import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

SECRET = "s3cret-token"


@pytest.fixture
def hook(monkeypatch):
    """A webhook on loopback. It gives the statuses in `answers`, each perhaps with a body, then 204."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            sent, kind = (
                self.rfile.read(int(self.headers["Content-Length"])),
                self.headers["Content-Type"],
            )
            if kind.startswith("multipart"):
                form = email.message_from_bytes(f"Content-Type: {kind}\n\n".encode() + sent)
                sent, picture = (part.get_payload(decode=True) for part in form.get_payload())
                server.posts.append(json.loads(sent) | {"picture": picture})
            else:
                server.posts.append(json.loads(sent))
            status = server.answers.pop(0) if server.answers else 204
            server.paths.append(self.path)
            if status is None:
                return
            status, body = status if isinstance(status, tuple) else (status, None)
            self.send_response(status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()
            if status == 429 and not body:
                # Only from version 8 on is it in seconds.
                in_milliseconds = self.path.startswith(("/api/webhooks", "/api/v6"))
                body = {"retry_after": 2500 if in_milliseconds else 2.5}
            if body:
                self.wfile.write(json.dumps(body).encode())

        def do_GET(self):
            self.send_response(200)
            self.end_headers()

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.posts, server.paths, server.answers = [], [], []
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.setenv("WAR_HOOK", f"http://127.0.0.1:{server.server_port}/{SECRET}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
        server.shutdown()


@pytest.fixture
def pasted_hook(hook, monkeypatch):
    """The stand-in's address, which now counts as Discord's own. No other address does."""
    address = os.environ["WAR_HOOK"]
    monkeypatch.setattr("ledger.scheduler.host.DISCORD", re.compile(re.escape(address)))
    return address
