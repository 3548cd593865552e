"""Odd requests are refused, threads share nothing half made, and a fault says what was written."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from ledger.campaign import Campaign
from ledger.web import writes
from ledger.web.api import api
from ledger.web.places import route_modules
from tests.web.reading import text
from tests.web.serving import serving
from tests.web.table import Table

RACE = """
import sys, threading
from ledger import Campaign

sys.setswitchinterval(1e-6)
campaigns, start, found = [Campaign.open(sys.argv[1]) for _ in range(4)], threading.Barrier(4), []

def look(campaign):
    games = campaign._engine.games
    start.wait()
    kinds = sorted(each.kind for each in (*games.events, *games.commands))
    found.append((len(kinds), len(games.handlers[games.events.get("ArmyMoved")])))

threads = [threading.Thread(target=look, args=(each,)) for each in campaigns]
[each.start() for each in threads], [each.join() for each in threads]
start = threading.Barrier(1)
look(campaigns[0])
assert found == found[-1:] * 5, found
"""


def test_threads_that_load_the_games_at_once_all_find_them_whole(gm):
    subprocess.run([sys.executable, "-c", RACE, gm.location], check=True)


def test_a_server_that_starts_under_open_pages_answers_them_all(four_realms, tmp_path):
    Campaign.restore(four_realms, path := tmp_path / "realms.db")
    with Campaign.open(path) as campaign:
        tokens = [campaign.invite(name).remarks["token"] for name in ("Valdor", "Karsk")]
    asked = [(token, page) for page in ("/api/orders", "/orders", "/report") for token in tokens]
    with serving(path) as server, server.client() as client, ThreadPoolExecutor(6) as threads:
        answers = threads.map(
            lambda it: client.get(it[1], headers={"Authorization": f"Bearer {it[0]}"}), asked
        )
        assert [each.status_code for each in answers] == [200] * 6


@pytest.mark.parametrize("odd", ["9" * 5_000, "9" * 30, "\u0663", "\0"])
def test_no_odd_number_in_any_address_is_a_fault(client, odd):
    routes = [*api.routes, *(each for module in route_modules() for each in module.router.routes)]
    for route in (each for each in routes if "GET" in each.methods and "backup" not in each.path):
        dependants = (route.dependant, *route.dependant.dependencies)
        names = {each.alias for one in dependants for each in one.query_params}
        names -= set() if route.path == "/" else {"timeline", "at", "day", "as"}
        for name in names:
            assert client.get(re.sub("{.*}", "7", route.path), params={name: odd}).status_code < 500
        if "{" in route.path and odd != "\0":
            assert client.get(re.sub("{.*}", odd, route.path)).status_code < 500


def test_half_a_character_is_refused_wherever_it_is_sent(room, four_realms, tmp_path, gm):
    Campaign.restore(four_realms, gm.path.with_name("realms.db"))
    realms = type(gm)(gm.path.with_name("realms.db"))
    table = Table(realms, room(realms))
    player, entries = table.player("Karsk"), realms("verify")["entries"]
    for client, address, body in (
        (player, "orders", r'{"text": "hold \ud800"}'),
        (player, "orders", r'{"text": "# \ud800", "dry_run": true}'),
        (table.client, "commands", r'{"command": "orders submit", "fields": {"sheet": "\ud800"}}'),
        (table.client, "commands", r'{"command": "unit recruit", "fields": {"unit": "\ud800", "men": 1}}'),
        (table.client, "commands", r'{"command": "advance", "fields": {"\ud800": 1}}'),
        (table.client, "corrections", r'{"entry": 9, "changes": [["name", "\ud800"]]}'),
        (table.client, "merges", r'{"source": "\ud800"}'),
        (table.client, "head", r'{"move": "rewind", "point": "\ud800", "key": "k"}'),
    ):  # fmt: skip
        answer = client.post(f"/api/{address}", content=body, headers={"Content-Type": "application/json"})  # fmt: skip
        assert answer.status_code in (400, 404), body
    assert realms("verify")["entries"] == entries


@pytest.mark.parametrize(
    ("owner", "name", "said", "treasury"),
    [(Campaign, "execute", "Nothing was written.", 0), (writes, "news_of", "may have been written", 5)],
)  # fmt: skip
def test_a_fault_gets_a_page_that_says_whether_anything_was_written(
    room, gm, monkeypatch, caplog, owner, name, said, treasury
):
    gm("faction add Valdor")
    monkeypatch.setattr(owner, name, lambda *_, **__: 1 / 0)
    client = room(gm)
    client.event_hooks = {}
    answer = client.post("/do/faction/credit", data={"faction": "Valdor", "amount": 5})
    assert (answer.status_code, gm.treasury()) == (500, treasury)
    assert said in text(answer.text)
    assert "ZeroDivisionError" in caplog.text
    assert "ZeroDivisionError" not in answer.text
