"""Making a campaign out of entries that were written elsewhere, hashes and all."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from ledger.engine.engine import Engine
from ledger.engine.verification import rebuild
from ledger.rules.rulebook import Rulebook
from ledger.store.backend import Backend
from ledger.store.chain import BrokenChain, Chain
from ledger.store.log import Log, newer_format
from ledger.store.opening import creating_log
from ledger.store.rows import Entry, EventRow
from ledger.store.salvage import salvaging
from ledger.values.dice import seed_hash
from ledger.values.errors import Refused
from ledger.values.messages import say
from ledger.values.progress import Progress, reported
from ledger.values.release import FORMAT


@dataclass(frozen=True)
class CampaignInTransit:
    """A whole campaign in transit."""

    format: int
    seed: str
    last_entry: int
    last_hash: str
    entries: Iterable[tuple[Entry, list[EventRow]]]


@dataclass(frozen=True)
class Exported:
    path: str
    entries: int
    events: int


@dataclass(frozen=True)
class Restored:
    campaign: str
    entries: int
    events: int
    date: str


def transfer_of(log: Log) -> CampaignInTransit:
    cover = log.cover_so_far()

    def entries() -> Iterator[tuple[Entry, list[EventRow]]]:
        for entry in log.entries(1, cover.last_entry):
            yield entry, [EventRow(*row) for row in log.events([entry.positions])]

    return CampaignInTransit(cover.format, cover.seed, cover.last_entry, cover.last_hash, entries())


def checked(
    transfer: CampaignInTransit, progress: Progress
) -> Iterator[tuple[Entry, list[EventRow]]]:
    chain = Chain()
    for entry, rows in reported(transfer.entries, "Copying", transfer.last_entry, progress):
        chain.extend(entry, rows)
        yield entry, rows
    chain.require_end(transfer.last_entry, transfer.last_hash)


def restore(
    transfer: CampaignInTransit,
    backend: Backend,
    games: Rulebook,
    progress: Progress,
    *,
    keep: bool = True,
) -> Restored:
    if transfer.format > FORMAT:
        raise newer_format(transfer.format)
    with creating_log(backend, transfer.seed, keep=keep) as log:
        for entry, rows in checked(transfer, progress):
            log.put(entry, rows)
        log.store_end()
        engine = Engine(log, games, progress=progress)
        if seed_hash(transfer.seed) != engine.reader.start.seed_hash:
            raise Refused(say("The dice seed is not the one that this campaign began with."))
        rebuilt = rebuild(engine)
        return Restored(backend.label, rebuilt.entries, rebuilt.events, engine.world().date)


@dataclass(frozen=True)
class Recovered(Restored):
    last_good_entry: int
    last_good_command: str
    last_good_recorded_at: str
    # None when the file no longer says how many entries it had.
    entries_lost: int | None


def recover(
    damaged: Path,
    backend: Backend,
    games: Rulebook,
    seed: str | None,
    progress: Progress,
    *,
    keep: bool = True,
) -> Recovered:
    with salvaging(damaged) as salvage:
        chain, last_good = Chain(), None
        with suppress(BrokenChain):
            for entry, rows in salvage.entries():
                chain.extend(entry, rows)
                # Half of a run, a correction or a tick would be worse than none of it.
                last_good = last_good if entry.pending else entry
        if last_good is None:
            raise Refused(
                say("Not even the first entry of {damaged} can be read.", damaged),
                say("Use a backup."),
            )
        cover = salvage.cover()
        if not (seed := seed or (cover.seed if cover else None)):
            raise Refused(
                say("The dice seed of {damaged} is lost.", damaged),
                say(
                    "Give it with {--seed}: "
                    "it stands in the first line of a JSONL export of any backup."
                ),
            )
        transfer = CampaignInTransit(
            cover.format if cover else FORMAT,
            seed,
            last_good.number,
            last_good.hash,
            islice(salvage.entries(), last_good.number),
        )
        return Recovered(
            **vars(restore(transfer, backend, games, progress, keep=keep)),
            last_good_entry=last_good.number,
            last_good_command=last_good.kind,
            last_good_recorded_at=last_good.recorded_at,
            entries_lost=max(0, cover.last_entry - last_good.number) if cover else None,
        )
