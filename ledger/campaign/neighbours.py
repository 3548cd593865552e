"""Campaigns that share a folder: a look at one that changes nothing, and setting a copy apart."""

from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from ledger.campaign import Campaign
from ledger.campaign.games import installed_games
from ledger.engine import links
from ledger.engine.engine import Engine
from ledger.engine.reading import LogReader
from ledger.engine.records import LINKS, Copied
from ledger.store.locations import backend_at
from ledger.store.opening import log_as_it_is
from ledger.store.sqlite import SQLite
from ledger.store.sqlite_files import state_of
from ledger.values.errors import LedgerError
from ledger.values.recent import Recent
from ledger.values.release import FORMAT

_GLANCES = Recent(256)


@dataclass(frozen=True, kw_only=True)
class Glance:
    name: str
    # The hash of its first entry, which its copies share.
    origin: str
    last_written: str
    is_outdated: bool
    # The hashes of the tokens that it gave out, whether or not they still work.
    links: frozenset[str]


def file_of(location: str) -> Path | None:
    backend = backend_at(location)
    return backend.path if isinstance(backend, SQLite) else None


def _read(path: Path) -> Glance:
    with log_as_it_is(SQLite(path)) as log:
        cover = log.cover()
        return Glance(
            name=LogReader(log, installed_games()).start.name,
            origin=log.entry(1).hash,
            last_written=log.entry(cover.last_entry).recorded_at,
            is_outdated=cover.format < FORMAT,
            links=links.given_out_by(log),
        )


def glance_at(path: Path) -> Glance | None:
    """It migrates nothing. None for a file that is no campaign which this release can read."""
    if not (state := state_of(path)):
        return None
    try:
        return _read(path) if state.is_recent else _GLANCES.get((path, state), lambda: _read(path))
    except LedgerError:
        return None


def set_apart(copy: Path) -> None:
    """Leave the players, the clock and the webhook to the campaign that it is a copy of."""
    engine = Engine.open(SQLite(copy), installed_games())
    with closing(Campaign(engine)) as campaign:
        engine.write(Copied.kind, lambda writer: writer.note(Copied(), topic=LINKS))
        for schedule in campaign.schedules():
            # A saved address is kept by the original's path, but a variable is everyone's.
            if schedule.webhook_env:
                campaign.set_schedule(schedule.name, {"webhook_env": None})
            campaign.pause_schedule(schedule.name)
