"""A real server on loopback: a `serve` process, or a thread of this one."""

import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass

import httpx
import uvicorn

from ledger.web.app import war_room
from ledger.web.folder import Folder
from ledger.web.guard import Guard

PATIENCE = 30


@dataclass
class Server:
    process: subprocess.Popen | None
    first_line: str

    @property
    def root(self):
        return self.first_line.rpartition("/")[0]

    @property
    def token(self):
        return self.first_line.rpartition("=")[2]

    def client(self):
        return httpx.Client(base_url=self.root, trust_env=False, timeout=PATIENCE)


@contextmanager
def serving(campaign, *flags, program=(sys.executable, "-m", "ledger")):
    words = [*program, "--campaign", str(campaign), "serve", "--port", "0", *flags]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(words, **pipes) as process:
        try:
            first_line = process.stdout.readline().strip()
            assert first_line, process.stderr.read()
            yield Server(process, first_line)
        finally:
            process.kill()


@contextmanager
def serving_here(location):
    """It saves a test the start of a process."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        port = listener.getsockname()[1]
        app = war_room(Folder(str(location)), Guard("sesame", "127.0.0.1", port))
        server = uvicorn.Server(uvicorn.Config(app, log_config=None, ws="none"))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield Server(None, f"http://127.0.0.1:{port}/enter#token=sesame")
        finally:
            server.should_exit = True
            thread.join()


def eventually(attempt):
    for _ in range(PATIENCE * 10):
        try:
            if found := attempt():
                return found
        except (OSError, httpx.TransportError):
            pass
        time.sleep(0.1)
    raise AssertionError("it never came to pass")


class InProcess(httpx.BaseTransport):
    """Every request runs on one thread, as in the server."""

    def __init__(self, app, portal):
        self._transport, self._portal = httpx.ASGITransport(app), portal

    async def _answer(self, request):
        answer = await self._transport.handle_async_request(request)
        return httpx.Response(
            answer.status_code, headers=answer.headers, content=await answer.aread()
        )

    def handle_request(self, request):
        return self._portal.call(self._answer, request)


def enter(client, link):
    """Do as the page does that a link opens. Returns the door's answer, which sets the cookie."""
    address, _, token = link.partition("#token=")
    assert "<script>" in client.get(address).text
    return client.post(address, headers={"Authorization": f"Bearer {token}"})


def open_link(page, link):
    page.goto(link)
    page.wait_for_url(lambda address: "/enter" not in address)


def require_no_fault(answer):
    """The server shows a page for it, and logs the traceback."""
    assert answer.status_code != 500, f"{answer.request.url} ended in a fault"


def as_a_player(page, link):
    # Left first, or the GM's page would ask for something with no cookie.
    page.goto("about:blank")
    page.context.clear_cookies()
    open_link(page, link)
