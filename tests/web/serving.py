"""A real `serve` process, on loopback."""

import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass

import httpx

PATIENCE = 30


@dataclass
class Server:
    process: subprocess.Popen
    first_line: str

    @property
    def root(self):
        return self.first_line.partition("/?")[0]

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
