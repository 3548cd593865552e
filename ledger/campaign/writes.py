"""What this process has written, for when a failure hides the answer."""

from ledger.store.database import Commit, Database


def last_commit() -> Commit | None:
    """The newest commit of entries, to any campaign, unless it is known to have failed."""
    return Database.last_commit
