"""One pass over one campaign: back it up if anything is due, apply that, and prepare the posts."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial
from pathlib import Path

from ledger import maps, stories
from ledger.engine.engine import Engine
from ledger.engine.schedule_records import PostFailed
from ledger.rules.rulebook import Rulebook
from ledger.scheduler import webhooks
from ledger.scheduler.due import is_due, missing_orders, why_it_waits
from ledger.scheduler.host import webhook_of
from ledger.scheduler.runs import ScheduleRun
from ledger.scheduler.schedules import HALTED, Schedule, schedules_in
from ledger.scheduler.summaries import summary_of
from ledger.scheduler.ticking import catch_up
from ledger.store.backend import Backend, Location, replaced_meanwhile
from ledger.store.backups import back_up_in_rotation
from ledger.store.locations import backend_at
from ledger.store.rows import Entry
from ledger.store.waiting import Stopping, never
from ledger.values import real_time
from ledger.values.errors import LedgerError
from ledger.values.limits import KEPT_BACKUPS
from ledger.values.messages import say
from projections.visibility import PUBLIC


@dataclass(frozen=True, kw_only=True)
class RunOptions:
    # 0 makes no backups.
    keep_backups: int = KEPT_BACKUPS
    backup_folder: Path | None = None
    why: str | None = None
    dry_run: bool = False


@dataclass(frozen=True)
class Post:
    # The environment variable that holds the address, or else the file.
    variable: str | Path
    message: str
    # Names the thread, if the webhook is a forum's.
    title: str = "Warledger"
    record_failure: Callable[[str], None] | None = field(default=None, repr=False, compare=False)
    # The public map as SVG. It is made a picture only as it is sent, when no tick waits.
    map: str | None = field(default=None, repr=False)


@dataclass(kw_only=True)
class Pass:
    campaign: str
    runs: list[ScheduleRun] = field(default_factory=list)
    # The schedules that halted in an earlier pass.
    waiting: list[str] = field(default_factory=list)
    # The factions whose orders a schedule was waiting for already.
    missing_orders: list[str] = field(default_factory=list)
    # Why a schedule waits for the GM, in a sentence for each.
    held_up: list[str] = field(default_factory=list)
    backup: str | None = None
    posts: list[Post] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    error: str | None = None

    @property
    def errors(self) -> list[str]:
        own = [self.error] if self.error else []
        return own + [
            say("{schedule}: {error}", run.schedule, run.error) for run in self.runs if run.error
        ]

    def deliver(self) -> None:
        """Send the posts. The ticks are committed, so no failure can block or repeat one."""
        for each in self.posts:
            try:
                png = maps.drawing.png_of(each.map) if each.map else None
                webhooks.post(each.variable, each.message, title=each.title, png=png)
            except LedgerError as error:
                self.warnings.append(str(error))
                self._record_failure(each, str(error))

    def _record_failure(self, post: Post, cause: str) -> None:
        try:
            if post.record_failure:
                post.record_failure(cause)
        except LedgerError as error:
            self.warnings.append(
                say("The failed post could not be noted in the campaign: {error}", error)
            )


# Posts may be sent from another thread, after the pass has closed its campaign.
_OpenEngine = Callable[[], AbstractContextManager[Engine]]


@contextmanager
def _opened(backend: Backend, games: Rulebook) -> Iterator[Engine]:
    engine = Engine.open(backend, games)
    with closing(engine.log.database):
        yield engine


def _record_failed_post(
    open_engine: _OpenEngine, schedule: Schedule, last_entry: Entry, cause: str
) -> None:
    with open_engine() as engine, engine.log.writing():
        if engine.log.numbered(last_entry.number) != last_entry:
            raise replaced_meanwhile(engine.log.database.backend.label)
        name = schedule.plan.name
        record = PostFailed(name=name, schedule=schedule.id, entry=last_entry.number, cause=cause)
        writer = replace(engine.writer(schedule.timeline), author=f"schedule {name}")
        writer.note(record, topic=schedule.failed_posts_topic)


def _posts_of(
    run: ScheduleRun, schedules: list[Schedule], engine: Engine, open_engine: _OpenEngine
) -> list[Post]:
    schedule = next((each for each in schedules if each.plan.name == run.schedule), None)
    webhook = schedule and webhook_of(engine.log, schedule)
    if not (schedule and webhook and run.entry and run.has_news()):
        return []
    world, entry = engine.world(run.entry), engine.log.entry(run.entry)
    record = partial(_record_failed_post, open_engine, schedule, entry)
    message, title, drawn = (
        summary_of(run, world, engine.language),
        f"{run.date}: {world.name}",
        None,
    )
    if schedule.plan.post_map and run.events and maps.scene.can_be_drawn(world):
        span = stories.spans.Spans(engine, engine.point(run.entry)).this_year()
        drawn = maps.drawing.svg_of(engine, span.after, span.end, PUBLIC)
    return [Post(webhook, message, title, record, drawn)]


def pass_over(
    engine: Engine,
    options: RunOptions,
    now: datetime | None = None,
    stopping: Stopping = never,
    open_engine: _OpenEngine | None = None,
) -> Pass:
    """Apply what is due in an open campaign."""
    stand_in, now, database = now, now or real_time.now(), engine.log.database
    schedules = schedules_in(engine.log)
    waiting = [schedule.plan.name for schedule in schedules if schedule.state == HALTED]
    done = Pass(campaign=database.backend.label, waiting=waiting)
    done.missing_orders = [name for each in schedules for name in missing_orders(engine, each)]
    due = [each for each in schedules if is_due(engine, each, now)]
    late = (each for each in schedules if each not in due and next(each.pending_times()) <= now)
    done.held_up = list(filter(None, (why_it_waits(engine, each, now) for each in late)))
    if not due:
        return done
    if options.keep_backups and not options.dry_run:
        try:
            folder, keep = options.backup_folder, options.keep_backups
            done.backup = str(back_up_in_rotation(database, "before-run", folder, keep))
        except LedgerError as error:
            # A tick only appends and can be undone, so upkeep need not wait for a backup.
            done.warnings.append(str(error))
    trial = engine.log.writing(keep=False) if options.dry_run else nullcontext()
    with trial, real_time.standing_at(stand_in):
        done.runs = catch_up(engine, now, why=options.why, stopping=stopping)
    for run in () if options.dry_run else done.runs:
        try:
            done.posts += _posts_of(
                run, schedules, engine, open_engine or (lambda: nullcontext(engine))
            )
        except LedgerError as error:
            done.warnings.append(
                say("No summary of {schedule} could be made: {error}", run.schedule, error)
            )
    return done


def open_and_pass_over(
    location: Location,
    games: Rulebook,
    options: RunOptions,
    now: datetime | None = None,
    stopping: Stopping = never,
) -> Pass:
    """Apply what is due at a location. It never raises, so a broken campaign stops no other."""
    label = "a campaign"
    try:
        backend = backend_at(location, stopping)
        label = backend.label
        with _opened(backend, games) as engine:
            return pass_over(engine, options, now, stopping, partial(_opened, backend, games))
    except LedgerError as error:
        return Pass(campaign=label, error=str(error))
    except Exception as error:
        return Pass(
            campaign=label, error=say("Unexpected {name}: {error}", type(error).__name__, error)
        )
