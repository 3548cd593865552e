"""Behind a real reverse proxy that ends TLS, and with two servers on one database."""

import os
import shutil
import socket
import ssl
import subprocess
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest

from ledger import Campaign
from tests.gm import GM
from tests.web.serving import enter, eventually, serving
from tests.web.table import sheet_of

GM_TOKEN = "a-token-that-lasts-and-lasts"
AS_GM = {"Authorization": f"Bearer {GM_TOKEN}"}
CADDYFILE = """{{
    admin off
    skip_install_trust
    auto_https disable_redirects
    storage file_system {folder}
}}
https://localhost:{outer} {{
    bind 127.0.0.1
    tls internal
    reverse_proxy 127.0.0.1:{inner}
}}
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def caddy(outer, inner):
    """Gives a client that trusts the proxy's own authority, and no other."""
    folder = Path("caddy").absolute()
    Path("Caddyfile").write_text(CADDYFILE.format(folder=folder, outer=outer, inner=inner))
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    run = ["caddy", "run", "--config", "Caddyfile"]
    with (
        Path("caddy.log").open("wb") as log,
        subprocess.Popen(run, stderr=log, env=os.environ | homes) as proxy,
    ):
        try:
            root = folder / "pki/authorities/local/root.crt"
            trust = eventually(lambda: ssl.create_default_context(cafile=root))
            with httpx.Client(base_url=f"https://localhost:{outer}", verify=trust) as client:
                eventually(lambda: client.get("/").status_code == 403)
                yield client
        finally:
            proxy.terminate()


def test_a_game_is_played_behind_caddy(war, monkeypatch, request):
    if not shutil.which("caddy"):
        give_up = pytest.fail if request.config.getoption("--require-browser") else pytest.skip
        give_up("no Caddy: install Debian's package caddy")
    monkeypatch.setenv("WARLEDGER_GM_TOKEN", GM_TOKEN)
    outer = free_port()
    inner, site = free_port(), f"https://localhost:{outer}"
    flags = ("--port", str(inner), "--public-url", site)
    with serving(war.path, *flags) as server, caddy(outer, inner) as client:
        assert server.first_line == f"{site}/"
        made = client.post("/do/players/invite", data={"faction": "Valdor"}, headers=AS_GM).text
        assert f'value="{site}/enter#token=' in made
        door = enter(client, link := war("players invite Valdor --public-url", site)["link"])
        assert door.json() == {"goto": "/"}
        assert {"secure", "httponly"} <= set(door.headers["set-cookie"].lower().split("; "))
        sheet = {"sheet": "repair Pikes", "act": "sent", "turn": 1203}
        for origin, status in (("https://elsewhere.invalid", 403), (site, 303)):
            assert (
                client.post("/orders", data=sheet, headers={"Origin": origin}).status_code == status
            )
        server.process.kill()
        server.process.wait()
        as_player = {"Authorization": f"Bearer {link.rpartition('=')[2]}"}
        for down in (client.get(link), client.post(link, headers=as_player), client.get("/orders")):
            assert down.status_code == 502
    assert war("turn status")["submitted"] == ["Valdor"]
    logged = Path("caddy.log").read_text(encoding="utf-8")
    assert ('"uri":"/enter"' in logged, link.rpartition("=")[2] in logged) == (True, False)


def test_a_weak_token_and_a_url_with_a_path_are_refused(war, monkeypatch):
    assert "no path" in war.is_refused("serve --port 0 --public-url https://example.org/war")
    monkeypatch.setenv("WARLEDGER_GM_TOKEN", "hunter2")
    assert "at least 16" in war.is_refused("serve --port 0")


def test_two_servers_share_a_campaign_and_its_schedule(four_realms, postgres, monkeypatch):
    Campaign.restore(four_realms, location := postgres())
    realms = GM(location)
    monkeypatch.setenv("WARLEDGER_GM_TOKEN", GM_TOKEN)
    player = {"Authorization": f"Bearer {realms('players invite Karsk')['token']}"}
    realms("schedule add daily --every 1000w --since 2000-01-01T00:00 --days 1 --publish")
    with (
        serving(realms.location, "--schedules") as one,
        serving(realms.location, "--schedules") as other,
    ):
        status = f"{other.root}/api/status"
        eventually(lambda: httpx.get(status, headers=player).json()["date"] == "1203-01-02")
        httpx.post(f"{one.root}/api/orders", json={"text": sheet_of("Karsk")}, headers=player)
        assert httpx.get(f"{other.root}/api/orders", headers=player).json()["state"] == "sent"
        httpx.post(f"{one.root}/do/players/revoke", data={"faction": "Karsk"}, headers=AS_GM)
        assert httpx.get(status, headers=player).status_code == 403
    assert realms.date() == "1203-01-02"
