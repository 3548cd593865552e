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
from ledger.web.guard import Guard
from ledger.web.served import ServedCampaign

PATIENCE = 30


@dataclass
class Server:
    process: subprocess.Popen | None
    first_line: str

    @property
    def root(self):
        return self.first_line.rpartition("/")[0]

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
        app = war_room(ServedCampaign(str(location)), Guard("sesame", "127.0.0.1", port))
        server = uvicorn.Server(uvicorn.Config(app, log_config=None, ws="none"))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield Server(None, f"http://127.0.0.1:{port}/?token=sesame")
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
