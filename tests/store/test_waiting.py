"""Ctrl-C ends a wait for a lock."""

import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest

from tests.scheduler.test_ticking import DAILY
from tests.web.serving import serving

# The command, but with a wait that outlasts the test, and that says when it has begun.
ANNOUNCING = """
import signal, sys
from ledger.store import waiting
from ledger.values import limits

signal.signal(signal.SIGINT, signal.default_int_handler)
limits.LOCK_WAIT_SECONDS = 3600
require_time = waiting.require_time_to_wait

def announce(*arguments):
    print("waiting", file=sys.stderr, flush=True)
    require_time(*arguments)

waiting.require_time_to_wait = announce
from ledger.__main__ import main
main()
"""
PROGRAM = (sys.executable, "-c", ANNOUNCING)
PATIENCE = 60


def interrupt_when_waiting(process):
    assert "waiting\n" in process.stderr
    process.send_signal(signal.SIGINT)
    return process.wait(PATIENCE)


def interrupted(gm, line):
    words = [*PROGRAM, "--campaign", gm.location, *line.split()]
    with subprocess.Popen(words, stderr=subprocess.PIPE, text=True) as process:
        try:
            return interrupt_when_waiting(process)
        finally:
            process.kill()


@contextmanager
def write_lock(gm):
    with gm.open() as holder, holder._engine.log.writing():
        yield


@pytest.mark.parametrize(("line", "code"), [("faction add Valdor", 130), ("schedule run", 0)])
def test_a_writer_gives_up_at_once(either, line, code):
    either(DAILY)
    with write_lock(either):
        assert interrupted(either, line) == code
    assert either("verify")["entries"] == 2


@pytest.mark.parametrize(
    ("lock", "line"), [("BEGIN EXCLUSIVE", "status"), ("BEGIN", "faction add Valdor")]
)
def test_so_does_a_reader_and_a_commit_that_waits_for_one(gm, lock, line):
    with closing(sqlite3.connect(gm.location, isolation_level=None)) as other:
        other.execute(lock)
        other.execute("SELECT * FROM campaign").fetchall()
        assert interrupted(gm, line) == 130
    assert gm("verify")["entries"] == 1


def test_so_does_the_server(gm):
    with (
        write_lock(gm),
        ThreadPoolExecutor() as browser,
        serving(gm.path, program=PROGRAM) as server,
        server.client() as client,
    ):
        client.headers["Authorization"] = f"Bearer {server.first_line.partition('token=')[2]}"
        command = {"command": "faction add", "fields": {"name": "Valdor"}}
        answer = browser.submit(client.post, "/api/commands", json=command)
        assert interrupt_when_waiting(server.process) == 0
        assert "Nothing was written" in answer.result().json()["error"]
