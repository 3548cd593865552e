"""One pass over one campaign: back it up if anything is due, apply that, and prepare the posts."""

from collections.abc import Callable
from contextlib import closing, nullcontext
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from ledger.engine.engine import Engine
from ledger.scheduler import webhooks
from ledger.scheduler.schedules import HALTED, schedules_in
from ledger.scheduler.summaries import summary_of
from ledger.scheduler.ticking import ScheduleRun, awaited_by, catch_up, is_due
from ledger.store.backend import Location
from ledger.store.backups import back_up_in_rotation
from ledger.store.locations import backend_at
from ledger.store.opening import open_log
from ledger.values.errors import LedgerError
from ledger.values.limits import KEPT_BACKUPS


@dataclass(frozen=True, kw_only=True)
class RunOptions:
    # 0 makes no backups.
    keep_backups: int = KEPT_BACKUPS
    backup_folder: Path | None = None
    why: str | None = None
    dry_run: bool = False


@dataclass(frozen=True)
class Post:
    variable: str
    message: str


@dataclass(kw_only=True)
class Pass:
    campaign: str
    runs: list[ScheduleRun] = field(default_factory=list)
    # The schedules that halted in an earlier pass.
    waiting: list[str] = field(default_factory=list)
    # The factions whose orders a schedule was waiting for already.
    missing_orders: list[str] = field(default_factory=list)
    backup: str | None = None
    posts: list[Post] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    error: str | None = None

    @property
    def errors(self) -> list[str]:
        own = [self.error] if self.error else []
        return own + [f"{run.schedule}: {run.error}" for run in self.runs if run.error]

    def deliver(self) -> None:
        """Upkeep has been committed by now, so a failed post can neither block nor repeat it."""
        for each in self.posts:
            try:
                webhooks.post(each.variable, each.message)
            except LedgerError as error:
                self.warnings.append(str(error))


def pass_over(
    engine: Engine,
    options: RunOptions,
    now: datetime | None = None,
    stopping: Callable[[], bool] = lambda: False,
) -> Pass:
    now, database = now or datetime.now(UTC), engine.log.database
    schedules = schedules_in(engine.log)
    waiting = [schedule.plan.name for schedule in schedules if schedule.state == HALTED]
    done = Pass(campaign=database.backend.label, waiting=waiting)
    done.missing_orders = [name for each in schedules for name in awaited_by(engine, each)]
    if not any(is_due(engine, schedule, now) for schedule in schedules):
        return done
    if options.keep_backups and not options.dry_run:
        try:
            folder, keep = options.backup_folder, options.keep_backups
            done.backup = str(back_up_in_rotation(database, "before-run", folder, keep))
        except LedgerError as error:
            # A tick only appends and can be undone, so upkeep need not wait for a backup.
            done.warnings.append(str(error))
    with engine.log.writing(keep=False) if options.dry_run else nullcontext():
        done.runs = catch_up(engine, now, why=options.why, stopping=stopping)
    for run in done.runs:
        if (
            run.webhook_env
            and (run.events or run.halted or run.waiting_for)
            and not options.dry_run
        ):
            done.posts.append(Post(run.webhook_env, summary_of(run, engine.world(run.entry))))
    return done


def visit(
    location: Location,
    options: RunOptions,
    now: datetime | None = None,
    stopping: Callable[[], bool] = lambda: False,
) -> Pass:
    """Never raises, so that one broken campaign cannot stop the others."""
    label = "a campaign"
    try:
        backend = backend_at(location, stopping)
        label = backend.label
        log = open_log(backend)
        with closing(log.database):
            return pass_over(Engine(log), options, now, stopping)
    except LedgerError as error:
        return Pass(campaign=label, error=str(error))
    except Exception as error:
        return Pass(campaign=label, error=f"Unexpected {type(error).__name__}: {error}")
