"""Who gets in. A foreign name is only ever a header, sent to the test's own server."""

import pytest

from tests.web.serving import enter
from tests.web.war import HEAD

UNDO = {"move": "undo"}


@pytest.fixture
def stranger(shared_server):
    with shared_server.client() as client:
        yield client


@pytest.fixture
def guest(stranger, shared_server):
    """With the cookie, as a browser that has opened the printed address."""
    enter(stranger, shared_server.first_line).raise_for_status()
    yield stranger
    assert stranger.get("/api/pulse").json()["pulse"] == HEAD


def test_nothing_is_served_without_the_token(stranger, shared_server):
    cookie = f"warledger-{shared_server.root.rpartition(':')[2]}=wrong"
    for path in ("/", "/map", "/units/7", "/api/status", "/api/pulse", "/openapi.json", "/nowhere"):
        for attempt in (
            {},
            {"params": {"token": ""}},
            {"params": {"token": "é"}},
            {"headers": {"Authorization": "Bearer wrong"}},
            {"headers": {"Cookie": cookie}},
        ):
            answer = stranger.get(path, **attempt)
            assert (answer.status_code, "Valdor" in answer.text) == (403, False)
    own = {"Origin": shared_server.root}
    assert stranger.post("/do/undo", headers=own).status_code == 403


def test_the_token_becomes_a_cookie_and_is_on_no_page(stranger, shared_server):
    answer = enter(stranger, shared_server.first_line)
    assert {"httponly", "samesite=strict"} <= set(answer.headers["set-cookie"].lower().split("; "))
    assert shared_server.token not in stranger.get("/").text
    assert "frame-ancestors 'none'" in answer.headers["content-security-policy"]
    assert "Valdor" in stranger.get("/").text


def test_a_foreign_host_is_refused_even_with_the_token(guest, shared_server):
    port = shared_server.root.rpartition(":")[2]
    own = {"Authorization": f"Bearer {shared_server.token}"}
    foreign = ("war.invalid", "localhost.war.invalid", "war.invalid@localhost", "192.0.2.7", "[")
    for host in (*(f"{name}:{port}" for name in foreign), "localhost:1"):
        answer = guest.get("/", headers=own | {"Host": host})
        assert (answer.status_code, "Valdor" in answer.text) == (400, False), host
    assert guest.get("/", headers=own | {"Host": f"localhost:{port}"}).is_success


def test_a_write_from_another_site_is_refused(guest):
    for origin in ("http://war.invalid", "http://127.0.0.1:1", "null", None):
        headers = {"Origin": origin} if origin else {}
        assert guest.post("/do/undo", headers=headers).status_code == 403
        assert guest.post("/api/head", json=UNDO, headers=headers).status_code == 403


def test_a_huge_write_is_refused(client):
    assert client.post("/do/undo", content=b"x" * (51 * 2**20 + 1)).status_code == 413


def test_on_a_network_its_name_and_any_bare_address_are_its_own(room, war):
    client = room(war, host="Study")
    for host, status in (("study", 200), ("192.0.2.7", 200), ("war.invalid", 400)):
        assert client.get("/api/pulse", headers={"Host": f"{host}:8765"}).status_code == status
