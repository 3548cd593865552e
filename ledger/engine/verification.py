"""Checking a whole campaign against its log, and making its caches afresh."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from ledger.engine.engine import Engine
from ledger.engine.reading import Point, record_of
from ledger.engine.record import Record
from ledger.engine.worlds import Fold, fold_in
from ledger.store.caches import BLOCK, make_caches
from ledger.store.chain import BrokenChain, Chain, checked_entries
from ledger.store.rows import Entry
from ledger.values.dice import seed_hash
from ledger.values.errors import Damaged
from ledger.values.messages import listed, say
from ledger.values.progress import reported
from projections.snapshots import freeze, thaw, without_blank_states
from projections.world import World

_GUARDS = {
    f"{table}_no_{change}"
    for table in ("campaign", "entries", "events")
    for change in ("update", "delete")
}
_MOST_PUT_BY = 8
_REBUILD = say("{`warledger rebuild`} mends that; the log itself is sound.")


@dataclass
class Verdict:
    ok: bool = True
    # How many were found sound.
    entries: int = 0
    events: int = 0
    # The hash of the last of them. Whoever notes it down can later prove the log unchanged.
    hash: str = ""
    first_bad_entry: int | None = None
    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def verify(engine: Engine) -> Verdict:
    log, database = engine.log, engine.log.database
    verdict, chain = Verdict(), Chain()
    try:
        cover = log.cover_so_far()
        entries = checked_entries(log, cover, chain)
        stretches = _stretches(
            engine, reported(entries, "Checking", cover.last_entry, engine.progress)
        )
        if seed_hash(cover.seed) != engine.reader.start.seed_hash:
            raise Damaged(say("its dice seed is not the one that it began with"))
        verdict.problems += _wrong_snapshots(engine, stretches)
        verdict.problems += _wrong_index(engine, chain.events)
        if faults := database.physical_faults():
            raise Damaged(say("its file has faults ({fault})", faults[0]))
    except Damaged as error:
        verdict.first_bad_entry = error.entry if isinstance(error, BrokenChain) else None
        verdict.problems.insert(0, str(error))
    if missing := _GUARDS - database.triggers():
        verdict.warnings.append(
            say(
                "The triggers {missing} are gone, so other programs can change the log. "
                "An export and a restore bring them back.",
                listed(sorted(missing)),
            )
        )
    verdict.entries, verdict.events, verdict.hash = chain.entries, chain.events, chain.hash
    verdict.ok = not verdict.problems
    return verdict


@dataclass
class _Stretch:
    parent: int | None
    positions: range


def _stretches(engine: Engine, entries: Iterator[Entry]) -> list[_Stretch]:
    """Read every command on the way, so that one which cannot be read is found."""
    stretches: list[_Stretch] = []
    for entry in entries:
        if not entry.on_a_line:
            record_of(entry, Record)
            continue
        engine.reader.command_of(entry)
        if entry.stretch == entry.number:
            stretches.append(_Stretch(entry.parent, entry.positions))
        stretches[-1].positions = range(stretches[-1].positions.start, entry.last_position + 1)
    return stretches


def _start_of(engine: Engine, stretch: _Stretch) -> Fold:
    if stretch.parent is None:
        return engine.worlds.beginning()
    engine.worlds.forget()
    return engine.worlds.take(Point.after(engine.log.entry(stretch.parent)))


def _wrong_snapshots(engine: Engine, stretches: list[_Stretch]) -> list[str]:
    """Stretches come in written order, so each starts from snapshots that have been checked."""
    snapshots = engine.worlds.snapshots
    positions, total = snapshots.positions(), stretches[-1].positions.stop
    starts = [each.parent and engine.log.entry(each.parent).last_position for each in stretches]
    # The worlds that later stretches begin with are put by on the way, as far as there is room.
    awaited, put_by = Counter(starts), dict[int | None, bytes]()
    for stretch, start in zip(stretches, starts, strict=True):
        awaited[start] -= 1
        frozen = put_by.get(start) if awaited[start] else put_by.pop(start, None)
        world = thaw(frozen, engine.games) if frozen else _start_of(engine, stretch).world
        for logged in engine.reader.within([stretch.positions]):
            fold_in(world, logged)
            if logged.position in awaited and len(put_by) < _MOST_PUT_BY:
                put_by[logged.position] = freeze(world)
            if logged.position in positions:
                engine.progress("Replaying", logged.position, total)
                here = range(logged.position, logged.position + 1)
                if not all(_shows(each.world, world) for each in snapshots.within(here)):
                    return [
                        say(
                            "A snapshot within entry {entry} is wrong. {rebuild}",
                            *(logged.entry, _REBUILD),
                        )
                    ]
    return []


def _shows(snapshot: bytes | None, world: World) -> bool:
    if snapshot is None:
        return False
    return snapshot == freeze(world) or thaw(snapshot, world.games) == without_blank_states(world)


def _wrong_index(engine: Engine, last_position: int) -> list[str]:
    # An index that is known to be incomplete is never used, so only what it does say must be true.
    complete = engine.log.cover().indexed
    everything = engine.reader.within([range(1, last_position + 1)])
    everything = reported(everything, "Checking the index", last_position, engine.progress)
    for block, events in groupby(everything, lambda logged: logged.position // BLOCK):
        right = {(each.position, subject) for each in events for subject in each.event.subjects()}
        stored = {row for row in engine.reader.index.block(block) if row[0] <= last_position}
        if stored - right or (complete and right - stored):
            return [say("The subject index is wrong. {rebuild}", _REBUILD)]
    return []


@dataclass(frozen=True)
class Rebuilt:
    entries: int
    events: int
    snapshots: int


def rebuild(engine: Engine) -> Rebuilt:
    log = engine.log
    with log.transaction():
        chain = Chain()
        stretches = _stretches(engine, checked_entries(log, log.cover_so_far(), chain))
        make_caches(log.database, indexed=False)
        engine.reader.reindex()
        for stretch in stretches:
            engine.worlds.follow(_start_of(engine, stretch), [stretch.positions])
        return Rebuilt(chain.entries, chain.events, len(engine.worlds.snapshots.positions()))
