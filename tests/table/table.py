"""A GM, three players and a pretended clock, around one war room."""

import random
import re
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cache
from itertools import count

import httpx

from ledger import Campaign
from ledger.web.app import war_room
from ledger.web.folder import Folder
from ledger.web.guard import Guard
from tests.table.pages import Form, Page
from tests.web.reading import text
from tests.web.serving import InProcess, require_no_fault

PLAYERS = ("Valdor", "Karsk", "Ilmar")
GM_TOKEN = "sesame"


@cache
def _app(use):
    return war_room(None, Guard(GM_TOKEN, "127.0.0.1", 8765))


# Each is called with every answer that anybody at a table is given.
WATCHERS = [require_no_fault]


@contextmanager
def served(location, portal, use):
    """Gives a client for any token."""
    app = _app(use)
    app.state.folder = folder = Folder(str(location))
    # The table plays the scheduler itself, when it chooses.
    folder.own.timekeeper.start = lambda *_, **__: None
    try:
        yield lambda token: httpx.Client(
            transport=InProcess(app, portal),
            base_url="http://127.0.0.1:8765",
            headers={"Authorization": f"Bearer {token}"},
            event_hooks={"response": WATCHERS},
            follow_redirects=True,
        )
    finally:
        portal.call(folder.close)


def _buttons_in(part):
    Page(part or "", inside=(form := Form("", "", None)))
    return form.buttons


@dataclass
class Step:
    """What was done, and what whoever did it was told."""

    words: list = field(default_factory=list)
    # The address and the button of the form that was accepted.
    action: str = ""
    button: str = ""
    answer: str = ""


class Table:
    def __init__(self, seed, campaign: Campaign, client_of):
        self.chance, self.campaign, self._client_of = random.Random(seed), campaign, client_of
        self.now = datetime(2030, 1, 1, 12, tzinfo=UTC)
        self.gm, self.tokens = client_of(GM_TOKEN), {}
        # By player and turn, each sheet whose sending was acknowledged.
        self.sent = {}
        self.steps, self.next_move = [], None
        self._names = count(1)

    @property
    def step(self):
        return self.steps[-1]

    def new_name(self):
        return f"Name {next(self._names)}"

    def year(self):
        return self.campaign.world().year

    def player(self, faction):
        return self._client_of(self.tokens[faction])

    def page(self, address, client=None):
        return Page((client or self.gm).get(address).text)

    def _post(self, client, form, button, address=None, **more):
        address = address or (button and button.action) or form.action
        sent = form.data(button) | more
        return client.post(address, data=sent, headers={"Accept": "application/json"}).json()

    def press(self, form, button=None, client=None):
        """Look at its preview, press a button, and settle whatever it then asks about."""
        client = client or self.gm
        real = [each for each in form.buttons if each.name != "dry_run"]
        button = button or (self.chance.choice(real) if real else None)
        typed = {
            box.name: box.value
            for box in form.boxes
            if box.is_sent and box.value and box.kind != "hidden"
        }
        self.step.words.append(f"{form.action} {typed}")
        if form.previews_at or len(real) < len(form.buttons):
            preview = self._post(client, form, None, form.previews_at, dry_run="yes")
            button = self.chance.choice([button, *_buttons_in(preview.get("html"))])
        for _ in range(3):
            answer = self._post(client, form, button)
            self.step.words.append(f"[{button and button.label.strip()}] {answer.get('error', '')}")
            if not (answer.get("error") and answer.get("part")):
                break
            button = self.chance.choice(_buttons_in(answer["html"]) or [button])
            if conflicts := form.box("drop_conflicts"):
                conflicts.ticked = True
        if answer.get("error"):
            return False
        shown = client.get(answer["goto"]).text if "goto" in answer else answer.get("html") or ""
        self.step.action, self.step.answer = form.action, text(shown)
        self.step.button = (button and button.name) or ""
        if link := re.search(r'id="invitation"[^>]* value="[^"]*=([\w-]+)"', shown):
            self.tokens[form.box("faction").value] = link[1]
        return True

    def seat_everyone(self):
        """A player whose link has ended asks for another."""
        for faction in PLAYERS:
            if not self.campaign.seat_of(self.tokens.get(faction, "")):
                self.tokens.pop(faction, None)
                if faction in self.campaign.faction_names().values():
                    self.tokens[faction] = self.campaign.invite(faction).remarks["token"]

    def seated(self):
        return [faction for faction in PLAYERS if faction in self.tokens]
