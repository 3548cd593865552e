"""Running the Alembic migrations."""

import threading
from pathlib import Path

from alembic.migration import MigrationContext
from alembic.operations import Operations
from alembic.script import ScriptDirectory

from ledger.store.database import Database

# Alembic keeps the running migration in module globals, so threads must take turns.
_ALEMBIC = threading.Lock()


def scripts_folder() -> Path:
    # A checkout's own scripts come first, because an editable install keeps a stale copy.
    package = Path(__file__).parents[1]
    checkout = package.parent
    in_checkout = (checkout / "pyproject.toml").is_file() and (checkout / "migrations").is_dir()
    return checkout / "migrations" if in_checkout else package / "_migrations"


def migrate(database: Database, revision: str = "head") -> None:
    """Bring the tables to a revision, within the caller's transaction.

    It does not go through env.py, which cannot be entered twice, and whose backup migrates too.
    """
    scripts = ScriptDirectory(scripts_folder())
    context = MigrationContext.configure(database.connection, opts={"transactional_ddl": True})
    with _ALEMBIC, Operations.context(context):
        newest_first = list(scripts.iterate_revisions(revision, context.get_current_revision()))
        for script in reversed(newest_first):
            script.module.upgrade()
            context.stamp(scripts, script.revision)
