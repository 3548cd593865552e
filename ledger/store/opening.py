"""Creating a campaign's database, and opening one of this or an older format."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager

from sqlalchemy import select

from ledger import store
from ledger.store.backend import Backend
from ledger.store.backups import back_up_in_rotation
from ledger.store.caches import caches_exist, make_caches
from ledger.store.database import Database
from ledger.store.log import Log, newer_format
from ledger.store.schema import CACHES, LOG, campaign
from ledger.values.errors import Damaged, Refused
from ledger.values.messages import say
from ledger.values.release import FORMAT

_VERSION_TABLE = "alembic_version"
_OF_THE_LOG = (*LOG.tables, _VERSION_TABLE)


@contextmanager
def creating_log(backend: Backend, seed: str, *, keep: bool = True) -> Iterator[Log]:
    """A new, empty log. It comes to exist only if the block that fills it succeeds."""
    database: Database | None = None
    with ExitStack() as stack:
        stack.enter_context(backend.reserved(lambda: bool(database and database.may_have_appended)))
        database = stack.enter_context(closing(Database(backend)))
        stack.enter_context(database.transaction(keep=keep))
        if database.tables() & {*_OF_THE_LOG, *CACHES.tables}:
            raise Refused(
                say(
                    "{label} holds a campaign or other tables already, and is never overwritten.",
                    backend.label,
                ),
                say("Choose another schema."),
            )
        store.migrating.migrate(database)
        cover = {"format": FORMAT, "seed": seed, "last_entry": 0, "last_hash": "", "indexed": True}
        database.run(campaign.insert().values(id=1, **cover))
        database.close_to_others(_OF_THE_LOG)
        make_caches(database, indexed=True)
        log = Log(database)
        yield log
        log.finish_appending()


def require_campaign(database: Database) -> set[str]:
    """Returns its tables."""
    if not {campaign.name, _VERSION_TABLE} <= (tables := database.tables()):
        raise database.backend.missing()
    return tables


def open_log(backend: Backend, *, back_up: bool = True) -> Log:
    """An older format is migrated. Only a throwaway copy may go without the backup."""
    database = Database(backend)
    try:
        tables = require_campaign(database)
        if outdated := _format(database) < FORMAT:
            with upgrading(database, back_up=back_up):
                store.migrating.migrate(database)
        elif not caches_exist(tables):
            with database.transaction():
                make_caches(database, indexed=False)
        return Log(database, just_upgraded=outdated)
    except BaseException:
        database.close()
        raise


@contextmanager
def log_as_it_is(backend: Backend) -> Iterator[Log]:
    """Only to be read. It may be of an older format, and have no caches."""
    with closing(Database(backend)) as database:
        require_campaign(database)
        _format(database)
        yield Log(database)


def _format(database: Database) -> int:
    """Read on its own, since a newer release may have changed everything else."""
    (found,) = database.row(select(campaign.c.format)) or (None,)
    if not isinstance(found, int):
        raise Damaged(say("its format number is gone"))
    if found > FORMAT:
        raise newer_format(found)
    return found


@contextmanager
def upgrading(
    database: Database, reached_head: Callable[[], bool] = lambda: True, *, back_up: bool = True
) -> Iterator[None]:
    """The transaction that migrations run in: a backup first, and the new format number last."""
    with database.transaction():
        # Someone else may have done it while we waited for the lock.
        outdated = (found := _format(database)) < FORMAT
        if outdated and back_up:
            back_up_in_rotation(database, f"before-format-{found + 1}")
        yield
        if outdated and reached_head():
            database.close_to_others(_OF_THE_LOG)
            make_caches(database, indexed=False)
            database.run(campaign.update().values(format=FORMAT))
