"""The `serve` command."""

import json
import re
import signal
from pathlib import Path

from tests.web.serving import PATIENCE, enter, eventually, serving

ADDRESS = r"http://127\.0\.0\.1:\d+/enter#token=([\w-]{32})"


def test_the_first_line_is_a_fresh_address_and_ctrl_c_ends_it(war, shared_server):
    with serving(war.path) as server, server.client() as client:
        token = re.fullmatch(ADDRESS, server.first_line)[1]
        assert token not in shared_server.first_line
        enter(client, server.first_line)
        assert "Pikes" in client.get("/").text
        server.process.send_signal(signal.SIGINT)
        out, err = server.process.communicate(timeout=PATIENCE)
    assert (server.process.returncode, out) == (0, "")
    assert token not in err
    assert "Traceback" not in err


def test_json_is_one_document_and_a_signal_at_once_ends_it(war):
    with serving(war.path, "--json") as server:
        server.process.terminate()
        out, _ = server.process.communicate(timeout=PATIENCE)
    assert re.fullmatch(ADDRESS, json.loads(server.first_line)["address"])
    assert (server.process.returncode, out) == (0, "")


def test_a_port_in_use_is_refused(war, shared_server):
    outcome = war.tries("serve --json --port", shared_server.root.rpartition(":")[2])
    assert outcome.code == 1
    assert "Try another --port" in json.loads(outcome.out)["error"]


def test_a_missing_timeline_or_a_file_of_another_kind_is_refused_before_listening(war):
    assert "no timeline" in war.is_refused("--timeline nowhere serve --port 0")
    war.path.write_text("no campaign" * 100)
    outcome = war.tries("serve --port 0")
    assert (outcome.code, outcome.out) == (1, "")


def test_open_hands_the_address_to_the_browser(war, monkeypatch):
    browser = Path("browser").absolute()
    browser.write_text('#!/bin/sh\necho "$1" > opening && mv opening opened\n')
    browser.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(browser))
    with serving(war.path, "--open") as server:
        assert eventually(lambda: Path("opened").read_text()).strip() == server.first_line
