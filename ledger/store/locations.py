"""Choosing the back end for a campaign's path or URL."""

import os
import re
from pathlib import Path

from ledger import store
from ledger.store.backend import Backend, Location
from ledger.store.sqlite import SQLite
from ledger.store.waiting import Stopping, never
from ledger.values.errors import Refused
from ledger.values.messages import say


def backend_at(location: Location, stopping: Stopping = never) -> Backend:
    text = os.fspath(location)
    scheme = re.match(r"([a-z][a-z0-9+]+)://", text, re.IGNORECASE)
    if scheme and scheme[1].lower() in ("postgres", "postgresql", "postgresql+psycopg"):
        # Its driver is an optional extra.
        return store.postgres.PostgreSQL(text, stopping)
    if text.startswith("sqlite:///"):
        return SQLite(Path(text.removeprefix("sqlite:///")), stopping)
    if scheme or not text or re.search(r"\bpassword=|:.*@", text[2:]):
        # It is not repeated here, since it may hold a password.
        raise Refused(say("A campaign is a file's path, or a URL that begins with postgresql://."))
    return SQLite(Path(text), stopping)
