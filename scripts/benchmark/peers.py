"""The `eventsourcing` package, stock and tuned, and raw sqlite3, each keeping a ledger of units.

Their events are lighter than Warledger's: they carry a few numbers and explain nothing.
"""

import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event
from eventsourcing.persistence import Mapper, StoredEvent
from eventsourcing.utils import get_topic, resolve_topic

from ledger.store.caches import BLOCK
from scripts.benchmark.wars import UNITS


class Deed(NamedTuple):
    unit: int
    day: int
    men: int
    coins: int
    note: str


# A unit's men, and what has been spent on it.
Totals = tuple[int, int]


class StockUnit(Aggregate):
    def __init__(self) -> None:
        self.men = self.spent = 0

    @event("Changed")
    def change(self, day: int, men: int, coins: int, note: str) -> None:
        self.men += men
        self.spent += coins


class Stock:
    """Aggregates, decorated methods and JSON, as the package's own tutorial has them."""

    def __init__(self, environment: Mapping[str, str]) -> None:
        self.application: Any = Application(env=environment)
        self.units = [StockUnit() for _ in range(UNITS)]
        self.application.save(*self.units)

    def append(self, deeds: Iterable[Deed]) -> None:
        pending: list[Any] = []
        for unit, day, men, coins, note in deeds:
            self.units[unit].change(day, men, coins, note)
            pending += self.units[unit].collect_events()
        self.application.save(*pending)

    def replay(self) -> list[Totals]:
        rebuilt = (self.application.repository.get(unit.id) for unit in self.units)
        return [(unit.men, unit.spent) for unit in rebuilt]


class Changed(msgspec.Struct, frozen=True):
    originator_id: str
    originator_version: int
    timestamp: datetime
    day: int
    men: int
    coins: int
    note: str


class TunedUnit(msgspec.Struct):
    """It is its own snapshot."""

    originator_id: str
    originator_version: int = 0
    men: int = 0
    spent: int = 0


def _fold(unit: TunedUnit | None, facts: Iterable[Any]) -> TunedUnit | None:
    for fact in facts:
        if type(fact) is TunedUnit:
            unit = fact
        else:
            unit = unit or TunedUnit(fact.originator_id)
            unit.originator_version = fact.originator_version
            unit.men += fact.men
            unit.spent += fact.coins
    return unit


_pack = msgspec.msgpack.Encoder().encode


@cache
def _unpacker(topic: str) -> Any:
    return msgspec.msgpack.Decoder(resolve_topic(topic)).decode


class _Packing(Mapper[Any]):
    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        fact = domain_event
        return StoredEvent(
            fact.originator_id, fact.originator_version, get_topic(type(fact)), _pack(fact)
        )

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        return _unpacker(stored_event.topic)(stored_event.state)


class _TunedApplication(Application[Any]):
    def construct_mapper(self) -> Mapper[Any]:
        return _Packing(self.construct_transcoder())


class Tuned:
    """MessagePack structs and a plain function, through the package's extension points."""

    SNAPSHOT_EVERY = 100

    def __init__(self, environment: Mapping[str, str]) -> None:
        extras = {"IS_SNAPSHOTTING_ENABLED": "y", "ORIGINATOR_ID_TYPE": "text"}
        self.application: Any = _TunedApplication(env={**environment, **extras})
        self.application.repository.snapshot_store = None
        self.units = [TunedUnit(f"unit-{nth:04}") for nth in range(UNITS)]

    def append(self, deeds: Iterable[Deed]) -> None:
        pending, now = [], datetime.now(UTC)
        for nth, day, men, coins, note in deeds:
            unit = self.units[nth]
            fact = Changed(
                unit.originator_id, unit.originator_version + 1, now, day, men, coins, note
            )
            _fold(unit, (fact,))
            pending.append(fact)
        self.application.events.put(pending)

    def _unit(self, nth: int, version: int | None) -> Any:
        name = self.units[nth].originator_id
        return self.application.repository.get(name, version=version, projector_func=_fold)

    def replay(self, versions: Sequence[int | None] = (None,) * UNITS) -> list[Totals]:
        return [(unit.men, unit.spent) for unit in map(self._unit, range(UNITS), versions)]

    def history(self, nth: int) -> list[Any]:
        return list(self.application.events.get(self.units[nth].originator_id))

    def take_snapshots(self) -> None:
        self.application.repository.snapshot_store = self.application.snapshots
        for nth, unit in enumerate(self.units):
            for version in range(self.SNAPSHOT_EVERY, unit.originator_version, self.SNAPSHOT_EVERY):
                self.application.snapshots.put([self._unit(nth, version)])


def on_sqlite(path: Path) -> dict[str, str]:
    return {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)}


class Floor:
    """One row a commit, in Warledger's journal mode and with its durability."""

    def __init__(self, path: Path) -> None:
        self.connection = sqlite3.connect(path)
        self.connection.executescript(
            "PRAGMA journal_mode = DELETE; PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON;"
            "CREATE TABLE facts (number INTEGER PRIMARY KEY, body TEXT)"
        )

    def commit(self, body: str) -> None:
        with self.connection:
            self.connection.execute("INSERT INTO facts (body) VALUES (?)", (body,))


class BareRows:
    """The rows of a campaign's last entry again, with nothing decided, hashed or checked."""

    def __init__(self, copy: Path) -> None:
        self.connection = connection = Floor(copy).connection
        self._entry, self._event = (
            list(connection.execute(f"SELECT * FROM {table} ORDER BY 1 DESC LIMIT 1").fetchone())
            for table in ("entries", "events")
        )

    def commit(self) -> None:
        self._entry[0] += 1
        self._event[0] += 1
        position = self._event[0]
        rows = {"events": self._event, "entries": self._entry}
        with self.connection as connection:
            for table, row in {**rows, "subjects": [position // BLOCK, 1, position]}.items():
                connection.execute(f"INSERT INTO {table} VALUES ({','.join('?' * len(row))})", row)
            connection.execute("UPDATE campaign SET last_entry = ?", self._entry[:1])
