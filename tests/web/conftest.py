import re
import shutil
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import httpx
import pytest
from anyio.from_thread import start_blocking_portal
from playwright.sync_api import expect, sync_playwright

from ledger import Campaign
from ledger.web.app import war_room
from ledger.web.folder import Folder
from ledger.web.guard import Guard
from scripts.chromium import NO_CHROMIUM, find_chromium
from tests.gm import GM
from tests.web.serving import (
    PATIENCE,
    InProcess,
    open_link,
    require_no_fault,
    serving,
    serving_here,
)
from tests.web.table import REALMS, Table
from tests.web.war import MEADOW, SCRIPT


@pytest.fixture(scope="session")
def fought(blank_campaign, tmp_path_factory):
    """Only to be read. `war` is a test's own copy."""
    folder = tmp_path_factory.mktemp("war")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setenv("WARLEDGER_AUTHOR", "Quillon")
        Path("meadow.txt").write_text(MEADOW, encoding="utf-8")
        gm = GM(shutil.copyfile(blank_campaign, folder / "war.db"))
        gm.play(SCRIPT)
    return gm


@pytest.fixture(scope="session")
def ids(fought):
    with fought.open() as campaign:
        status = campaign.status()
        return {
            each.name: each.id for each in (*status.factions, *status.units, *campaign.battles())
        }


@pytest.fixture
def war(fought, tmp_path):
    return GM(shutil.copyfile(fought.path, tmp_path / "war.db"))


@cache
def _app_at(host):
    """Building one takes longer than most tests, so each brings only its own folder."""
    return war_room(None, Guard("sesame", host, 8765))


@pytest.fixture
def room():
    """Gives a client, with the token, of any campaign's war room. No socket is opened."""
    with ExitStack() as stack:

        def client_of(gm, host="127.0.0.1"):
            portal, folder = (
                stack.enter_context(start_blocking_portal()),
                Folder(gm.location),
            )
            stack.callback(portal.call, folder.close)
            app = _app_at(host)
            app.state.folder = folder
            return httpx.Client(
                transport=InProcess(app, portal),
                base_url="http://127.0.0.1:8765",
                headers={"Authorization": "Bearer sesame"},
                event_hooks={"response": [require_no_fault]},
                follow_redirects=True,
            )

        yield client_of


@pytest.fixture
def client(room, war):
    return room(war)


@pytest.fixture(scope="package")
def shared_server(fought, tmp_path_factory):
    """For tests that write nothing."""
    with serving(
        shutil.copyfile(fought.path, tmp_path_factory.mktemp("served") / "war.db")
    ) as server:
        yield server


@pytest.fixture(scope="package")
def browser(request):
    if not (chromium := find_chromium()):
        give_up = pytest.fail if request.config.getoption("--require-browser") else pytest.skip
        give_up(NO_CHROMIUM)
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def errors():
    """What the browser complained of. A test that expects a complaint takes it out."""
    return []


@pytest.fixture
def visit(browser, errors):
    """Opens a server's printed address, and afterwards checks what the page did."""
    roots, asked = [], []
    with browser.new_context(viewport={"width": 1200, "height": 900}) as context:
        context.on("console", lambda said: said.type == "error" and errors.append(said.text))
        context.on("weberror", lambda thrown: errors.append(str(thrown.error)))
        context.on("request", lambda request: asked.append(request.url))

        def opened(server):
            roots.append(f"{server.root}/")
            page = context.new_page()
            open_link(page, server.first_line)
            return page

        yield opened
    # A refusal is an answer like any other, though the browser notes its status.
    assert [each for each in errors if not re.search("status of (400|404|409)", each)] == []
    assert [address for address in asked if not address.startswith(tuple(roots))] == []


@pytest.fixture
def page(visit, shared_server):
    return visit(shared_server)


@pytest.fixture
def any_war(fought, new_location, tmp_path):
    """A test's own copy of the war, once on each database."""
    location = new_location()
    Campaign.restore(fought.path, location)
    return GM(location)


@pytest.fixture
def open_room(visit):
    """Serves a GM's campaign, and gives a browser's page on it, at any address."""
    with ExitStack() as stack:

        def opened(gm, path=None):
            server = stack.enter_context(serving_here(gm.location))
            page = visit(server)
            if path:
                page.goto(server.root + path)
            # Closed first, so that it does not complain of a server that has gone.
            stack.callback(page.close)
            return page

        yield opened


@pytest.fixture(scope="session")
def four_realms(tmp_path_factory):
    gm = GM(tmp_path_factory.mktemp("realms") / "realms.db")
    gm("init --start 1203-01-01 --seed four-realms")
    gm("import", REALMS / "scenario.toml")
    return gm.path


@pytest.fixture
def realms(four_realms, new_location):
    """A test's own copy, once on each database."""
    location = new_location()
    Campaign.restore(four_realms, location)
    return GM(location)


@pytest.fixture
def table(room, realms):
    return Table(realms, room(realms))
