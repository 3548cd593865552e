"""One open campaign: how a request becomes entries, once, and all or nothing."""

import getpass
import os
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from hashlib import sha256
from typing import Self, TypeVar, Unpack

from pydantic_core import to_json

from ledger import rules
from ledger.engine.points import Points, Where
from ledger.engine.reading import LogReader, Point
from ledger.engine.receipts import How, Receipt
from ledger.engine.records import MAIN, NothingToDo, Rewound
from ledger.engine.worlds import Worlds
from ledger.engine.writer import EntryWriter, Written, told
from ledger.rules.rulebook import Rulebook
from ledger.store.backend import Backend
from ledger.store.log import Log
from ledger.store.opening import open_log
from ledger.store.rows import Entry
from ledger.values.dice import seed_hash
from ledger.values.errors import Conflict, Damaged, Refused
from ledger.values.languages import Language
from ledger.values.messages import listed, say
from ledger.values.model import Model, validated
from ledger.values.names import Name, Note, folded, printable
from ledger.values.progress import Progress, silent
from ledger.values.recent import Recent
from projections.world import World

T = TypeVar("T")

# Keeps the keys that a GM gives apart from those that Warledger makes.
_GIVEN_KEY = "given:"
# Two reports and a map for each of some sixty players.
_PUBLISHED = Recent(192)


class _Signature(Model):
    author: Name
    why: Note | None = None
    key: Name | None = None


def _default_author() -> str:
    try:
        return os.environ.get("WARLEDGER_AUTHOR") or printable(getpass.getuser())
    except (KeyError, OSError, ImportError):
        return "GM"


def _require_head(writer: EntryWriter, expected: int | None) -> None:
    if expected is not None and (head := writer.head().number) != expected:
        raise Conflict(
            say(
                "The campaign has changed meanwhile: "
                "{timeline} stood at entry {expected}, and now stands at {head}.",
                *(writer.timeline, expected, head),
            ),
            say("Nothing was written. Look at it again, and then repeat this."),
        )


