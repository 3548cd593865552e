"""Starting a campaign."""

import secrets
from contextlib import closing
from typing import Annotated, Unpack

from ledger.engine.engine import Engine
from ledger.engine.receipts import How, Receipt
from ledger.locales import LanguageCode
from ledger.rules.fields import added
from ledger.rules.internal_commands import StartCampaign
from ledger.rules.rulebook import Rulebook
from ledger.store.backend import Backend
from ledger.store.opening import creating_log, open_log
from ledger.values.calendar import Calendar
from ledger.values.dice import seed_hash
from ledger.values.errors import LedgerError
from ledger.values.model import Model
from ledger.values.names import Name, Note
from ledger.values.settings import NEWEST_EDITION


class Opening(Model):
    start: str
    name: Name
    seed: Note | None
    calendar: Calendar
    language: Annotated[LanguageCode | None, added("Its language.")] = None


def found(
    backend: Backend, games: Rulebook, opening: Opening, author: str | None, **how: Unpack[How]
) -> Receipt:
    if how.get("key") and (receipt := _founded_before(backend, games, opening, author, how)):
        return receipt
    seed = opening.seed or secrets.token_hex(16)
    command = StartCampaign(
        name=opening.name,
        start=opening.calendar.text(opening.calendar.parse(opening.start)),
        calendar=opening.calendar,
        seed_hash=seed_hash(seed),
        edition=NEWEST_EDITION,
        language=opening.language,
    )
    with creating_log(backend, seed, keep=not how.get("dry_run")) as log:
        return Engine(log, games, author=author).start(command, opening, **how)


def _founded_before(
    backend: Backend, games: Rulebook, opening: Opening, author: str | None, how: How
) -> Receipt | None:
    try:
        log = open_log(backend)
    except LedgerError:
        return None
    with closing(log.database):
        return Engine(log, games, author=author).answer_again(opening, **how)
