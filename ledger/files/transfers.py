"""Restoring from whichever kind of file holds a whole campaign."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from ledger.engine.restoring import CampaignInTransit, Restored, restore, transfer_of
from ledger.files.jsonl import reading_jsonl
from ledger.files.text import unreadable
from ledger.rules.rulebook import Rulebook
from ledger.store.backend import Backend
from ledger.store.opening import open_log
from ledger.store.sqlite import SQLite
from ledger.store.sqlite_files import MAGIC, copy_with_side_files
from ledger.values.errors import Damaged, Refused
from ledger.values.messages import say
from ledger.values.progress import Progress


@contextmanager
def _reading_backup(path: Path) -> Iterator[CampaignInTransit]:
    """From a copy, since opening a backup of an older format would migrate it."""
    with TemporaryDirectory() as folder:
        log = open_log(SQLite(copy_with_side_files(path, folder)), back_up=False)
        with closing(log.database):
            yield transfer_of(log)


def restore_file(
    path: Path, backend: Backend, games: Rulebook, progress: Progress, *, keep: bool
) -> Restored:
    try:
        with path.open("rb") as file:
            is_backup = file.read(len(MAGIC)) == MAGIC
    except OSError as error:
        raise unreadable(path, error) from error
    try:
        with _reading_backup(path) if is_backup else reading_jsonl(path) as transfer:
            return restore(transfer, backend, games, progress, keep=keep)
    except Damaged as error:
        raise Refused(
            say("{path} is damaged or cut short: {damage}.", path, error.damage),
            say("Use another."),
        ) from error
