"""Making, opening and safeguarding a campaign."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Self, Unpack

from ledger import engine, files, questions
from ledger.campaign.base import Base, File
from ledger.campaign.games import installed_games
from ledger.engine.engine import Engine
from ledger.engine.receipts import How, Receipt
from ledger.store.backend import Location
from ledger.store.backups import back_up
from ledger.store.locations import backend_at
from ledger.store.waiting import Stopping, never
from ledger.values.calendar import Calendar, gregorian
from ledger.values.errors import Refused
from ledger.values.messages import say
from ledger.values.model import validated
from ledger.values.progress import Progress, silent


class Lifecycle(Base):
    @classmethod
    def open(
        cls,
        location: Location,
        *,
        timeline: str | None = None,
        author: str | None = None,
        progress: Progress = silent,
        stopping: Stopping = never,
    ) -> Self:
        """Open a SQLite file or a PostgreSQL URL. An older format is backed up and migrated.

        A wait for a lock is given up once `stopping()` is true.
        """
        return cls(
            Engine.open(
                backend_at(location, stopping), installed_games(), timeline, author, progress
            )
        )

    @classmethod
    def create(
        cls,
        location: Location,
        start: str | None = None,
        *,
        name: str | None = None,
        seed: str | None = None,
        calendar: Calendar | File | None = None,
        no_payday: Sequence[str] = (),
        language: str | None = None,
        author: str | None = None,
    ) -> Self:
        """Start a campaign and open it. An existing one is never overwritten."""
        cls.init(
            location,
            start,
            name=name,
            seed=seed,
            calendar=calendar,
            no_payday=no_payday,
            language=language,
            author=author,
        )
        return cls.open(location, author=author)

    @staticmethod
    def init(
        location: Location,
        start: str | None = None,
        *,
        name: str | None = None,
        seed: str | None = None,
        calendar: Calendar | File | None = None,
        no_payday: Sequence[str] = (),
        language: str | None = None,
        author: str | None = None,
        **how: Unpack[How],
    ) -> Receipt:
        """Start a campaign without opening it."""
        if not isinstance(calendar, Calendar | None):
            calendar, start = files.calendars.calendar_and_start(Path(calendar), start)
        if not start:
            raise Refused(say("Give the first day with {--start}, as in 1203-01-01."))
        calendar = calendar or gregorian()
        for month in no_payday:
            calendar = calendar.without_payday(month)
        name = "The campaign" if name is None else name
        opening = {"start": start, "name": name, "seed": seed, "calendar": calendar}
        return engine.founding.found(
            backend_at(location),
            installed_games(),
            validated(engine.founding.Opening, opening | {"language": language}),
            author,
            **how,
        )

    @staticmethod
    def restore(
        file: File, location: Location, *, dry_run: bool = False, progress: Progress = silent
    ) -> engine.restoring.Restored:
        """Make a new campaign from a JSONL export or a backup."""
        return files.transfers.restore_file(
            Path(file), backend_at(location), installed_games(), progress, keep=not dry_run
        )

    @staticmethod
    def recover(
        damaged: File,
        location: Location,
        *,
        seed: str | None = None,
        dry_run: bool = False,
        progress: Progress = silent,
    ) -> engine.restoring.Recovered:
        """Make a new campaign from what is readable of a damaged SQLite file."""
        backend = backend_at(location)
        return engine.restoring.recover(
            Path(damaged), backend, installed_games(), seed, progress, keep=not dry_run
        )

    def edition_news(self) -> list[str]:
        """What the newest edition would change, at the one opening that upgraded the campaign."""
        if not self._opened.log.just_upgraded:
            return []
        return questions.editions.edition_news(self._engine.world())

    def verify(self) -> engine.verification.Verdict:
        """Check the log's hashes, and the caches against the log."""
        return engine.verification.verify(self._engine)

    def rebuild(self) -> engine.verification.Rebuilt:
        """Make the snapshots and the index again from the log."""
        return engine.verification.rebuild(self._engine)

    def backup(self, file: File) -> None:
        """Copy the campaign to a new SQLite file, even while it is in use."""
        back_up(self._engine.log.database, Path(file))

    def export_jsonl(self, file: File) -> engine.restoring.Exported:
        """Write the whole log, with the dice seed, to a new file that `restore` reads."""
        transfer = engine.restoring.transfer_of(self._engine.log)
        events = files.jsonl.write_jsonl(transfer, Path(file), self._engine.progress)
        return engine.restoring.Exported(str(file), transfer.last_entry, events)
