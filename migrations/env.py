"""The entry point of the `alembic` command. Warledger itself migrates a campaign on opening it.

The campaign is `-x campaign=PATH|URL`, else $WARLEDGER_CAMPAIGN, else campaign.db.
"""

import os
from contextlib import closing

from alembic import context
from alembic.util import CommandError

from ledger.store.database import Database
from ledger.store.locations import backend_at
from ledger.store.opening import require_campaign, upgrading
from ledger.store.schema import CACHES, LOG
from ledger.values.errors import LedgerError


def run(database: Database) -> None:
    require_campaign(database)
    context.configure(
        connection=database.connection,
        transactional_ddl=True,
        target_metadata=[LOG, CACHES],
        # Only the migrations declare indexes, so --autogenerate would drop them all.
        include_name=lambda name, kind, parents: kind != "index",
    )
    migration = context.get_context()
    # Commands that only look, such as `current`, have no destination.
    destination = migration.opts.get("destination_rev")
    if destination is None:
        with database.transaction(keep=False):
            context.run_migrations()
        return
    head = context.get_head_revision()
    with upgrading(database, lambda: migration.get_current_revision() == head):
        context.run_migrations()


if context.is_offline_mode():
    raise CommandError("A migration needs the campaign itself, to back it up. Leave out --sql.")
given = context.get_x_argument(as_dictionary=True).get("campaign")
location = given or os.environ.get("WARLEDGER_CAMPAIGN") or "campaign.db"
try:
    with closing(Database(backend_at(location))) as opened:
        run(opened)
except LedgerError as error:
    raise CommandError(f"{error} For alembic, -x campaign=PATH names the campaign.") from error