class Engine:
    def __init__(
        self,
        log: Log,
        games: Rulebook,
        timeline: str | None = None,
        author: str | None = None,
        progress: Progress = silent,
    ) -> None:
        self.log, self.games = log, games
        self.reader = LogReader(log, games)
        self.worlds = Worlds(self.reader, progress)
        self.points = Points(self.reader)
        self.progress = progress
        self.author = author or _default_author()
        self.chosen_timeline = None if timeline is None else self.points.timeline(timeline)
        self.chosen_language: Language | None = None
        # While a player looks, this stands for the head, and only a date up to it is a point.
        self.horizon: Point | None = None
        # The receipts so far of the batch that is open, if one is.
        self.batched: list[Receipt] | None = None

    @classmethod
    def open(
        cls,
        backend: Backend,
        games: Rulebook,
        timeline: str | None = None,
        author: str | None = None,
        progress: Progress = silent,
    ) -> Self:
        log = open_log(backend)
        try:
            return cls(log, games, timeline, author, progress)
        except BaseException:
            log.database.close()
            raise

    @property
    def timeline(self) -> str:
        return self.chosen_timeline or self.points.timeline(None)

    @property
    def language(self) -> Language:
        """That of what leaves as a whole file, such as a report or a map."""
        return self.chosen_language or self.games.language(self.reader.language())

    @cached_property
    def seed(self) -> str:
        seed = self.log.cover().seed
        if self.log.newest() and seed_hash(seed) != self.reader.start.seed_hash:
            raise Damaged(say("its dice seed is not the one that it began with"))
        return seed

    def point(self, where: Where = None) -> Point:
        if self.horizon is None:
            return self.points.resolve(where, self.timeline)
        if where is None:
            return self.horizon
        if not self.reader.calendar.could_be_date(str(where)):
            raise Refused(say("Give a date, as year, month and day."))
        return self.points.end_of_day(self.horizon.entry, self.reader.calendar.parse(str(where)))

    def once_for_players(self, asked: Hashable, work: Callable[[], T]) -> T:
        """For work that reads nothing but the line. The horizon's hash stands for all of that."""
        if self.horizon is None:
            return work()
        return _PUBLISHED.get((self.horizon.entry.hash, self.language.code, asked), work)

    def timeline_of(self, where: Where) -> str:
        """The timeline that a point names, if it names one; else the one in use."""
        named = folded(str(where).partition("@")[0]) if where else None
        timelines = self.points.timelines() if named else []
        return next((name for name in timelines if folded(name) == named), None) or self.timeline

    def world(self, where: Where = None) -> World:
        return self.worlds.at(self.point(where))

    def writer(self, timeline: str, **signature: str | None) -> EntryWriter:
        """For use inside `log.writing()`."""
        signed = validated(_Signature, {"author": self.author, **signature})
        return EntryWriter(
            reader=self.reader,
            worlds=self.worlds,
            points=self.points,
            progress=self.progress,
            seed=self.seed,
            timeline=timeline,
            author=signed.author,
            why=signed.why,
            key=signed.key and _GIVEN_KEY + signed.key,
            pending=self.batched is not None,
        )

    def write(
        self, request: object, act: Callable[[EntryWriter], Written], **how: Unpack[How]
    ) -> Receipt:
        """Carry out a request, unless its key shows that this has been done."""
        dry_run = how.get("dry_run", False)
        with self.log.writing(keep=not dry_run):
            writer = self._writer_for(request, self.timeline, how)
            if not (receipt := self._repeated(writer)):
                _require_head(writer, how.get("if_head"))
                receipt = self._receipt(act(writer), writer.timeline, dry_run)
        if self.batched is not None and not (dry_run or receipt.repeated):
            self.batched.append(receipt)
        return receipt

    def start(
        self, command: "rules.internal_commands.StartCampaign", request: object, **how: Unpack[How]
    ) -> Receipt:
        writer, fold = self._writer_for(request, MAIN, how), self.worlds.beginning()
        outcome = writer.decide(fold, command)
        remarks = command.remarks(fold.world)
        entry = writer.add(None, command, fold, outcome, remarks)
        written = Written(entry, remarks, [told(entry, fold.world, outcome.events)])
        return self._receipt(written, MAIN, how.get("dry_run", False))

    def answer_again(self, request: object, **how: Unpack[How]) -> Receipt | None:
        return self._repeated(self._writer_for(request, self.timeline, how))

    @contextmanager
    def batching(self) -> Iterator[list[Receipt]]:
        outer, self.batched = self.batched, []
        try:
            yield self.batched
        finally:
            self.batched = outer

    @contextmanager
    def together(self) -> Iterator[None]:
        """Within a batch: the requests made here all stay, or none does."""
        with self.log.writing(), self.batching() as receipts:
            yield
        if self.batched is not None:
            self.batched += receipts

    def _writer_for(self, request: object, timeline: str, how: How) -> EntryWriter:
        if unknown := sorted(how.keys() - How.__annotations__.keys()):
            known = listed(How.__annotations__)
            raise TypeError(f"Unknown keyword {unknown[0]!r}. A writing call takes {known}.")
        writer = self.writer(timeline, why=how.get("why") or None, key=how.get("key"))
        if writer.key is None:
            return writer
        return replace(writer, request=sha256(to_json(request)).hexdigest())

    def _receipt(self, written: Written, timeline: str, dry_run: bool = False) -> Receipt:
        entry, remarks = written.entry, dict(written.remarks)
        # A run answers with the entry of its last line rather than that of its closing record.
        number = remarks.pop("entry", entry and entry.number)
        return Receipt(
            entry=None if dry_run else number,
            timeline=entry.timeline if entry else timeline,
            date=self.reader.calendar.text((entry or self.points.head(timeline)).day),
            remarks=remarks,
            told=[each._replace(entry=None) if dry_run else each for each in written.told],
            dry_run=dry_run,
            in_effect=not dry_run,
        )

    def _repeated(self, writer: EntryWriter) -> Receipt | None:
        first = self.log.with_key(writer.key) if writer.key else None
        if first is None:
            return None
        if first.request != writer.request:
            raise Refused(
                say(
                    "That key was used for another command, in entry {number} ({kind}).",
                    *(first.number, first.kind),
                ),
                say("Give this one a key of its own."),
            )
        remarks = first.answer
        numbers = remarks.get("entries", [*remarks.get("earlier_entries", ()), first.number])
        parts = map(self.log.entry, numbers)
        retold = [
            told(
                entry,
                self.worlds.at(Point.after(entry)),
                [logged.event for logged in self.reader.within([entry.positions])],
            )
            for entry in parts
            if entry.on_a_line
        ]
        receipt = self._receipt(Written(first, remarks, retold), writer.timeline)
        return replace(receipt, repeated=True, in_effect=self._in_effect(first))

    def _in_effect(self, entry: Entry) -> bool:
        """Whether its timeline still has what it brought, and still lacks what it took away."""
        line = self.log.line(self.points.head(entry.timeline))
        after = self.points.head_after(entry)
        if entry.on_a_line:
            successor = self.points.successor(after, line)
            return successor is not None and successor.kind == entry.kind
        if entry.topic or entry.kind == NothingToDo.kind:
            return True
        if self.points.successor(after, line) is None:
            return False
        stood = self.log.numbered(entry.undo or 0) if entry.kind == Rewound.kind else None
        earlier = stood or self.log.newest_of(entry.timeline, before=entry.number)
        before = self.points.head_after(earlier or entry)
        return self.log.line(after).has(before) or not line.has(before)
